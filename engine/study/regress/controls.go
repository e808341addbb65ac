package regress

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
)

// control is a column's value for each sample, as numbers or else as categories.
type control struct {
	name       string
	numbers    []float64
	categories []string
}

func readControls(faces *study.Faces, names []string, l Label) (controls []control, err error) {
	for _, name := range names {
		column, err := faces.Data.Column(name)
		if err != nil {
			return nil, err
		}
		if column.Name == l.Column {
			return nil, fmt.Errorf("%s cannot be controlled for itself: choose another column", l.Column)
		}
		c := control{name: column.Name}
		if column.Kind == dataset.Category {
			c.categories = lists.Pick(column.Values, faces.Rows)
		} else {
			c.numbers = lists.Pick(column.Measures(), faces.Rows)
		}
		controls = append(controls, c)
	}
	return controls, nil
}

func (c control) lacks(sample int) bool {
	if c.numbers != nil {
		return math.IsNaN(c.numbers[sample])
	}
	return c.categories[sample] == ""
}

// withoutLacking makes the label unknown wherever a control is, and counts the values so lost.
func (l Label) withoutLacking(controls []control) (kept Label, lost int) {
	l.values = slices.Clone(l.values)
	for sample, value := range l.values {
		lacking := slices.ContainsFunc(controls, func(c control) bool { return c.lacks(sample) })
		if lacking && !math.IsNaN(value) {
			l.values[sample] = math.NaN()
			lost++
		}
	}
	return l, lost
}

// addControl gives the design a number as it is, and a column of ones and zeros for each category.
func (t *Test) addControl(c control) error {
	most := min(people(t.subjectOf)/3, 100)
	if c.numbers != nil {
		t.design.Control(lists.Pick(c.numbers, t.samples))
	} else {
		categories := lists.Pick(c.categories, t.samples)
		levels := slices.Compact(slices.Sorted(slices.Values(categories)))
		for _, level := range levels[:min(len(levels), most+2)] {
			t.design.Control(indicator(categories, level))
		}
	}
	if t.design.Controls() > most {
		return fmt.Errorf("with %s there are too many controls for %d people: "+
			"choose fewer columns, or ones with fewer categories", c.name, people(t.subjectOf))
	}
	return nil
}

func indicator(categories []string, level string) []float64 {
	column := make([]float64, len(categories))
	for i, category := range categories {
		if category == level {
			column[i] = 1
		}
	}
	return column
}
