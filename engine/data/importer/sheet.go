package importer

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/table"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// sheet is a table with a unique name and a role for each column.
type sheet struct {
	*table.Table
	path    string
	file    string // for messages and readings
	stem    string // of the file's name
	folder  string // below the dataset's
	shape   string // equal for like files
	isSpare bool   // a workbook's sheet that is unlike its fullest
	roles   []reading.Role
	chosen  []bool // the user set the role

	parts   []*sheet      // set by stack
	matched *matching     // by the proposal, if it had to know each row's photo
	stacked *trials.Table // the same rows; set by stack
}

// readSheets reads a text file, or each sheet of a workbook. The spare ones come last.
func readSheets(file, name string, o Options) ([]*sheet, error) {
	tables, err := table.ReadAll(file)
	if err != nil {
		return nil, err
	}
	var like, spare []*sheet
	fullest := table.Fullest(tables)
	sheets := lists.Map(tables, func(t *table.Table) *sheet {
		dropGroupNames(t)
		return newSheet(t, name, o)
	})
	shape := trials.File{Name: name, Table: fullest}.Shape()
	for _, s := range sheets {
		s.path = file
		s.folder = path.Dir(name)
		s.stem = strings.TrimSuffix(path.Base(name), path.Ext(name))
		if s.Sheet != "" {
			s.file += trials.SheetMark + s.Sheet
		}
		s.isSpare = s.Table != fullest && (!areAlike(s.Header, fullest.Header) || trials.IsVersion(s.Sheet) ||
			trials.IsVersion(fullest.Sheet))
		if s.isSpare {
			s.shape = s.file
			spare = append(spare, s)
		} else {
			s.shape = shape
			like = append(like, s)
		}
	}
	return slices.Concat(like, spare), nil
}

// readSheet reads a table, with a workbook's like sheets one below another.
func readSheet(file, name string, o Options) (*sheet, error) {
	sheets, err := readSheets(file, name, o)
	if err != nil {
		return nil, err
	}
	return stack(slices.DeleteFunc(sheets, func(s *sheet) bool { return s.isSpare }), o), nil
}

// areAlike reports whether most of the names in the shorter of two headers are also in the other.
func areAlike(a, b []string) bool {
	names := cell.Tally(lists.Map(a, cell.NameKey))
	shared := 0
	for _, name := range b {
		shared += min(1, names[cell.NameKey(name)])
	}
	return shared >= 2 && 3*shared >= 2*min(len(a), len(b))
}

// stack makes one sheet of the parts.
func stack(parts []*sheet, o Options) *sheet {
	name := parts[0].file
	if len(parts) > 1 {
		name += fmt.Sprintf(" and %d like it", len(parts)-1)
	}
	stacked := trials.Stack(lists.Map(parts, (*sheet).asFile))
	s := &sheet{Table: stacked.Table, file: name, folder: parts[0].folder, stem: parts[0].stem, stacked: stacked}
	s.parts = parts
	s.isSpare = parts[0].isSpare
	s.guessRoles(o)
	return s
}

func (s *sheet) asFile() trials.File { return trials.File{Name: s.file, Table: s.Table} }

var plainID = regexp.MustCompile(`^(face|target)?id$`)

