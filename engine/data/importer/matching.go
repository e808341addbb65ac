package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// matching says which faces each row of a table is about. The faces that one key
// stands for, a photo or all those of a person, are an item, numbered by the first of them.
type matching struct {
	link
	keys    *trials.Column    // what each row says in the columns that name its photo
	items   []int             // an entry for each row; trials.NoItem where it found no photo
	faces   map[int][]int     // of each item
	itemOf  map[string]int    // by key
	reasons map[string]string // why a key found no photo
}

func newMatching(l link) *matching {
	return &matching{link: l, faces: map[int][]int{}, itemOf: map[string]int{}, reasons: map[string]string{}}
}

// linkOf is the way to find photos that a reading's key describes.
func (im *importer) linkOf(s *sheet, key reading.Key) (link, error) {
	l := link{key: slices.Index(s.Header, key.Column), match: im.files.forTable(s), isLoose: key.Loosely}
	switch {
	case key.With != "":
		at := im.sourceIndex(key.With)
		if at < 0 {
			return l, fmt.Errorf("the table %s is matched by %s, which the photos do not have", s.file, key.With)
		}
		l.target = im.sources[at]
		l.match = valueMatcher(l.target.values)
	case key.Loosely:
		l.match = im.files.loosely(l.match)
	}
	if asWritten := l.match; key.Means != nil {
		l.match = func(text string, row []string) ([]int, string) {
			return asWritten(cmp.Or(key.Means[text], text), row)
		}
	}
	return l, nil
}

// matchRows finds each row's item by the keys of a reading. Where the headers name the photos, no row has one.
func (im *importer) matchRows(s *sheet, view *trials.View) (*matching, error) {
	var each []*matching
	for _, key := range view.Reading.Photo {
		l, err := im.linkOf(s, key)
		if err != nil {
			return nil, err
		}
		m := newMatching(l)
		m.items = slices.Repeat([]int{trials.NoItem}, len(s.Rows))
		if view.Reading.Rows == reading.Raters {
			return m, nil
		}
		if key.Column == "" {
			return nil, fmt.Errorf("the reading of %s does not say which column names the photo", s.file)
		}
		m.keys = view.Named(key.Column)
		for _, name := range reading.Plus([]string{key.Column}, key.Or...) {
			m.findAll(view.Named(name), s.Rows)
		}
		each = append(each, m)
	}
	for _, m := range each[1:] {
		each[0] = each[0].and(m)
	}
	return each[0], nil
}

// findAll gives an item to the rows that have none yet.
func (m *matching) findAll(keys *trials.Column, rows [][]string) {
	found := lists.Map(keys.Values, m.findNamed)
	for r, key := range keys.Of {
		if m.items[r] != trials.NoItem {
			continue
		}
		m.items[r] = found[key]
		if found[key] == trials.NoItem && m.reasons[keys.At(r)] != "" { // the row may tell photos of one name apart
			m.items[r] = m.lookUp(keys.At(r), rows[r])
		}
	}
}

// and finds the photos that fit two keys at once.
func (m *matching) and(other *matching) *matching {
	both := newMatching(link{key: -1, match: func(string, []string) ([]int, string) { return nil, "" }})
	both.keys = trials.Joined(m.keys, other.keys)
	itemOfFace := map[int]int{}
	for item, faces := range other.faces {
		for _, face := range faces {
			itemOfFace[face] = item
		}
	}
	facesOfPair := map[[2]int][]int{}
	for item, faces := range m.faces {
		for _, face := range faces {
			if second, fits := itemOfFace[face]; fits {
				facesOfPair[[2]int{item, second}] = append(facesOfPair[[2]int{item, second}], face)
			}
		}
	}
	both.items = slices.Repeat([]int{trials.NoItem}, len(m.items))
	for r := range both.items {
		if faces := facesOfPair[[2]int{m.items[r], other.items[r]}]; faces != nil {
			both.items[r] = faces[0]
			both.faces[faces[0]] = faces
		}
	}
	return both
}

func (m *matching) findNamed(key string) int {
	if key == "" {
		return trials.NoItem
	}
	item, seen := m.itemOf[key]
	if !seen {
		item = m.lookUp(key, nil)
		m.itemOf[key] = item
	}
	return item
}

