package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/sys/lists"
)

// Variable is a column or a Circumstance for each sample, as Numbers or else as Categories.
type Variable struct {
	Name       string
	Numbers    []float64
	Categories []string
}

// Variable reads a column or, if none has that name, a Circumstance.
func (f *Faces) Variable(name string) (Variable, error) {
	column, err := f.Data.Column(name)
	switch {
	case err != nil && IsCircumstance(name):
		name = strings.ToLower(name)
		v := Variable{Name: name, Numbers: f.Measure(Circumstance(name))[0]}
		if !slices.ContainsFunc(v.Numbers, func(number float64) bool { return !math.IsNaN(number) }) {
			return v, fmt.Errorf("%s is not measured in images that are taken as they are", name)
		}
		return v, nil
	case err != nil:
		return Variable{}, err
	case column.Kind == dataset.Category:
		return Variable{Name: column.Name, Categories: lists.Pick(column.Values, f.Rows)}, nil
	}
	return Variable{Name: column.Name, Numbers: lists.Pick(column.Measures(), f.Rows)}, nil
}

// Lacks reports whether a sample has no value.
func (v Variable) Lacks(sample int) bool {
	if v.Numbers != nil {
		return math.IsNaN(v.Numbers[sample])
	}
	return v.Categories[sample] == ""
}
