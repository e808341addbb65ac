package importer

import (
	"cmp"
	"fmt"
	"slices"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/data/pointfile"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/lists"
)

// source is a column of raw text, with a value for each face.
type source struct {
	name, origin string
	role         reading.Role
	values       []string
	listed       []bool // the faces that a table has a row for; nil for other origins
	present      string
	chosen       bool     // the user made the column or set its role
	hasGivenRole bool     // the user set its role
	guessed      bool     // made from subfolders or file names, which have no header to go by
	whyIgnored   string   // what it holds, if that is no label
	isHeld       bool     // until a doubt is settled
	written      []string // some of its values before they were cleaned; nil if they were not
	account      *dataset.Account
	ratings      *dataset.Ratings
}

func (s *source) isFromTable() bool { return s.listed != nil }

func (s *source) described() dataset.SourceColumn {
	values := s.written
	if values == nil {
		values = firstValues(slices.Values(s.values))
	}
	return dataset.SourceColumn{
		Name: s.name, Source: s.origin, Role: s.role, Values: values, IsFromTable: s.isFromTable(), IsHeld: s.isHeld,
	}
}

// addSource adds a column or merges it with one of the same name. There, a table
// overrules a layout, and an earlier table a later one.
func (im *importer) addSource(s *source) {
	if role, ok := chosenRole(im.options, s.name); ok {
		s.role = role
		s.chosen = true
		s.hasGivenRole = true
	}
	if s.isHeld {
		im.held = append(im.held, s)
		return
	}
	at := im.sourceIndex(s.name)
	if at < 0 {
		im.sources = append(im.sources, s)
		return
	}
	old := im.sources[at]
	switch {
	case !s.isFromTable() && (s.guessed || !s.chosen):
	case old.guessed, !s.isFromTable():
		im.sources[at] = s
	case !old.isFromTable():
		for i, value := range s.values {
			// A subject that the table only spells differently keeps the layout's spelling.
			if value == "" || s.role == reading.RoleSubject && cell.IDKey(value) == cell.IDKey(old.values[i]) {
				s.values[i] = old.values[i]
			}
		}
		s.present = old.present
		im.sources[at] = s
	default:
		im.mergeTables(old, s)
	}
}

func (im *importer) sourceIndex(name string) int {
	key := cell.NameKey(name)
	return slices.IndexFunc(im.sources, func(s *source) bool { return cell.NameKey(s.name) == key })
}

func (im *importer) mergeTables(first, second *source) {
	first.account = cmp.Or(first.account, second.account)
	differing := 0
	for i, value := range second.values {
		switch {
		case !first.listed[i]:
			first.values[i] = value
			first.listed[i] = second.listed[i]
		case value != "" && !sameValue(value, first.values[i]):
			differing++
		}
	}
	if differing > 0 && first.role != reading.RoleFile {
		im.Import.Notef("%s and %s disagree about %s for %s; %s was used. To use the other, choose it as the table.",
			first.origin, second.origin, first.name, cell.Counted(differing, "photo"), first.origin)
	}
}

// applyRoles turns the sources into subjects, eyes, labels and neutrals.
func (im *importer) applyRoles() error {
	im.reportUnlisted()
	if err := im.assignSubjects(); err != nil {
		return err
	}
	im.assignEyes()
	im.dropDoubtfulEyes()
	for _, s := range im.sources {
		im.Import.Columns = append(im.Import.Columns, s.described())
		if s.role != reading.RoleLabel {
			continue
		}
		im.Columns = append(im.Columns, im.labelOf(s, &im.Import))
		if s.account != nil {
			im.Import.Accounts = append(im.Import.Accounts, *s.account)
			im.Import.Notef("%v", s.account)
		}
	}
	im.Import.Columns = append(im.Import.Columns, lists.Map(im.held, (*source).described)...)
	for _, s := range im.sources {
		if s.role == reading.RoleLabel {
			im.addActionUnits(s)
		}
	}
	im.assignExclusions()
	return im.assignNeutrals()
}

func (im *importer) assignEyes() {
	var coordinates [4]*source
	for _, s := range im.sources {
		at := s.role - reading.RoleLeftEyeX
		if at >= 0 && at < 4 && (coordinates[at] == nil || s.chosen) {
			coordinates[at] = s
		}
	}
	missing := slices.Index(coordinates[:], nil)
	if missing >= 0 {
		if coordinates != [4]*source{} {
			im.Import.Notef("The eye positions in the table were not used, because no column has the role %q.",
				reading.RoleLeftEyeX+reading.Role(missing))
		}
		return
	}
	// An eye is far likelier to lie at 1,020 pixels than at 1.02, unless other coordinates have such decimals.
	var cells []string
	for _, s := range coordinates {
		cells = append(cells, s.values...)
	}
	thousands := cell.UnusedMarks(cells, cell.DoubtfulCoordinate)
	var faulty []string
	for i := range im.Faces {
		var numbers [4]float64
		valid, blank := 0, 0
		for c, s := range coordinates {
			if number, ok := cell.ParseNumber(cell.WithoutThousands(s.values[i], thousands,
				cell.DoubtfulCoordinate)); ok {
				numbers[c] = number
				valid++
			} else if cell.IsUnknown(s.values[i]) {
				blank++
			}
		}
		f := &im.Faces[i]
		left := face.Point{X: numbers[0], Y: numbers[1]}
		right := face.Point{X: numbers[2], Y: numbers[3]}
		eyes := pointfile.FromPoints([]face.Point{left, right}).Eyes
		if valid == 4 && eyes.Known() {
			eyes.Span = f.Eyes.Span
			f.Eyes = eyes
			f.EyesFrom = "table"
		} else if blank < 4 {
			faulty = append(faulty, f.File)
		}
	}
	if len(faulty) > 0 {
		im.Import.Notef("The table's eye positions are not two places in pixels for %s (%s) and were not used there.",
			cell.Counted(len(faulty), "photo"), cell.ListOf(faulty, 3))
	}
}

func (im *importer) assignNeutrals() error {
	if im.options.Neutral == "" {
		for i, truth := range dataset.NeutralsIn(im.Columns) {
			im.Faces[i].Neutral = im.Faces[i].Neutral || truth == dataset.Positive
		}
		return nil
	}
	// An ignored column, such as a field of the file names, may mark the neutrals too.
	all := dataset.Dataset{Faces: im.Faces, Columns: slices.Clone(im.Columns)}
	for _, s := range im.sources {
		if s.role == reading.RoleIgnore {
			all.Columns = append(all.Columns, dataset.NewColumn(s.name, s.values, "", &dataset.Report{}))
		}
	}
	neutral, err := all.Meeting(im.options.Neutral)
	if err != nil {
		return fmt.Errorf("cannot mark the neutral faces: %w", err)
	}
	for i := range im.Faces {
		f := &im.Faces[i]
		f.Neutral = f.Reference || neutral[i] == dataset.Positive
	}
	return nil
}

// assignExclusions reads the column that Exported writes, which is then no label.
func (im *importer) assignExclusions() {
	at := im.ColumnIndex("excluded")
	if at < 0 || im.Columns[at].Kind != dataset.Binary {
		return
	}
	for i, value := range im.Columns[at].Values {
		im.Faces[i].Excluded = im.Faces[i].Excluded || value == "1"
	}
	column := im.Columns[at]
	excluded := cell.Tally(column.Values)["1"]
	im.Import.Notef("Left out because the column %s says so: %s.", column.Name, cell.Counted(excluded, "photo"))
	im.Columns = slices.Delete(im.Columns, at, at+1)
}
