package dataset

import (
	"cmp"
	"fmt"
	"slices"

	"gaborscope/engine/internal/lists"
	"gaborscope/engine/trials"
)

// join adds to the sources the columns of a table, or of several of one shape. A table's rows are
// about photos or people, are trials, or are raters, with a column for each face.
func (im *importer) join(parts ...*sheet) error {
	s := stack(parts, im.options)
	for _, part := range parts {
		im.Import.Read = lists.AppendNew(im.Import.Read, part.path)
	}
	if len(s.Rows) == 0 {
		return fmt.Errorf("the table %s has no rows below its header", s.file)
	}
	links := im.links(s)
	best := s.bestLink(links)
	if !s.namesFiles(best) && im.joinRaters(s, links, best) {
		return nil
	}
	if best.score == 0 {
		return fmt.Errorf("no column of the table %s (%s) matches the photos; "+
			"it needs a column of file names such as %s, or of subjects", s.file, listOf(s.Header, 6), im.Faces[0].File)
	}
	if im.describesRaters(s, best) {
		return fmt.Errorf("the table %s is about the raters and not the faces", s.file)
	}
	m := s.matchRows(best)
	log := trials.FromTrials(s.stacked, m.items, m.columns, s.decidedUses())
	switch {
	case log != nil:
		return im.joinTrials(s, m, log)
	case len(parts) > 1:
		return im.joinEach(parts)
	}
	im.joinRows(s, m)
	return nil
}

// joinEach joins tables of one shape that are about different photos.
func (im *importer) joinEach(parts []*sheet) error {
	for _, part := range parts {
		err := im.join(part)
		if err != nil {
			im.Import.notef("Skipped: %v.", err)
		}
	}
	return nil
}

// joinRows adds a table with a row for each photo or person.
func (im *importer) joinRows(s *sheet, m *matching) {
	im.adoptKey(s, m.link)
	im.reportMatching(s, m, func(string) bool { return true })
	panel := trials.FromPanel(s.stacked, m.items, s.decidedUses())
	if panel == nil {
		im.addColumns(s, m, slices.Repeat([]trials.Use{trials.AboutItem}, len(s.Header)))
	} else {
		im.addColumns(s, m, panel.Uses)
		im.addQuestions(s, panel, m.faces)
	}
	if m.target != nil {
		return
	}
	// With a row for each photo, the fields of the names would only repeat the table.
	for _, other := range im.sources {
		if other.origin == fromNames && other.role == RoleLabel && !other.chosen {
			other.role = RoleIgnore
		}
	}
}

// addColumns makes a source of each column that describes the faces, and lists the others as unused.
func (im *importer) addColumns(s *sheet, m *matching, uses []trials.Use) {
	rowsOf := make([][]int, len(im.Faces))
	listed := make([]bool, len(im.Faces))
	for r, item := range m.items {
		for _, face := range m.faces[item] {
			rowsOf[face] = append(rowsOf[face], r)
			listed[face] = true
		}
	}
	for c, name := range s.Header {
		switch {
		case uses[c] == trials.Answers:
		case uses[c] == trials.Rater:
			im.listUnused(s, c, RoleRater)
		case uses[c] == trials.Bookkeeping:
			im.listUnused(s, c, RoleIgnore)
		case c == m.key && m.target != nil && m.target.role == RoleSubject:
			// The photos' own spelling also covers the people whom the table leaves out.
			im.addSource(&source{name: name, origin: s.file, role: RoleSubject, values: m.target.values, guessed: true})
		default:
			column := &source{name: name, origin: s.file, role: s.roles[c], listed: slices.Clone(listed)}
			column.values, column.reading = im.cellsByFace(s, c, rowsOf)
			im.addSource(column)
		}
	}
}

func (im *importer) listUnused(s *sheet, c int, role Role) {
	column := SourceColumn{Name: s.Header[c], Source: s.file, Role: role, Examples: examples(s.Column(c))}
	im.unused = append(im.unused, column)
}

// adoptKey settles the roles that follow from how a table joined.
func (im *importer) adoptKey(s *sheet, l link) {
	switch {
	case l.target == nil:
		if s.roles[l.key] != RoleSubject {
			s.roles[l.key] = RoleFile
		}
	case l.target.role == RoleSubject:
		l.target.guessed = l.target.guessed && s.roles[l.key] != RoleSubject
	case !l.target.chosen && (s.roles[l.key] != RoleLabel || idHeader.MatchString(nameKey(s.Header[l.key]))):
		l.target.role, l.target.guessed = RoleSubject, s.roles[l.key] != RoleSubject
	}
}

