package canvas

import (
	"image"
	"image/draw"
	"math"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/typeface"
)

// phases is the number of places within a pixel at which a glyph may start.
const phases = 4

// stamp is one way of printing a glyph.
type stamp struct {
	glyph  *typeface.Glyph
	size   float64 // pixels
	angle  float64
	offset image.Point // in phases
}

var masks, _ = lru.New[stamp, *image.Alpha](4096) // fails only for a size below 1

func (b *bitmap) Label(l Label) {
	at, size, ink := l.At.Scale(b.scale), l.Size*b.scale, image.NewUniform(l.Colour)
	switch l.Angle { // a baseline on a pixel's edge keeps small text sharp
	case 0:
		at.Y = vg.Length(round(at.Y))
	case -math.Pi / 2:
		at.X = vg.Length(round(at.X))
	}
	turn := Towards(vg.Point{}, size, l.Angle)
	for _, letter := range l.Text.Placed() {
		start := at.Add(turn.Scale(vg.Length(letter.X))).Add(vg.Point{X: -turn.Y, Y: turn.X}.Scale(vg.Length(letter.Y)))
		fine := image.Pt(round(start.X*phases), round(start.Y*phases))
		offset := fine.Mod(image.Rect(0, 0, phases, phases))
		mask := stamp{letter.Glyph, math.Round(float64(size)*8) / 8, l.Angle, offset}.mask()
		origin := fine.Sub(offset).Div(phases)
		draw.DrawMask(b.page, mask.Rect.Add(origin), ink, image.Point{}, mask, mask.Rect.Min, draw.Over)
	}
}

func (s stamp) mask() *image.Alpha {
	mask, known := masks.Get(s)
	if !known {
		mask = s.print()
		if len(mask.Pix) <= 1<<13 { // which holds the cache under 32 MB
			masks.Add(s, mask)
		}
	}
	return mask
}

func (s stamp) print() *image.Alpha {
	outline, units := s.glyph.Outline()
	sin, cos := math.Sincos(s.angle)
	var bounds image.Rectangle
	place := func(p fixed.Point26_6, origin image.Point) (float32, float32) {
		x, y := float64(p.X)*s.size/units, float64(p.Y)*s.size/units
		return float32(x*cos - y*sin + float64(s.offset.X)/phases - float64(origin.X)),
			float32(x*sin + y*cos + float64(s.offset.Y)/phases - float64(origin.Y))
	}
	for _, segment := range outline {
		for _, p := range segment.Args[:max(1, segment.Op)] { // a curve's Op is also its number of points
			x, y := place(p, image.Point{})
			bounds = bounds.Union(image.Rect(int(x)-1, int(y)-1, int(x)+2, int(y)+2))
		}
	}
	shape := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline {
		x, y := place(segment.Args[0], bounds.Min)
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			shape.ClosePath()
			shape.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			shape.LineTo(x, y)
		case sfnt.SegmentOpQuadTo:
			endX, endY := place(segment.Args[1], bounds.Min)
			shape.QuadTo(x, y, endX, endY)
		case sfnt.SegmentOpCubeTo:
			nextX, nextY := place(segment.Args[1], bounds.Min)
			endX, endY := place(segment.Args[2], bounds.Min)
			shape.CubeTo(x, y, nextX, nextY, endX, endY)
		}
	}
	shape.ClosePath()
	mask := image.NewAlpha(bounds)
	if !bounds.Empty() {
		shape.Draw(mask, bounds, image.Opaque, image.Point{})
	}
	return mask
}
