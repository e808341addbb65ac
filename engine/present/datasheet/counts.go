package datasheet

import (
	"fmt"
	"slices"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/report"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
)

const (
	mostValues        = 30 // of a label that is counted; one with more holds names or notes
	mostCrossedValues = 8
	mostCrossedLabels = 5
	fewPeople         = 3
)

// tally is the photos of a class, and the people in them.
type tally struct {
	photos int
	people map[int32]bool
}

// tallies counts the samples in each of n classes. A class below 0 is none.
func (s sheet) tallies(n int, classOf func(sample int) int) []tally {
	all := make([]tally, n)
	for sample, person := range s.SubjectOf {
		if class := classOf(sample); class >= 0 {
			if all[class].people == nil {
				all[class].people = map[int32]bool{}
			}
			all[class].photos++
			all[class].people[person] = true
		}
	}
	return all
}

func (s sheet) talliesOf(g study.Grouping) []tally {
	return s.tallies(len(g.Names), func(sample int) int { return g.Of[sample] })
}

func (s sheet) classes() []figure.Figure {
	t := figure.Table{Header: []string{"Label", "Class", s.unit.Heading(), "People"}}
	for _, g := range s.labels {
		for class, counted := range s.talliesOf(g) {
			t.Rows = append(t.Rows, []string{
				words.If(class == 0, g.Column), g.Names[class], words.Whole(counted.photos),
				words.Whole(len(counted.people)),
			})
		}
	}
	if t.Rows == nil {
		return nil
	}
	title := s.unit.Heading() + " and people in each class"
	return []figure.Figure{tabled(title, "A number of many values is cut in thirds.", t)}
}

// eachCrossing visits the pairs of the first few labels, words before numbers.
func (s sheet) eachCrossing(visit func(rows, columns study.Grouping, cells []tally)) {
	crossed := slices.DeleteFunc(slices.Clone(s.labels), func(g study.Grouping) bool {
		return len(g.Names) < 2 || len(g.Names) > mostCrossedValues
	})
	numbers := lists.Where(crossed, s.isNumber)
	others := lists.Where(crossed, func(g study.Grouping) bool { return !s.isNumber(g) })
	crossed = lists.Pick(crossed, slices.Concat(others, numbers))[:min(len(crossed), mostCrossedLabels)]
	for i, rows := range crossed {
		for _, columns := range crossed[i+1:] {
			visit(rows, columns, s.tallies(len(rows.Names)*len(columns.Names), func(sample int) int {
				if min(rows.Of[sample], columns.Of[sample]) < 0 {
					return -1
				}
				return rows.Of[sample]*len(columns.Names) + columns.Of[sample]
			}))
		}
	}
}

func (s sheet) isNumber(g study.Grouping) bool {
	column, err := s.Data.Column(g.Column)
	return err == nil && column.Kind == dataset.Number
}

func (s sheet) crossings() report.Study {
	var tables []figure.Figure
	s.eachCrossing(func(rows, columns study.Grouping, cells []tally) {
		t := figure.Table{Header: append([]string{rows.Column}, columns.Names...)}
		for row, name := range rows.Names {
			counts := words.Each(cells[row*len(columns.Names):][:len(columns.Names)], func(c tally) string {
				return fmt.Sprintf("%s (%s)", words.Whole(c.photos), words.Whole(len(c.people)))
			})
			t.Rows = append(t.Rows, append([]string{name}, counts...))
		}
		caption := s.unit.Heading() + ", with people in brackets."
		tables = append(tables, tabled(rows.Column+" by "+columns.Column, caption, t))
	})
	return section("Crossings", "There are no two labels to cross.", nil, tables...)
}

func (s sheet) gaps() report.Study {
	var notes []string
	for _, column := range s.Data.Columns {
		unknown := len(lists.Where(s.Rows, func(row int) bool { return column.Values[row] == "" }))
		notes = append(notes, words.If(unknown > 0 && !column.Measured,
			fmt.Sprintf("%s is unknown for %s.", column.Name, s.unit.Count(unknown))))
	}
	for _, g := range s.labels {
		notes = append(notes, s.thinClasses(g)...)
	}
	s.eachCrossing(func(rows, columns study.Grouping, cells []tally) {
		empty := words.Each(lists.Where(cells, func(c tally) bool { return c.photos == 0 }), func(cell int) string {
			return rows.Names[cell/len(columns.Names)] + " with " + columns.Names[cell%len(columns.Names)]
		})
		const mostNamed = 5
		empty = words.AtMost(empty, mostNamed, "%d more")
		notes = append(notes, words.If(len(empty) > 0,
			fmt.Sprintf("In %s by %s there is no %s of %s.", rows.Column, columns.Column, s.unit, words.List(empty))))
	})
	return section("Gaps", "No label is missing, and no class or crossing is empty.",
		brief(lists.AppendNew(nil, notes...)))
}

// thinClasses finds those of hardly anyone, and those that nearly everyone has and a few lack.
func (s sheet) thinClasses(g study.Grouping) (notes []string) {
	isOfPhotos := !s.isNumber(g) && !s.Data.DescribesPeople(g.Column) && len(s.Subjects) < s.Len()
	for class, counted := range s.talliesOf(g) {
		lacking := len(s.Subjects) - len(counted.people)
		switch {
		case len(counted.people) < fewPeople && !s.isNumber(g):
			notes = append(notes, fmt.Sprintf("%s is %s for only %s.", g.Column, g.Names[class],
				words.Count(len(counted.people), "person")))
		case isOfPhotos && lacking > 0 && 4*lacking <= len(s.Subjects):
			notes = append(notes, fmt.Sprintf("For %s there is no %s where %s is %s.",
				words.Count(lacking, "person"), s.unit, g.Column, g.Names[class]))
		}
	}
	return notes
}
