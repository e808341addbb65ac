package trials

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"gaborscope/engine/data/table"
)

// File is a table and its path below the dataset's folder. No two of its headers are alike.
type File struct {
	Name string
	*table.Table
}

// Table is the rows of several files, one below another.
type Table struct {
	*table.Table
	files []string // an entry for each row
}

var versionWord = regexp.MustCompile(`(?i)(?:^|/)(labels)\.\w+$|(?:^|[^a-z])` +
	`(copy|kopie|copie|backup|bak|old|new|final|corrected|fixed|` +
	`clean|cleaned|v\d+|all|merged|combined|means?|summary)[^a-z]`)

// Shape is equal for files that may be one table, with a part from each rater. Versions of one sheet differ in it.
func (f File) Shape() string {
	if columns(f.Header, programHeader) != nil {
		return "" // a session that was cut short lacks some of the columns
	}
	keys := make([]string, len(f.Header))
	for c, name := range f.Header {
		keys[c] = key(name)
	}
	slices.Sort(keys)
	version := versionWord.FindStringSubmatch(strings.ToLower(f.Name))
	if version != nil {
		keys = append(keys, version[1:]...)
	}
	return strings.Join(keys, ",")
}

// Stack joins files by the names of their columns. It leaves the files as they are.
func Stack(files []File) *Table {
	t := &Table{Table: &table.Table{}}
	if len(files) == 1 && !IsFromProgram(files[0].Header) {
		t.Table = files[0].Table
		t.files = slices.Repeat([]string{files[0].Name}, len(files[0].Rows))
		return t
	}
	places := make([][]int, len(files))
	for i, f := range files {
		for _, name := range f.Header {
			places[i] = append(places[i], t.ensureColumn(name))
		}
	}
	for i, f := range files {
		for _, cells := range f.Rows {
			row := make([]string, len(t.Header))
			for c, cell := range cells {
				row[places[i][c]] = cell
			}
			t.Rows = append(t.Rows, row)
			t.files = append(t.files, f.Name)
		}
	}
	for _, c := range columns(t.Header, answerHeader) {
		t.spreadForms(c)
	}
	return t
}

func (t *Table) ensureColumn(name string) int {
	at := slices.IndexFunc(t.Header, func(old string) bool { return strings.EqualFold(old, name) })
	if at >= 0 {
		return at
	}
	t.Header = append(t.Header, name)
	for r := range t.Rows {
		t.Rows[r] = append(t.Rows[r], "")
	}
	return len(t.Header) - 1
}

// topics gives each row what its file's name says was asked, or nothing if all the names say the same.
func (t *Table) topics(topicOf func(file string) string) []string {
	files, fileOf := numbered(t.files)
	for i, file := range files {
		files[i] = strings.ToLower(topicOf(file))
	}
	topics := make([]string, len(t.Rows))
	if len(slices.Compact(slices.Clone(files))) > 1 {
		for r := range topics {
			topics[r] = files[fileOf[r]]
		}
	}
	return topics
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// words joins the parts that are not empty.
func words(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
