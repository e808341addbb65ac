package canvas

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/typeface"
)

// Editor is a Surface for a file that people will edit. It gets text boxes and
// tables whole, in place of the labels and shapes that show them.
type Editor interface {
	Surface
	TextBox(TextBox)
	Table(Table)
}

// Group names shapes that belong together, such as the line, markers and legend key of a series.
type Group struct {
	Name        string
	Part, Shade int // tell apart groups of one name
}

// TextBox is text that is edited as one.
type TextBox struct {
	Paragraphs []typeface.Text
	Box        Box     // before it is turned
	Angle      float64 // radians clockwise about the middle of Box
	Size, Gap  vg.Length
	Align      vg.Length // 0 left, 0.5 middle, 1 right
	Colour     color.NRGBA
	Wraps      bool      // at the edge of Box, and not only at line breaks
	Indent     vg.Length // of text after a bullet; 0 for no bullets
	IsTitle    bool
}

// Table is a grid of cells.
type Table struct {
	At              vg.Point
	Widths, Heights []vg.Length
	Padding         vg.Length // beside the text of a cell
	Cells           [][]Cell  // by row
	Rules           []Shape   // the Colour and Width of the line above each row and below the last; or nil
	HasHeader       bool
}

// Cell is one cell of a Table. Its text has no Box.
type Cell struct {
	TextBox
	Fill color.NRGBA
}

// SetGroup puts the shapes that follow in a group. The zero Group is none.
func (d *Drawing) SetGroup(group Group) { d.line.Group = group }

// Object records what draw draws, which an Editor gets from edit instead.
func (d *Drawing) Object(draw func(), edit func(Editor)) {
	first := len(d.steps)
	draw()
	drawn := slices.Clone(d.steps[first:])
	d.steps = append(d.steps[:first], func(s Surface) {
		if editor, ok := s.(Editor); ok {
			edit(editor)
			return
		}
		for _, step := range drawn {
			step(s)
		}
	})
}
