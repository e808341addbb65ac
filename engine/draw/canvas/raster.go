package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"

	"gaborscope/engine/sys/lists"
)

// Raster returns the drawing as opaque pixels.
func (d *Drawing) Raster() *image.RGBA {
	page := image.NewRGBA(image.Rectangle{Max: d.Pixels()})
	d.Play(&bitmap{page, gg.NewContextForRGBA(page), vg.Length(d.DPI) / vg.Inch, d.Background})
	return page
}

type bitmap struct {
	page       *image.RGBA
	pen        *gg.Context // the rasteriser of gonum/plot's own bitmaps
	scale      vg.Length   // pixels in a point
	background color.NRGBA
}

func round(length vg.Length) int { return int(math.Floor(float64(length) + 0.5)) }

func (b *bitmap) dots(length vg.Length) float64 { return float64(length * b.scale) }

func (b *bitmap) snap(box Box) image.Rectangle {
	x, y := round(box.X*b.scale), round(box.Y*b.scale)
	return image.Rect(x, y, max(x+1, round(box.Right()*b.scale)), max(y+1, round(box.Bottom()*b.scale)))
}

// Shape draws upright rectangles and lone level or upright strokes on whole pixels, so that they are sharp.
func (b *bitmap) Shape(s Shape) {
	box := Between(s.Points[0], s.Points[len(s.Points)/2])
	switch {
	case s.Width > 0 && len(s.Points) == 2 && len(s.Dashes) == 0 && (box.W == 0 || box.H == 0):
		s.Colour.A = uint8(float64(s.Colour.A) * min(1, 0.4+b.dots(s.Width))) // fainter if thinner than a pixel
		fill(b.page, b.snap(box.Grow(vg.Length(max(1, round(s.Width*b.scale)))/b.scale/2)), s.Colour)
	case s.Width == 0 && s.IsBox():
		fill(b.page, b.snap(box), s.Colour)
	default:
		b.smooth(s)
	}
}

func fill(page *image.RGBA, area image.Rectangle, colour color.NRGBA) {
	operation := draw.Over
	if colour.A == 255 {
		operation = draw.Src // much faster
	}
	draw.Draw(page, area, image.NewUniform(colour), image.Point{}, operation)
}

func (b *bitmap) smooth(s Shape) {
	if s.Radius > 0 {
		s.Points = Arc(s.Points[0], s.Radius, 0, 2*math.Pi, 12+round(s.Radius*b.scale))
	}
	for _, p := range s.Points {
		b.pen.LineTo(b.dots(p.X), b.dots(p.Y))
	}
	b.pen.SetColor(s.Colour)
	if s.Width == 0 {
		b.pen.Fill()
		return
	}
	const shortestDash = 0.15 // pixels; a dot that is any shorter is lost
	b.pen.SetDash(lists.Map(s.Dashes, func(dash vg.Length) float64 { return max(b.dots(dash), shortestDash) })...)
	b.pen.SetLineWidth(b.dots(s.Width))
	b.pen.SetLineJoinRound()
	b.pen.SetLineCapRound()
	if b.dots(s.Width) < 2.2 { // rounding is slow, and here would change less than half a pixel
		b.pen.SetLineJoinBevel()
		b.pen.SetLineCapSquare()
	}
	b.pen.Stroke()
}

func (b *bitmap) Picture(p Picture) {
	stretch(b.page, b.snap(p.Box), flatten(p.Image, b.background), p.Smooth)
}
