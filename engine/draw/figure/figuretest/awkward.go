package figuretest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"gaborscope/engine/draw/figure"
)

// Awkward returns figures that are crowded, empty or full of gaps.
func Awkward() []figure.Figure {
	long := make([]string, 15)
	for i := range long {
		long[i] = fmt.Sprintf("%s, as coded at the apex of each sequence, run %d", Labels[i], i)
	}
	longNames := DET(long, 100)
	longNames.ID, longNames.Title = "long-names", strings.Repeat("A title that goes on and on. ", 6)
	nan := math.NaN()
	gaps := chart(
		"gaps",
		"Gaps and empty series",
		&figure.Chart{X: figure.Axis{Label: "Step"}, Y: figure.Axis{Label: "Loss"}, Series: []figure.Series{
			{Name: "Broken", X: []float64{0, 1, 2, 3, 4, 5, 6}, Y: []float64{1, 2, nan, 3, math.Inf(1), 2, 1}},
			{Name: "Empty", Colour: 1},
			{Name: "Unknown", Colour: 2, Shape: figure.Points, X: []float64{1, 2}, Y: []float64{nan, nan}},
		}},
	)
	people, counts := &figure.Table{Header: []string{"Person", "Photos"}}, figure.Series{Shape: figure.Bars}
	var names []string
	for i := range 200 {
		names = append(names, fmt.Sprintf("subject_%03d", i))
		people.Rows = append(people.Rows, []string{names[i], fmt.Sprint(1 + i*i%11)})
		counts.X, counts.Y = append(counts.X, float64(1+i*i%11)), append(counts.Y, float64(i))
	}
	return []figure.Figure{
		longNames,
		gaps,
		chart("no-series", "Nothing yet", detChart()),
		{ID: "no-panels", Title: "Nothing at all"},
		{ID: "table-200", Title: "Two hundred rows", Panels: []figure.Panel{{Table: people}}},
		chart(
			"bars-200",
			"Two hundred bars",
			&figure.Chart{
				X:      figure.Axis{Label: "Photos", Whole: true},
				Y:      figure.Axis{Categories: names},
				Series: []figure.Series{counts},
			},
		),
	}
}

type dice struct{ *rand.Rand }

func oneOf[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) sometimes() bool { return d.IntN(4) == 0 }

func (d dice) name() string {
	return oneOf(
		d,
		"",
		"a",
		"θ = π/8",
		oneOf(d, Labels...),
		oneOf(d, Labels...),
		strings.Repeat(oneOf(d, Labels...), 3),
	)
}

func (d dice) names(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(d.name(), i)
	}
	return names
}

// Random makes up a figure with any mix of panels, names and values. A seed always gives the same one.
func Random(seed uint64) figure.Figure {
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	f := d.figure(oneOf(d, 1, 1, 1, 2, 3, 6, 15))
	if d.IntN(8) == 0 {
		f = figure.Combine("", d.name(), []figure.Figure{d.figure(1), d.figure(2), d.figure(1)})
	}
	f.ID = fmt.Sprintf("random-%d", seed)
	return f
}

func (d dice) figure(panels int) figure.Figure {
	f := figure.Figure{
		Title:   d.name(),
		Credit:  d.name(),
		Partial: d.sometimes(),
		Columns: oneOf(d, 0, 0, 2),
		Legend:  oneOf(d, figure.Places()...),
	}
	alike, panel := !d.sometimes(), d.panel()
	for range panels {
		panel.Title = d.name()
		if alike && panel.Chart != nil {
			panel.Chart = new(*panel.Chart)
		}
		f.Panels = append(f.Panels, panel)
		if !alike {
			panel = d.panel()
		}
	}
	return f
}

func (d dice) panel() figure.Panel {
	switch d.IntN(6) {
	case 0:
		t := &figure.Table{Header: d.names(oneOf(d, 0, 2, 4, 9))}
		for range oneOf(d, 0, 3, 20) {
			t.Rows = append(t.Rows, d.names(len(t.Header)))
		}
		return figure.Panel{Table: t}
	case 1:
		p := &figure.Pictures{
			Columns: oneOf(d, 0, 1, 4, 8),
			Map:     figure.ColourMap(d.IntN(3)),
			Bar:     d.name(),
			XLabel:  d.name(),
			YLabel:  d.name(),
		}
		p.RowNames, p.ColumnNames = d.names(oneOf(d, 0, 3)), d.names(oneOf(d, 0, p.Columns))
		values := plane(oneOf(d, 0, 1, 7), 10, func(x, y float64) float64 { return x * math.Sqrt(y) })
		for range oneOf(d, 0, 1, 5, 24) {
			p.Tiles = append(p.Tiles, figure.Tile{Values: values, Caption: d.name()})
		}
		return figure.Panel{Pictures: p}
	}
	return figure.Panel{Chart: d.chart()}
}

func (d dice) chart() *figure.Chart {
	axis := func() figure.Axis {
		return figure.Axis{
			Label:   d.name(),
			Scale:   oneOf(d, figure.Linear, figure.Linear, figure.Probit, figure.Log),
			Percent: d.sometimes(),
			Whole:   d.sometimes(),
		}
	}
	c := &figure.Chart{X: axis(), Y: axis(), Square: d.sometimes(), Diagonal: d.sometimes(), Polar: d.IntN(10) == 0}
	points, size, shape := oneOf(d, 0, 1, 4, 15, 40), oneOf(d, 0, 1e-9, 1, 1, 1, -300, 1e12), figure.Shape(d.IntN(4))
	sideways := d.sometimes()
	if sideways || d.sometimes() {
		c.X.Categories = d.names(points)
	}
	for i, name := range d.names(oneOf(d, 0, 1, 3, 15)) {
		s := curve(
			name,
			i,
			shape,
			0,
			1,
			points,
			func(float64) float64 { return size * oneOf(d, d.Float64(), d.Float64(), 0, math.NaN()) },
		)
		s.Low, s.High, s.Note = s.Y, s.Y, oneOf(d, "", "", "EER 0.0%")
		if sideways {
			s.X, s.Y = s.Y, s.X
		}
		c.Series = append(c.Series, s)
	}
	if sideways {
		c.X, c.Y = c.Y, c.X
	}
	for range oneOf(d, 0, 0, 2) {
		c.Marks = append(c.Marks, figure.Mark{At: d.Float64(), Horizontal: d.sometimes(), Name: d.name()})
		c.Arrows = append(c.Arrows, figure.Arrow{From: d.Float64(), To: float64(points), Name: d.name()})
	}
	return c
}
