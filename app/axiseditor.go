package app

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"gaborscope/engine/draw/figure"
)

// axisEdits finds what belongs to one of the two axes.
type axisEdits struct {
	name        string
	label       func(*figure.Edits) *string
	least, most func(*figure.Edits) **float64
	ofChart     func(*figure.Chart) figure.Axis
	ofPictures  func(*figure.Pictures) string
}

var xAxis = axisEdits{
	name:       "x",
	label:      func(e *figure.Edits) *string { return &e.XLabel },
	least:      func(e *figure.Edits) **float64 { return &e.XMin },
	most:       func(e *figure.Edits) **float64 { return &e.XMax },
	ofChart:    func(c *figure.Chart) figure.Axis { return c.X },
	ofPictures: func(p *figure.Pictures) string { return p.XLabel },
}

var yAxis = axisEdits{
	name:       "y",
	label:      func(e *figure.Edits) *string { return &e.YLabel },
	least:      func(e *figure.Edits) **float64 { return &e.YMin },
	most:       func(e *figure.Edits) **float64 { return &e.YMax },
	ofChart:    func(c *figure.Chart) figure.Axis { return c.Y },
	ofPictures: func(p *figure.Pictures) string { return p.YLabel },
}

// newRange is entries for the ends of an axis. percent says whether its ticks show fractions as percentages.
func (f *form) newRange(edits setting[figure.Edits], axis axisEdits, percent *bool) fyne.CanvasObject {
	return container.NewGridWithColumns(2,
		f.newLimit(axis.name+" from", percent, inside(edits, axis.least)),
		f.newLimit(axis.name+" to", percent, inside(edits, axis.most)))
}

// newLimit is an entry for one end of an axis, in the units of its ticks. Empty leaves it to the data.
func (f *form) newLimit(name string, percent *bool, limit setting[*float64]) fyne.CanvasObject {
	unit := func() float64 {
		if *percent {
			return 100
		}
		return 1
	}
	parse := func(text string) (*float64, bool) {
		text = strings.Trim(text, " %")
		if text == "" {
			return nil, true
		}
		value, ok := parseNumber(text)
		value /= unit()
		return &value, ok
	}
	format := func(value *float64) string {
		if value == nil {
			return ""
		}
		return fmt.Sprintf("%.6g", *value*unit())
	}
	return typed(f, name, name, limit, parse, format)
}

// rangeWarning says what is wrong with the ranges typed into a form, if anything.
func rangeWarning(f *form, edits setting[figure.Edits]) string {
	e := read(f, edits)
	backwards := func(from, to *float64) bool { return from != nil && to != nil && *from >= *to }
	switch {
	case len(f.mistyped) > 0:
		return "Type a number for: " + f.mistyped[0] + "."
	case backwards(e.XMin, e.XMax) || backwards(e.YMin, e.YMax):
		return "An axis runs from the smaller number to the larger."
	}
	return ""
}

func (f *form) legendChoice(edits setting[figure.Edits]) {
	var places []option[figure.Place]
	for _, place := range figure.Places() {
		places = append(places, option[figure.Place]{place.String(), place})
	}
	choice(f, "Legend", inside(edits, func(e *figure.Edits) *figure.Place { return &e.Legend }), fixed(places...))
}