func (m *matching) lookUp(key string, row []string) int {
	faces, reason := m.match(key, row)
	if len(faces) == 0 {
		m.reasons[key] = reason
		return trials.NoItem
	}
	m.faces[faces[0]] = faces
	return faces[0]
}

// photos counts the faces that were found.
func (m *matching) photos() (n int) {
	for _, faces := range m.faces {
		n += len(faces)
	}
	return n
}

func (m *matching) by() string {
	switch {
	case m.target == nil:
		return "file name"
	case m.target.role == reading.RoleSubject:
		return "subject"
	}
	return m.target.name + " of the " + m.target.origin
}

// meantTest tells the keys that were meant to name a photo from a log's instructions and fixation crosses.
func (m *matching) meantTest(rows reading.Rows) func(key string) bool {
	firstShown := slices.IndexFunc(m.items, func(item int) bool { return item != trials.NoItem })
	areFiles := firstShown >= 0 && dataset.HasImageExtension(pathIn(m.keys.At(firstShown)))
	return func(key string) bool {
		switch {
		case rows == reading.Photos:
			return true
		case areFiles:
			return dataset.HasImageExtension(pathIn(key))
		}
		return !cell.IsUnknown(key) && key != "+" && !strings.Contains(key, "<") && strings.Count(key, " ") < 3
	}
}

// rowsOfAbsentPhotos tells them from a log's other screens, such as a mask or a question,
// which come up far more often than any one photo.
func (in *interpretation) rowsOfAbsentPhotos() map[int]bool {
	m := in.matching
	if m.keys == nil || in.table.Rows != reading.Trials {
		return nil
	}
	shown := trials.RowsWithItems(m.items)
	showings := make([]int, len(in.im.Faces))
	for _, r := range shown {
		showings[m.items[r]]++
	}
	mostOfAPhoto := max(2*slices.Max(showings), len(shown)/10)
	absent := map[int]bool{}
	for _, keys := range append(lists.Map(in.table.Photo[0].Or, in.view.Named), m.keys) {
		wasMeant := lists.Map(keys.Values, m.meantTest(reading.Trials))
		counts := make([]int, len(keys.Values))
		for _, key := range keys.Of {
			counts[key]++
		}
		for r, key := range keys.Of {
			if m.items[r] == trials.NoItem && wasMeant[key] && counts[key] <= mostOfAPhoto {
				absent[r] = true
			}
		}
	}
	return absent
}

// countRows records how many rows found a photo, and returns, once each, the keys that were meant to and did not.
func (in *interpretation) countRows() (lost []dataset.UnmatchedRow) {
	m := in.matching
	if m.keys == nil {
		in.result.Matched = in.result.Rows
		return nil
	}
	wasMeant := lists.Map(m.keys.Values, m.meantTest(in.table.Rows))
	seen := map[string]bool{}
	for r, row := range in.Rows {
		key := m.keys.At(r)
		reason := m.reasons[key]
		switch {
		case in.items[r] != trials.NoItem:
			in.result.Matched++
			continue
		case !wasMeant[m.keys.Of[r]] || in.view.Asides[r] != nil:
			in.result.PassedOver++
			continue
		case key == "":
			key = cell.ListOf(cell.Examples(row), 4)
			reason = "its " + m.keys.Name + " is empty"
		}
		if !seen[key] {
			seen[key] = true
			reason = cmp.Or(reason, "no photo has this "+m.by())
			lost = append(lost, dataset.UnmatchedRow{Table: in.file, Key: key, Reason: reason})
		}
	}
	return lost
}

// reportUnlisted names the photos that no table has a row for.
func (im *importer) reportUnlisted() {
	for i, isListed := range im.listed {
		if !isListed {
			im.Import.UnmatchedFiles = append(im.Import.UnmatchedFiles, im.Faces[i].File)
		}
	}
	files := im.Import.UnmatchedFiles
	if len(files) > 0 {
		im.Import.Notef("No table has a row for %s (%s), so their labels from the table are unknown.",
			cell.Counted(len(files), "photo"), cell.ListOf(files, 3))
	}
}
