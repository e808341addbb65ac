package published

import (
	"context"
	"errors"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gaborscope/engine/data/pointfile"
	"gaborscope/engine/data/table"
	"gaborscope/engine/sys/parallel"
)

func (s *Set) readAnnotations(ctx context.Context, d description) {
	if d.annotate != nil {
		d.annotate(ctx, s)
		s.removeDropped()
	}
	for _, format := range pointfile.Formats() {
		s.readMarks(ctx, format)
	}
	s.readOpenFaceStills(ctx)
	for i, value := range s.values("yaw") {
		if yaw, err := strconv.ParseFloat(value, 64); err == nil {
			s.Photos[i].Eyes = pointfile.Turned(s.Photos[i].Eyes, yaw)
		}
	}
	s.noteSkipped("annotation files that are damaged or cannot be read", s.damaged)
}

// values returns those of a column, or nil if there is none of that name.
func (s *Set) values(name string) []string {
	i := slices.IndexFunc(s.Columns, func(c *Column) bool { return c.Name == name })
	if i >= 0 {
		return s.Columns[i].Values
	}
	return nil
}

// Stem takes the extension off a path, both of them if it is packed with bzip2.
func Stem(file string) string {
	ending := path.Ext(file)
	if strings.EqualFold(ending, ".bz2") {
		file = strings.TrimSuffix(file, ending)
	}
	return strings.TrimSuffix(file, path.Ext(file))
}

func baseStem(file string) string { return strings.ToLower(Stem(path.Base(file))) }

// photosByStem finds photos by the lower-case stem of their names.
func (s *Set) photosByStem() map[string][]int {
	photos := make(map[string][]int, len(s.Photos))
	for i, p := range s.Photos {
		stem := baseStem(p.File)
		photos[stem] = append(photos[stem], i)
	}
	return photos
}

// ending returns the unread files whose names end, in any case, in suffix.
func (s *Set) ending(suffix string) []string {
	var files []string
	for _, file := range s.Unread {
		if len(file) >= len(suffix) && strings.EqualFold(file[len(file)-len(suffix):], suffix) {
			files = append(files, file)
		}
	}
	return files
}

// take is ending for files that are annotations, and so no tables of labels.
func (s *Set) take(suffix string) []string {
	files := s.ending(suffix)
	s.markRead(files)
	return files
}

func (s *Set) markRead(files []string) {
	read := make(map[string]bool, len(files))
	for _, file := range files {
		read[file] = true
	}
	s.Unread = slices.DeleteFunc(s.Unread, func(file string) bool { return read[file] })
}

// companions returns each photo's file among those named stem + suffix: the one
// beside it, else the one anywhere if the stem is unique. It is nil if there are no files.
func (s *Set) companions(files []string, suffix string) []string {
	if len(files) == 0 {
		return nil
	}
	beside, anywhere := map[string]string{}, map[string][]string{}
	for _, file := range files {
		stem := strings.ToLower(file[:len(file)-len(suffix)])
		beside[stem] = file
		anywhere[path.Base(stem)] = append(anywhere[path.Base(stem)], file)
	}
	photos := s.photosByStem()
	found := make([]string, len(s.Photos))
	for i, p := range s.Photos {
		found[i] = beside[strings.ToLower(Stem(p.File))]
		stem := baseStem(p.File)
		if found[i] == "" && len(anywhere[stem]) == 1 && len(photos[stem]) == 1 {
			found[i] = anywhere[stem][0]
		}
	}
	return found
}

func (s *Set) readMarks(ctx context.Context, format pointfile.Format) {
	files := s.companions(s.take(format.Suffix), format.Suffix)
	failed := make([]bool, len(files))
	_ = parallel.For(ctx, len(files), func(i int) error { // Read reports a cancellation
		if files[i] != "" && !s.Photos[i].Eyes.Known() {
			text, _ := readText(s.path(files[i])) // no format parses the empty text of an unreadable file
			marks, err := format.Parse(text)
			failed[i] = err != nil
			s.Photos[i].mark(marks, format.Name)
		}
		return nil
	})
	for i, file := range files {
		if failed[i] {
			s.damaged = append(s.damaged, file)
		}
	}
}

func (p *Photo) mark(marks pointfile.Marks, from string) {
	p.Landmarks = marks.Points
	if marks.Eyes.Known() {
		p.Eyes = marks.Eyes
		p.EyesFrom = from
	}
}

// markFrom marks photos with points written as x, y, x, y ...
func (s *Set) markFrom(photos []int, coordinates []string, from string) {
	if points, err := pointfile.Points(coordinates); err == nil {
		for _, i := range photos {
			s.Photos[i].mark(pointfile.FromPoints(points), from)
		}
	}
}

func (s *Set) path(file string) string { return filepath.Join(s.root, filepath.FromSlash(file)) }

// readText reads an annotation file, all of which are ASCII.
func readText(path string) (string, error) {
	info, err := os.Stat(path)
	if err == nil && info.Size() > table.MaxBytes {
		return "", errors.New("it is too large")
	}
	content, err := os.ReadFile(path)
	return strings.TrimPrefix(string(content), "\ufeff"), err
}

// text returns the content of an annotation file, and notes one that cannot be read.
func (s *Set) text(file string) string {
	text, err := readText(s.path(file))
	if err != nil {
		s.damaged = append(s.damaged, file)
	}
	return text
}

// lines yields the fields of each line that has any, parted by spaces, tabs or commas.
// A spreadsheet may have saved it again with quotes, or with semicolons and decimal commas.
func lines(text string) iter.Seq[[]string] {
	isSeparator := func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' || r == '"' }
	return func(yield func([]string) bool) {
		for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
			if strings.Contains(line, ";") {
				line = strings.ReplaceAll(line, ",", ".")
			}
			fields := strings.FieldsFunc(line, isSeparator)
			if len(fields) > 0 && !yield(fields) {
				return
			}
		}
	}
}

// put gives photos a value in a column.
func (s *Set) put(photos []int, column, value string) {
	for _, i := range photos {
		s.column(column).Values[i] = value
	}
}
