package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/typeface"
)

// Pen is how a line is stroked. Its ends and joins are round.
type Pen struct {
	Colour color.NRGBA
	Width  vg.Length
	Dashes []vg.Length // lengths drawn and skipped in turn; nil for a solid line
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
	Image  image.Image
	Box    Box
	Smooth bool // interpolate when enlarging
}

// surface is a back end.
type surface interface {
	rectangle(Box, color.NRGBA)
	disc(centre vg.Point, radius vg.Length, colour color.NRGBA)
	polygon([]vg.Point, color.NRGBA)
	line([]vg.Point, Pen)
	label(Label)
	picture(Picture)
}

// Drawing is a page and what has been drawn on it, later things on top.
type Drawing struct {
	Width, Height vg.Length
	DPI           float64 // of its pixels, and of the photographs in its vector forms
	Background    color.NRGBA
	Title         string
	labels        []Label
	steps         []func(surface)
}

// Rectangle fills a box. In pixels its edges are sharp.
func (d *Drawing) Rectangle(box Box, colour color.NRGBA) {
	d.add(box.W > 0 && box.H > 0, func(s surface) { s.rectangle(box, colour) })
}

// Disc fills a circle.
func (d *Drawing) Disc(centre vg.Point, radius vg.Length, colour color.NRGBA) {
	d.add(radius > 0, func(s surface) { s.disc(centre, radius, colour) })
}

// Polygon fills a closed shape.
func (d *Drawing) Polygon(corners []vg.Point, colour color.NRGBA) {
	d.add(len(corners) > 2, func(s surface) { s.polygon(corners, colour) })
}

// Line strokes from point to point. In pixels, a lone level or upright stroke is sharp.
func (d *Drawing) Line(pen Pen, points ...vg.Point) {
	d.add(len(points) > 1 && pen.Width > 0, func(s surface) { s.line(points, pen) })
}

// Label writes a line of text.
func (d *Drawing) Label(label Label) {
	if len(label.Text) > 0 && label.Size > 0 {
		d.labels = append(d.labels, label)
		d.add(true, func(s surface) { s.label(label) })
	}
}

// Picture shows an image.
func (d *Drawing) Picture(p Picture) {
	d.add(p.Box.W > 0 && p.Box.H > 0 && !p.Image.Bounds().Empty(), func(s surface) { s.picture(p) })
}

// Labels returns the text written so far.
func (d *Drawing) Labels() []Label { return slices.Clone(d.labels) }

// Pixels returns the size of the drawing at its resolution.
func (d *Drawing) Pixels() image.Point { return pixels(Box{W: d.Width, H: d.Height}, d.DPI) }

func pixels(box Box, dpi float64) image.Point {
	return image.Pt(max(1, int(math.Round(box.W.Dots(dpi)))), max(1, int(math.Round(box.H.Dots(dpi)))))
}

func (d *Drawing) add(visible bool, step func(surface)) {
	if visible {
		d.steps = append(d.steps, step)
	}
}

func (d *Drawing) play(s surface) {
	s.rectangle(Box{W: d.Width, H: d.Height}, d.Background)
	for _, step := range d.steps {
		step(s)
	}
}
