package workspace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gaborscope/engine/data/dataset"
)

// Subset is a kind of face to list.
type Subset int

// The subsets.
const (
	AllFaces Subset = iota
	WithProblems
	Excluded
	Neutral
)

// View says which faces the grid shows, and in what order.
type View struct {
	Search string // in the file, the subject, a label or a problem
	Where  []string
	Subset Subset
	SortBy string // a column; empty for the file
}

// Faces lists the faces in view. problems may be nil. It is for any goroutine.
func (v View) Faces(d *dataset.Dataset, problems []string) []int {
	faces, err := d.Where(v.Where)
	if err != nil {
		return nil // nothing meets the conditions
	}
	search := strings.ToLower(strings.TrimSpace(v.Search))
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), search) }
	faces = slices.DeleteFunc(faces, func(i int) bool {
		f, problem := d.Faces[i], ""
		if problems != nil {
			problem = problems[i]
		}
		inSubset := [...]bool{true, problem != "", f.Excluded, f.Neutral}[v.Subset]
		return !inSubset || search != "" && !has(f.File) && !has(f.Subject) && !has(problem) &&
			!slices.ContainsFunc(d.Columns, func(c dataset.Column) bool { return has(c.Values[i]) })
	})
	if column, err := d.Column(v.SortBy); v.SortBy != "" && err == nil {
		rank := map[string]int{"": len(d.Faces)} // unknown comes last
		for place, value := range column.Levels() {
			rank[value] = place
		}
		byRank := func(a, b int) int { return cmp.Compare(rank[column.Values[a]], rank[column.Values[b]]) }
		slices.SortStableFunc(faces, byRank)
	}
	return faces
}

// Summary is a face's labels in a few words: the values that name themselves, and the names of those that are ticked.
func (w *Workspace) Summary(face int, first string) string {
	var words []string
	for _, c := range w.Data.Columns {
		word := c.Values[face]
		if c.Name == first {
			return c.Name + " " + cmp.Or(word, "unknown")
		}
		if number, err := strconv.ParseFloat(word, 64); err == nil {
			word = ""
			if number > 0 && (c.Kind == dataset.Binary || actionUnit.MatchString(c.Name)) {
				word = c.Name
			}
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