// matching says which faces each row of a table is about. The faces that one key
// stands for, a photo or all those of a person, are an item, numbered by the first of them.
type matching struct {
	link
	columns []int         // that name items; a log may have one for each of its parts
	items   []int         // an entry for each row; trials.NoItem where it found no photo
	faces   map[int][]int // of each item
	reasons map[string]string
	pairs   int // rows that name two items, of which the first counts
}

func newMatching(l link) *matching {
	return &matching{link: l, columns: []int{l.key}, faces: map[int][]int{}, reasons: map[string]string{}}
}

func (s *sheet) matchRows(l link) *matching {
	m := newMatching(l)
	if l.target == nil && trials.IsFromProgram(s.Header) {
		for c, role := range s.roles {
			if role != RoleFile || c == l.key {
				continue
			}
			photos, _ := l.distinctMatches(c, s.Rows)
			if photos > 1 { // one alone is a mask or a fixation cross
				m.columns = append(m.columns, c)
			}
		}
	}
	m.items = slices.Repeat([]int{trials.NoItem}, len(s.Rows))
	for r, row := range s.Rows {
		for _, c := range m.columns {
			item := m.find(row[c], row)
			if m.items[r] == trials.NoItem {
				m.items[r] = item
			} else if item != trials.NoItem && item != m.items[r] {
				m.pairs++
			}
		}
	}
	return m
}

func (m *matching) find(key string, row []string) int {
	if key == "" {
		return trials.NoItem
	}
	faces, reason := m.match(key, row)
	if len(faces) == 0 {
		m.reasons[key] = reason
		return trials.NoItem
	}
	m.faces[faces[0]] = faces
	return faces[0]
}

// reportMatching names, once each, the keys that found no photo though they were meant to.
func (im *importer) reportMatching(s *sheet, m *matching, wasMeant func(key string) bool) {
	joined := JoinedTable{File: s.file, Key: s.Header[m.key], By: m.by(), Rows: len(s.Rows)}
	var lost []string
	seen := map[string]bool{}
	for r, row := range s.Rows {
		key := row[m.key]
		reason := cmp.Or(m.reasons[key], "no photo has this "+joined.By)
		switch {
		case m.items[r] != trials.NoItem:
			joined.Matched++
			continue
		case !wasMeant(key):
			joined.PassedOver++
			continue
		case key == "":
			key = listOf(examples(row), 4)
			reason = "its " + joined.Key + " is empty"
		}
		if !seen[key] {
			seen[key] = true
			lost = append(lost, key)
			im.Import.UnmatchedRows = append(im.Import.UnmatchedRows, UnmatchedRow{s.file, key, reason})
		}
	}
	im.Import.Tables = append(im.Import.Tables, joined)
	if len(lost) > 0 {
		first := im.Import.UnmatchedRows[len(im.Import.UnmatchedRows)-len(lost)]
		rows := counted(joined.Rows-joined.Matched-joined.PassedOver, "row")
		im.Import.notef("%s of %s matched no photo: %s (%s).", rows, s.file, listOf(lost, 3), first.Reason)
	}
	im.noteSheet(s)
}

func (im *importer) noteSheet(s *sheet) {
	if s.Sheet != "" {
		im.Import.notef("%s has several sheets; the fullest, %q, was read. To use another, save it as a file of its own.",
			s.file, s.Sheet)
	}
}

// reportUnlisted names the photos that no table has a row for.
func (im *importer) reportUnlisted() {
	if len(im.Import.Tables) == 0 {
		return
	}
	for i, f := range im.Faces {
		if !slices.ContainsFunc(im.sources, func(s *source) bool { return s.listed != nil && s.listed[i] }) {
			im.Import.UnmatchedFiles = append(im.Import.UnmatchedFiles, f.File)
		}
	}
	if files := im.Import.UnmatchedFiles; len(files) > 0 {
		im.Import.notef("No table has a row for %s (%s), so their labels from the table are unknown.", counted(len(files), "photo"), listOf(files, 3))
	}
}
