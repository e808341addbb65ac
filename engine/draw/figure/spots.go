package figure

import (
	"image"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
)

// Element is a kind of thing on a figure that Edits can change.
type Element int

// The elements. A PartTitle is that of one lettered part of a combined figure.
const (
	Title Element = iota + 1
	PartTitle
	PanelTitle
	XLabel
	YLabel
	Legend
	Caption
	Paragraphs
)

// Spot is where an element was drawn.
type Spot struct {
	Element Element
	Part    int             // in Figure.Parts, or -1
	Panel   int             // in Figure.Panels; the first of those that it serves, or -1 for the whole page
	Bounds  image.Rectangle // in pixels
}

// Spots lists the elements that were drawn.
func (l Layout) Spots() []Spot { return slices.Clone(l.spots) }

// SpotAt returns the element at a pixel of the figure.
func (l Layout) SpotAt(xPx, yPx float64) (Spot, bool) {
	at := image.Pt(int(xPx), int(yPx))
	for _, spot := range slices.Backward(l.spots) {
		if at.In(spot.Bounds) {
			return spot, true
		}
	}
	return Spot{}, false
}

func (p painter) spot(element Element, box canvas.Box) {
	if box.W <= 0 || box.H <= 0 {
		return
	}
	box = box.Grow(0.1 * p.em)
	pixel := func(length vg.Length) int { return int(math.Round(length.Dots(p.drawing.DPI))) }
	bounds := image.Rect(pixel(box.X), pixel(box.Y), pixel(box.Right()), pixel(box.Bottom()))
	*p.spots = append(*p.spots, Spot{element, p.part, p.panel, bounds})
}
