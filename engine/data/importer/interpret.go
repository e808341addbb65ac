package importer

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// interpretation is a reading applied to one group of like files.
type interpretation struct {
	*sheet
	im       *importer
	table    reading.Table
	view     *trials.View
	matching *matching
	items    []int        // for each row, with those that ask about an earlier row's photo
	absent   map[int]bool // the rows that name a photo which the folder lacks
	lost     []dataset.UnmatchedRow
	raters   []string // empty if the table does not tell them apart
	labels   []*rated
	sources  []*source
	proposed []fact // those of the sources whose role nobody has chosen
	result   reading.Result
}

// join adds to the sources the columns of some stacked files, as their reading says or as is proposed.
func (im *importer) join(s *sheet) error {
	for _, part := range s.parts {
		im.Import.Read = lists.AppendNew(im.Import.Read, part.path)
	}
	s.matched = nil
	kept, _ := im.keptReading(s)
	t, err := im.propose(s, kept)
	if err != nil {
		return err
	}
	in := &interpretation{sheet: s, im: im, table: t, result: s.result()}
	in.result.Table = t
	if t.Rows == reading.Unused {
		im.Import.Notef("%s is not used. To use it, say what its rows are in its reading.", s.file)
	} else if err := in.run(); err != nil {
		return err
	}
	im.Import.Tables = append(im.Import.Tables, in.result)
	return nil
}

func (s *sheet) view(t reading.Table) (*trials.View, error) {
	view, err := s.stacked.View(t)
	if err != nil {
		return nil, fmt.Errorf("the table %s cannot be used, since %w", s.file, err)
	}
	return view, nil
}

// run changes nothing of the dataset unless it succeeds.
func (in *interpretation) run() (err error) {
	in.view, err = in.sheet.view(in.table)
	if err != nil {
		return err
	}
	in.matching = in.matched
	if in.matching == nil {
		in.matching, err = in.im.matchRows(in.sheet, in.view)
		if err != nil {
			return err
		}
	}
	in.absent = in.rowsOfAbsentPhotos()
	in.items = in.view.Following(in.matching.items, in.table.LaterScreens, in.absent)
	log, err := in.view.Log(in.items, in.matching.findNamed)
	if err != nil {
		return fmt.Errorf("the table %s cannot be used, since %w", in.file, err)
	}
	in.raters = log.Raters
	for _, q := range log.Questions {
		in.labels = append(in.labels, in.rate(q))
	}
	in.lost = in.countRows()
	in.doubtTable()
	takeBack := in.adoptKey()
	in.addFacts()
	in.addPerson()
	for _, label := range in.labels {
		in.addRated(label)
	}
	if !in.im.keepsRatersApart {
		in.doubtLabels()
	}
	if in.holds("") {
		takeBack()
	}
	in.offerLeavingOut()
	in.hand()
	in.describe()
	return nil
}

// hand gives the importer the sources, and what follows from how the table joined.
func (in *interpretation) hand() {
	im := in.im
	if im.listed == nil {
		im.listed = make([]bool, len(im.Faces))
	}
	for _, faces := range in.matching.faces {
		for _, face := range faces {
			im.listed[face] = true
		}
	}
	im.raterColumns = append(im.raterColumns, in.table.Rater...)
	for _, rater := range in.raters {
		im.raters[cell.SubjectKey(rater)] = true
	}
	if in.matching.target == nil && len(in.table.Photo) == 1 {
		im.ignoreNameFields(in.sources)
	}
	for _, s := range in.sources {
		s.isHeld = in.holds(s.name)
		im.addSource(s)
	}
}

// holds reports whether a doubt keeps a label out of the dataset.
func (in *interpretation) holds(label string) bool {
	return slices.ContainsFunc(in.result.Doubts, func(d reading.Doubt) bool {
		return d.Labels == nil || slices.Contains(d.Labels, label)
	})
}

// facts lists the columns that describe the photos: in a table of photos, all that have no other use.
func (in *interpretation) facts() []string {
	t := in.table
	switch {
	case t.Rows == reading.Photos:
		others := slices.Concat(t.AnswerColumns(), t.Rater, t.Question)
		return slices.DeleteFunc(slices.Clone(in.Header), func(name string) bool {
			return slices.Contains(others, name)
		})
	case t.Rows == reading.Trials && in.matching.target != nil:
		return lists.AppendNew([]string{t.Photo[0].Column}, t.Facts...)
	case t.Rows == reading.Trials:
		return t.Facts
	}
	return nil
}

