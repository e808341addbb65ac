package dataset

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gaborscope/engine/table"
)

// sheet is a table with a unique name and a role for each column.
type sheet struct {
	*table.Table
	path   string
	file   string
	roles  []Role
	turned bool // made from a table with a column for each face
}

func readSheet(path, name string, o Options) (*sheet, error) {
	t, err := table.Read(path)
	if err != nil {
		return nil, err
	}
	s := newSheet(t, name, o)
	s.path = path
	return s, nil
}

var plainID = regexp.MustCompile(`^(face|target)?id$`)

func newSheet(t *table.Table, file string, o Options) *sheet {
	s := &sheet{Table: t, file: file}
	if s.lacksHeader() {
		s.Rows, s.Header = slices.Insert(s.Rows, 0, s.Header), make([]string, len(s.Header))
	}
	taken := map[string]bool{}
	for c, header := range s.Header {
		name, role := columnName(header), roleOfHeader(header)
		if nameKey(name) == "" {
			name = fmt.Sprintf("column%d", c+1)
			if s.countsRows(c) {
				role = RoleIgnore
			}
		}
		if role == RoleLabel && len(s.Rows) > 0 && HasImageExtension(s.Rows[len(s.Rows)/2][c]) {
			role = RoleFile
		}
		// An id that several photos share is a person's; one that none share may be the photo's.
		if role == RoleLabel && plainID.MatchString(nameKey(name)) && 3*len(tally(s.Column(c))) <= 2*len(s.Rows) {
			role = RoleSubject
		}
		s.Header[c] = name
		for n := 2; taken[nameKey(s.Header[c])]; n++ {
			s.Header[c] = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[nameKey(s.Header[c])] = true
		if chosen, ok := o.chosenRole(s.Header[c]); ok {
			role = chosen
		}
		s.roles = append(s.roles, role)
	}
	return s
}

func (s *sheet) lacksHeader() bool {
	c := slices.IndexFunc(s.Header, HasImageExtension)
	return c >= 0 && (len(s.Rows) == 0 || HasImageExtension(s.Rows[0][c]))
}

// countsRows tells the row numbers that R and pandas write in an unnamed first column.
func (s *sheet) countsRows(c int) bool {
	return c == 0 && len(s.Rows) > 1 && slices.Contains([]string{"0 1", "1 2"}, s.Rows[0][0]+" "+s.Rows[1][0])
}

// isOutput tells the faces.csv and scores.csv that Gaborscope wrote.
func (s *sheet) isOutput() bool {
	has := func(a, b string) bool { return slices.Contains(s.Header, a) && slices.Contains(s.Header, b) }
	return has("eyes_from", "problem") || has("features", "score") || has("features", "eer")
}

// locatePhotos finds the folder that a table's paths start from, its own or one
// just above, and the folders they lead to. These are nil if no path leads to a file.
func (s *sheet) locatePhotos(own string) (root string, folders []string) {
	for c, role := range s.roles {
		if role != RoleFile {
			continue
		}
		for _, root := range []string{own, filepath.Dir(own), filepath.Dir(filepath.Dir(own))} {
			if folders := foldersOf(root, s.Column(c)); folders != nil {
				return root, folders
			}
		}
	}
	return own, nil
}

func foldersOf(root string, paths []string) []string {
	const sampleSize = 50
	folders := map[string]bool{}
	tried, found := 0, 0
	for i, written := range paths {
		file := relativePath(root, written)
		folders[path.Dir(file)] = true
		if i%(1+len(paths)/sampleSize) == 0 {
			tried++
			if info, err := os.Stat(filepath.Join(root, file)); err == nil && !info.IsDir() {
				found++
			}
		}
	}
	if found == 0 || 4*found < tried {
		return nil
	}
	return slices.Sorted(maps.Keys(folders))
}

// listedAmong returns the images that the table names, or all if it names none.
func (s *sheet) listedAmong(root string, images []string) []string {
	index := newFileIndex(root, images)
	for c, role := range s.roles {
		if role != RoleFile {
			continue
		}
		var listed []int
		for _, row := range s.Rows {
			faces, _ := index.match(row[c], row)
			listed = append(listed, faces...)
		}
		if slices.Sort(listed); len(listed) > 0 {
			return pick(images, slices.Compact(listed))
		}
	}
	return images
}

// mostFailures is how many files may turn out not to be tables of labels before the search stops.
const mostFailures = 20

var (
	notLabels  = regexp.MustCompile(`(?i)read.?me|licen[cs]e|copying|citation|changelog`)
	labelsName = regexp.MustCompile(`(?i)(^|/)labels\.\w+$`)
)

// joinFoundTables joins the tables near the top of the folder, the likeliest first.
func (im *importer) joinFoundTables(ctx context.Context, files []string) error {
	isText := func(file string) bool { return strings.EqualFold(path.Ext(file), ".txt") }
	files = slices.DeleteFunc(files, func(file string) bool {
		return !table.HasExtension(file) || notLabels.MatchString(path.Base(file)) || strings.Count(file, "/") > 2
	})
	rank := func(file string) int {
		switch depth := strings.Count(file, "/"); {
		case labelsName.MatchString(file):
			return 2 * depth
		case isText(file):
			return 10 + depth
		default:
			return 2*depth + 1
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return rank(a) - rank(b) })
	var unjoined []*sheet
	failures := 0
	skip := func(file string, err error) {
		if !isText(file) || labelsName.MatchString(file) { // most text files are not meant as tables
			im.Import.notef("Skipped: %v.", err)
		}
	}
	for n, file := range files {
		if failures == mostFailures {
			im.Import.notef("Not tried as tables: %s. If one holds the labels, choose it as the table.", listOf(files[n:], 2))
			break
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		switch s, err := readSheet(filepath.Join(im.Root, file), file, im.options); {
		case err != nil:
			failures++
			skip(file, err)
		case !s.isOutput() && im.join(s) != nil:
			failures++
			unjoined = append(unjoined, s)
		}
	}
	// A table of people may need the subjects that a later table gave.
	for _, s := range unjoined {
		if err := im.join(s); err != nil {
			skip(s.file, err)
		}
	}
	return nil
}
