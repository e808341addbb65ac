package canvas

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/typeface"
)

// Surface is a back end.
type Surface interface {
	Shape(Shape)
	Label(Label)
	Picture(Picture)
}

// Shape is a filled polygon, a disc, or a line with round ends and joins.
type Shape struct {
	Points []vg.Point
	Colour color.NRGBA
	Radius vg.Length   // makes it a disc about its one point
	Width  vg.Length   // makes it a line
	Dashes []vg.Length // lengths drawn and skipped in turn
	Group  Group
}

// IsBox reports whether the points are the Corners of a Box.
func (s Shape) IsBox() bool {
	p := s.Points
	return len(p) == 4 && p[0].Y == p[1].Y && p[1].X == p[2].X && p[2].Y == p[3].Y && p[3].X == p[0].X
}

// Label is one line of text.
type Label struct {
	Text   typeface.Text
	At     vg.Point // the left end of the baseline
	Size   vg.Length
	Angle  float64 // radians clockwise about At
	Colour color.NRGBA
}

// Picture is an image stretched over a box.
type Picture struct {
	image.Image
	Box    Box
	Smooth bool // interpolate when enlarging
}

// Drawing is a page and what has been drawn on it, later things on top.
type Drawing struct {
	Width, Height vg.Length
	DPI           float64 // of its pixels, and of the photographs in its vector forms
	Background    color.NRGBA
	Title         string
	Labels        []Label // written so far
	steps         []func(Surface)
	state
	pushed []state
}

// Label writes a line of text.
func (d *Drawing) Label(label Label) {
	if len(label.Text) > 0 && label.Size > 0 {
		d.Labels = append(d.Labels, label)
		d.steps = append(d.steps, func(s Surface) { s.Label(label) })
	}
}

// Pixels returns the size of the drawing at its resolution.
func (d *Drawing) Pixels() image.Point { return pixels(Box{W: d.Width, H: d.Height}, d.DPI) }

func pixels(box Box, dpi float64) image.Point {
	return image.Pt(max(1, int(math.Round(box.W.Dots(dpi)))), max(1, int(math.Round(box.H.Dots(dpi)))))
}

// Play draws the background and then everything else.
func (d *Drawing) Play(s Surface) {
	s.Shape(Shape{Points: Box{W: d.Width, H: d.Height}.Corners(), Colour: d.Background})
	for _, step := range d.steps {
		step(s)
	}
}
