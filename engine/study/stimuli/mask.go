package stimuli

import (
	"image"
	"math"

	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/raster"
)

// softEdge is the width over which a mask fades, as a share of the picture's shorter side.
const softEdge = 0.03

// ovalIn is the outline of the oval that fills a picture.
func ovalIn(size image.Point) (outline []face.Point) {
	const corners = 64
	w, h := float64(size.X-1), float64(size.Y-1)
	for i := range corners + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		outline = append(outline, face.Point{X: w / 2 * (1 + cos), Y: h / 2 * (1 + sin)})
	}
	return outline
}

// maskOf is 1 well inside a closed outline, and falls smoothly to 0 at it.
func maskOf(outline []face.Point, size image.Point) raster.Plane {
	mask := raster.NewPlane(size.X, size.Y)
	fade := softEdge * float64(min(size.X, size.Y))
	for y := range size.Y {
		for x := range size.X {
			depth := min(depthWithin(outline, face.Point{X: float64(x), Y: float64(y)})/fade, 1)
			mask.Row(y)[x] = float32(depth * depth * (3 - 2*depth))
		}
	}
	return mask
}

// depthWithin is the distance from a point to a closed outline, or 0 if the point is outside.
func depthWithin(outline []face.Point, p face.Point) float64 {
	inside := false
	nearest := math.Inf(1) // squared
	for i, b := range outline[1:] {
		a := outline[i]
		dx, dy := b.X-a.X, b.Y-a.Y
		px, py := p.X-a.X, p.Y-a.Y
		if (a.Y > p.Y) != (b.Y > p.Y) && px < py/dy*dx {
			inside = !inside
		}
		along := min(max((px*dx+py*dy)/(dx*dx+dy*dy+1e-12), 0), 1)
		ox, oy := px-along*dx, py-along*dy
		nearest = min(nearest, ox*ox+oy*oy)
	}
	if !inside {
		return 0
	}
	return math.Sqrt(nearest)
}
