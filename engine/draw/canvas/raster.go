package canvas

import (
	"image"
	"image/color"
	"math"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

// Raster returns the drawing as opaque pixels.
func (d *Drawing) Raster() *image.RGBA {
	size := d.Pixels()
	b := &bitmap{
		page:       image.NewRGBA(image.Rectangle{Max: size}),
		scale:      vg.Length(d.DPI) / vg.Inch,
		background: d.Background,
		// Its cost follows a shape's outline, where that of x/image/vector follows the bounding box.
		shape: raster.NewRasterizer(size.X, size.Y),
	}
	b.shape.UseNonZeroWinding = true
	d.play(b)
	return b.page
}

type bitmap struct {
	page       *image.RGBA
	scale      vg.Length // pixels in a point
	background color.NRGBA
	shape      *raster.Rasterizer
}

func round(length vg.Length) int { return int(math.Floor(float64(length) + 0.5)) }

func (b *bitmap) snap(box Box) image.Rectangle {
	x, y := round(box.X*b.scale), round(box.Y*b.scale)
	return image.Rect(x, y, max(x+1, round(box.Right()*b.scale)), max(y+1, round(box.Bottom()*b.scale)))
}

func (b *bitmap) fixed(p vg.Point) fixed.Point26_6 {
	return fixed.Point26_6{X: fixed.Int26_6(round(p.X * b.scale * 64)), Y: fixed.Int26_6(round(p.Y * b.scale * 64))}
}

// blend lays colour over a run of pixels, at a coverage from 0 to 255.
func blend(run []uint8, colour color.NRGBA, coverage uint32) {
	alpha := (coverage*uint32(colour.A) + 127) / 255
	if alpha == 255 && len(run) > 0 {
		run[0], run[1], run[2], run[3] = colour.R, colour.G, colour.B, 255
		for done := 4; done < len(run); done *= 2 {
			copy(run[done:], run[:done])
		}
		return
	}
	alpha += alpha >> 7 // out of 256, so that a shift divides
	r, g, b, keep := uint32(colour.R)*alpha+128, uint32(colour.G)*alpha+128, uint32(colour.B)*alpha+128, 256-alpha
	for ; len(run) >= 4; run = run[4:] {
		run[0] = uint8((uint32(run[0])*keep + r) >> 8)
		run[1] = uint8((uint32(run[1])*keep + g) >> 8)
		run[2] = uint8((uint32(run[2])*keep + b) >> 8)
	}
}

func (b *bitmap) row(y, from, to int) []uint8 {
	return b.page.Pix[b.page.PixOffset(from, y):b.page.PixOffset(to, y)]
}

func (b *bitmap) fill(area image.Rectangle, colour color.NRGBA) {
	area = area.Intersect(b.page.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		blend(b.row(y, area.Min.X, area.Max.X), colour, 255)
	}
}

func (b *bitmap) paintShape(colour color.NRGBA) {
	b.shape.Rasterize(raster.PainterFunc(func(spans []raster.Span, _ bool) {
		for _, span := range spans {
			blend(b.row(span.Y, span.X0, span.X1), colour, span.Alpha>>8)
		}
	}))
	b.shape.Clear()
}

func (b *bitmap) rectangle(box Box, colour color.NRGBA) { b.fill(b.snap(box), colour) }

func (b *bitmap) disc(centre vg.Point, radius vg.Length, colour color.NRGBA) {
	b.polygon(Arc(centre, radius, 0, 2*math.Pi, 12+round(radius*b.scale)), colour)
}

func (b *bitmap) polygon(corners []vg.Point, colour color.NRGBA) {
	b.shape.Start(b.fixed(corners[len(corners)-1]))
	for _, corner := range corners {
		b.shape.Add1(b.fixed(corner))
	}
	b.paintShape(colour)
}

func (b *bitmap) line(points []vg.Point, pen Pen) {
	if box := Between(points[0], points[1]); len(points) == 2 && pen.Dashes == nil && (box.W == 0 || box.H == 0) {
		b.rule(box, pen)
		return
	}
	var path raster.Path
	for _, dash := range dashes(Simplify(points, 0.15/b.scale), pen.Dashes) {
		last := b.fixed(dash[0])
		path = path[:0]
		path.Start(last)
		for i, point := range dash[1:] {
			next := b.fixed(point)
			// The stroker cannot find the direction of a very short step.
			if step := next.Sub(last); max(step.X, -step.X)+max(step.Y, -step.Y) < 8 {
				if len(dash) > 2 || i > 0 {
					continue
				}
				next.X = last.X + 8
			}
			path.Add1(next)
			last = next
		}
		b.shape.AddStroke(path, fixed.Int26_6(round(pen.Width*b.scale*64)), raster.RoundCapper, raster.RoundJoiner)
	}
	b.paintShape(pen.Colour)
}

// rule draws a level or upright line on whole pixels, and fainter if it is thinner than one.
func (b *bitmap) rule(along Box, pen Pen) {
	width := vg.Length(max(1, round(pen.Width*b.scale)))
	pen.Colour.A = uint8(vg.Length(pen.Colour.A) * min(1, 0.4+pen.Width*b.scale))
	b.rectangle(along.Grow(width/b.scale/2), pen.Colour)
}

// dashes cuts a line into the stretches that a pattern draws.
func dashes(line []vg.Point, pattern []vg.Length) [][]vg.Point {
	if len(pattern) == 0 {
		return [][]vg.Point{line}
	}
	var drawn [][]vg.Point
	at, phase, left := line[0], 0, pattern[0]
	dash := []vg.Point{at}
	for _, next := range line[1:] {
		for far := Distance(at, next); far > left; far = Distance(at, next) {
			at = at.Add(next.Sub(at).Scale(left / far))
			if phase%2 == 0 {
				drawn = append(drawn, append(dash, at))
			}
			phase++
			dash, left = []vg.Point{at}, pattern[phase%len(pattern)]
		}
		left -= Distance(at, next)
		at, dash = next, append(dash, next)
	}
	if phase%2 == 0 {
		drawn = append(drawn, dash)
	}
	return drawn
}

func (b *bitmap) picture(p Picture) {
	stretch(b.page, b.snap(p.Box), flatten(p.Image, b.background), p.Smooth)
}
