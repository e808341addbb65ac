package report

import (
	"fmt"
	"html/template"
	"math"
	"strings"

	"gaborscope/engine/draw/export"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/typeface"
)

// exhibit is a numbered figure or table. It has a Drawing or a Table.
type exhibit struct {
	Number  string
	Title   []phrase
	Caption string
	Drawing template.HTML
	Width   int // in CSS pixels, at which the drawing's type is as large as the page's
	Table   *table
	Credit  string // a drawing carries its own
	Partial bool
}

// phrase is a run of text with one emphasis.
type phrase struct {
	Text   string
	Italic bool
}

type table struct {
	Header []cell
	Rows   [][]cell
}

type cell struct {
	Text    string
	Numeric bool
	Shade   int // per cent
}

// exhibitor numbers figures and tables through the whole report.
type exhibitor struct {
	style           figure.Style
	figures, tables int
}

func (e *exhibitor) next(f figure.Figure) (exhibit, error) {
	shown := exhibit{Caption: f.Caption, Partial: f.Partial}
	for _, run := range f.Text(f.Title).Runs() {
		shown.Title = append(shown.Title, phrase{run.String(), run[0].Emphasis&typeface.Italic != 0})
	}
	if len(f.Panels) == 1 && f.Panels[0].Table != nil {
		e.tables++
		shown.Number = fmt.Sprintf("Table %d", e.tables)
		shown.Table = newTable(f.Panels[0].Table)
		shown.Credit = f.Credit
		return shown, nil
	}
	var svg strings.Builder
	if err := export.Write(&svg, f.Edited(figure.Edits{HideTitle: true}), e.style, export.SVG); err != nil {
		return shown, fmt.Errorf("drawing %q: %w", f.Title, err)
	}
	e.figures++
	const typePixels, pointsPerMM = 14, 72 / 25.4
	shown.Number = fmt.Sprintf("Figure %d", e.figures)
	shown.Width = int(e.style.Width * pointsPerMM * typePixels / e.style.TypeSize)
	shown.Drawing = template.HTML(svg.String()) // its writer has escaped all its text
	return shown, nil
}

func newTable(from *figure.Table) *table {
	numeric := from.NumericColumns()
	cells := func(texts []string, shades []float64) []cell {
		row := make([]cell, len(texts))
		for c, text := range texts {
			row[c] = cell{Text: text, Numeric: numeric[c]}
			if c < len(shades) && !math.IsNaN(shades[c]) {
				row[c].Shade = int(60 * shades[c]) // any deeper and the text could not be read
			}
		}
		return row
	}
	t := &table{Header: cells(from.Header, nil)}
	for r, row := range from.Rows {
		var shades []float64
		if r < len(from.Shade) {
			shades = from.Shade[r]
		}
		t.Rows = append(t.Rows, cells(row, shades))
	}
	return t
}