func newSheet(t *table.Table, file string, o Options) *sheet {
	s := &sheet{Table: t, file: file}
	if s.lacksHeader() {
		s.Rows = slices.Insert(s.Rows, 0, s.Header)
		s.Header = make([]string, len(s.Header))
		s.Short = lists.Map(s.Short, func(r int) int { return r + 1 })
	}
	taken := map[string]bool{}
	for c, header := range s.Header {
		name := cell.ColumnName(header)
		if cell.NameKey(name) == "" {
			name = fmt.Sprintf("column%d", c+1)
		}
		s.Header[c] = name
		for n := 2; taken[cell.NameKey(s.Header[c])]; n++ {
			s.Header[c] = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[cell.NameKey(s.Header[c])] = true
	}
	s.guessRoles(o)
	return s
}

func (s *sheet) guessRoles(o Options) {
	sample := s.sample()
	isFromPyFeat := slices.Contains(s.Header, "FaceRectX")
	for c, name := range s.Header {
		role, isChosen := chosenRole(o, name)
		if !isChosen {
			role = reading.RoleOfHeader(name)
		}
		switch {
		case isChosen:
		case name == "column1" && s.countsRows(c):
			role = reading.RoleIgnore
		case isFromPyFeat && strings.HasPrefix(name, "Identity"): // the program's own guess at who is who
			role = reading.RoleIgnore
		case role != reading.RoleLabel:
		case namesPhotos(sample, c):
			role = reading.RoleFile
		// An id that several photos share is a person's; one that none share may be the photo's.
		case plainID.MatchString(cell.NameKey(name)) && 3*len(cell.Tally(s.Column(c))) <= 2*len(s.Rows):
			role = reading.RoleSubject
		}
		s.chosen = append(s.chosen, isChosen)
		s.roles = append(s.roles, role)
	}
}

// sample returns rows from all over the table. Its stride is a prime, which no cycle of trials shares.
func (s *sheet) sample() [][]string {
	const size, stride = 400, 1_000_003
	if len(s.Rows) <= size {
		return s.Rows
	}
	rows := make([][]string, size)
	for i := range rows {
		rows[i] = s.Rows[i*stride%len(s.Rows)]
	}
	return rows
}

// namesPhotos allows for a log's many rows of instructions and fixation crosses.
func namesPhotos(rows [][]string, c int) bool {
	filled, photos := 0, 0
	for _, row := range rows {
		if row[c] == "" {
			continue
		}
		filled++
		if dataset.HasImageExtension(pathIn(row[c])) {
			photos++
		}
	}
	return 5*photos > filled
}

// crosses reports whether each of two columns has several values for one value of the other, as raters and faces do.
func (s *sheet) crosses(a, b int) bool {
	pairs := map[[2]string]bool{}
	for _, row := range s.Rows {
		pairs[[2]string{row[a], row[b]}] = true
	}
	return 2*len(pairs) >= 3*max(len(cell.Tally(s.Column(a))), len(cell.Tally(s.Column(b))))
}

// lacksHeader reports whether the first row names a photo above another, or is just like the rows below it.
func (s *sheet) lacksHeader() bool {
	if c := slices.IndexFunc(s.Header, dataset.HasImageExtension); c >= 0 {
		return len(s.Rows) == 0 || dataset.HasImageExtension(s.Rows[0][c])
	}
	sample, numbers := s.sample(), lists.Keep(s.Header, isNumber)
	for c, name := range s.Header {
		isLike := func(row []string) bool {
			haveDigits := strings.ContainsAny(name, "0123456789") && strings.ContainsAny(row[c], "0123456789")
			return row[c] == name || haveDigits && isNumber(name) == isNumber(row[c])
		}
		if !slices.ContainsFunc(sample, isLike) {
			return false
		}
	}
	// Numbers that all differ may be those of the photos, over their ratings.
	return len(numbers) > 0 && (len(numbers) < len(s.Header) && len(numbers) <= mostCodes ||
		len(cell.Tally(numbers)) < len(numbers))
}

// countsRows tells the row numbers that R and pandas write in an unnamed first column.
func (s *sheet) countsRows(c int) bool {
	return c == 0 && len(s.Rows) > 1 && slices.Contains([]string{"0 1", "1 2"}, s.Rows[0][0]+" "+s.Rows[1][0])
}

// isOutput tells the faces.csv and scores.csv that Gaborscope wrote.
func (s *sheet) isOutput() bool {
	has := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(s.Header, name) })
	}
	return has("eyes_from", "problem") || has("file", "subject", "features", "score") || has("features", "eer")
}
