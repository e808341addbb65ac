package figure

import (
	"math"

	"gaborscope/engine/numeric/raster"
)

// Backdrop is a heat map behind a chart's series, with row 0 at the top. The chart's axes must be linear and fixed.
type Backdrop struct {
	Values   raster.Plane
	Map      ColourMap
	Min, Max float64 // as in Pictures
	Span     *Span   // nil for that of the axes; Edited sets it, so that new ranges do not stretch the map
}

// Span is a range on each axis.
type Span struct{ XMin, XMax, YMin, YMax float64 }

func (c *Chart) span() Span { return Span{c.X.Min, c.X.Max, c.Y.Min, c.Y.Max} }

// pinned returns the backdrop tied to the present ranges.
func (c *Chart) pinned() *Backdrop {
	if c.Backdrop == nil || c.Backdrop.Span != nil {
		return c.Backdrop
	}
	backdrop := *c.Backdrop
	backdrop.Span = new(c.span())
	return &backdrop
}

func (v *chartView) drawBackdrop() {
	b := v.Backdrop
	if b == nil {
		return
	}
	colours, tile := &Pictures{Map: b.Map, Min: b.Min, Max: b.Max, Smooth: true}, Tile{Values: b.Values}
	if !tile.hasValues() {
		return
	}
	colours.Min, colours.Max = colours.span(tile)
	if b.Span != nil && *b.Span != v.span() {
		tile.Values = b.seenThrough(v.span())
	}
	v.plot(heatMap{colours, tile, v.paper})
}

// seenThrough samples the map over other ranges. Beyond its own there are no values.
func (b *Backdrop) seenThrough(shown Span) raster.Plane {
	const side = 512
	own, seen := *b.Span, raster.NewPlane(side, side)
	for i := range seen.Pix {
		x := shown.XMin + (shown.XMax-shown.XMin)*(float64(i%side)+0.5)/side
		y := shown.YMax - (shown.YMax-shown.YMin)*(float64(i/side)+0.5)/side
		column := (x - own.XMin) / (own.XMax - own.XMin) * float64(b.Values.W)
		row := (own.YMax - y) / (own.YMax - own.YMin) * float64(b.Values.H)
		seen.Pix[i] = float32(math.NaN())
		if column >= 0 && column < float64(b.Values.W) && row >= 0 && row < float64(b.Values.H) {
			seen.Pix[i] = b.Values.At(int(column), int(row))
		}
	}
	return seen
}