func (in *interpretation) addFacts() {
	names := in.facts()
	if names == nil {
		return
	}
	m := in.matching
	rowsOf := in.rowsByFace()
	listed := lists.Map(rowsOf, func(rows []int) bool { return rows != nil })
	isHeld, firstRows := in.holds(""), in.firstRows()
	for _, name := range names {
		c := slices.Index(in.Header, name)
		column := &source{name: name, origin: in.file, listed: slices.Clone(listed), isHeld: isHeld}
		if c >= 0 {
			column.role = in.roles[c]
		}
		isKey := slices.Contains(in.table.PhotoColumns(), name)
		switch {
		case isKey && m.target != nil && m.target.role == reading.RoleSubject:
			// The photos' own spelling also covers the people whom the table leaves out.
			column = &source{
				name: name, origin: in.file, role: reading.RoleSubject, values: m.target.values, guessed: true,
			}
			in.sources = append(in.sources, column)
			continue
		case isKey && m.target == nil && column.role != reading.RoleSubject:
			column.role = reading.RoleFile
		case in.table.Rows == reading.Trials && column.role == reading.RoleIgnore:
			column.role = reading.RoleLabel
		}
		cells := in.cells(name, c)
		f := newFact(column, lists.Pick(cells, firstRows))
		in.im.fill(column, in.sheet, cells, rowsOf)
		in.sources = append(in.sources, column)
		if !isKey && c >= 0 && !in.chosen[c] {
			in.proposeUse(f)
		}
	}
}

// cells returns a copy of a column, whose place in the header is c or -1.
func (in *interpretation) cells(name string, c int) []string {
	if c >= 0 && len(in.table.FromAbove)+len(in.table.FromBelow) == 0 {
		return in.Column(c)
	}
	column := in.view.Named(name)
	return lists.Map(column.Of, func(value int32) string { return column.Values[value] })
}

// rowsByFace lists each face's rows. Of several sheets of photos, the first that has a face is the one that counts.
func (in *interpretation) rowsByFace() [][]int {
	rowsOf := make([][]int, len(in.im.Faces))
	files := in.view.Named(reading.FileName)
	areSheets := in.table.Rows == reading.Photos
	var again []string
	overruled := 0
	for r, item := range in.items {
		if item == trials.NoItem || areSheets && in.view.Asides[r] != nil {
			continue
		}
		if first := rowsOf[item]; areSheets && first != nil && files.Of[first[0]] != files.Of[r] {
			again = lists.AppendNew(again, files.At(r))
			overruled++
			continue
		}
		for _, face := range in.matching.faces[item] {
			rowsOf[face] = append(rowsOf[face], r)
		}
	}
	if again != nil {
		in.im.Import.Notef("Not used, since an earlier table like it has the same photos: %s of %s. "+
			"To use them, leave out the earlier one.", cell.Counted(overruled, "row"), cell.ListOf(again, 3))
	}
	return rowsOf
}

// adoptKey takes for the subject a part of the photos' names that a column of people was matched with.
func (in *interpretation) adoptKey() (takeBack func()) {
	l := in.matching.link
	if l.target == nil || l.key < 0 || in.facts() == nil {
		return func() {}
	}
	before := *l.target
	keyRole := in.roles[l.key]
	namesSomeone := keyRole != reading.RoleLabel || idHeader.MatchString(cell.NameKey(in.Header[l.key]))
	switch {
	case l.target.role == reading.RoleSubject:
		l.target.guessed = l.target.guessed && keyRole != reading.RoleSubject
	case !l.target.chosen && namesSomeone:
		l.target.role = reading.RoleSubject
		l.target.guessed = keyRole != reading.RoleSubject
	}
	return func() { *l.target = before }
}

// ignoreNameFields serves a table that names each photo. Of the fields of the names
// it leaves the words, such as happy, that none of the table's columns repeats.
func (im *importer) ignoreNameFields(columns []*source) {
	isWord := func(value string) bool {
		return len(value) > 2 && !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	for _, field := range im.sources {
		if field.origin != fromNames || field.role != reading.RoleLabel || field.chosen {
			continue
		}
		areWords := !slices.ContainsFunc(field.values, func(value string) bool { return !isWord(value) })
		isRepeated := func(column *source) bool { return sameGroups(column.values, field.values) }
		if !areWords || !field.repeats() || slices.ContainsFunc(columns, isRepeated) {
			field.role = reading.RoleIgnore
		}
	}
}

func (in *interpretation) addRated(l *rated) {
	faces := len(in.im.Faces)
	label := &source{name: l.Label, origin: in.file, account: l.Account, ratings: l.ratings, written: l.written}
	label.values = l.ratings.Spread(in.matching.faces, faces)
	label.listed = lists.Map(l.ratings.ItemOf, func(item int32) bool { return item >= 0 })
	if l.movesOn {
		label.role = reading.RoleIgnore
	}
	in.sources = append(in.sources, label)
	in.noteNamesake(l.Label)
}

// noteNamesake tells of a label that was renamed, since the plain name would seem to cover this table too.
func (in *interpretation) noteNamesake(label string) {
	plain, isRenamed := strings.CutSuffix(label, " "+in.stem)
	if at := in.im.sourceIndex(plain); isRenamed && at >= 0 && in.im.sources[at].isFromTable() {
		in.im.Import.Notef("%s is from %s alone. The answers in %s are not pooled with it, and are %s.",
			plain, in.im.sources[at].origin, in.file, label)
	}
}

// unusedName keeps a log's label from being merged with a column of another origin.
func (in *interpretation) unusedName(name string) string {
	if in.im.sourceIndex(name) < 0 && !slices.Contains(in.table.Facts, name) {
		return name
	}
	return in.unusedName(name + " " + in.stem)
}
