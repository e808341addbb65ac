package mesh

import (
	"sync"

	"gonum.org/v1/gonum/spatial/r3"
)

// ShapeLength is the number of values in a face's shape.
const ShapeLength = 3 * SurfacePoints

var everyPoint = sync.OnceValue(func() []StablePoint {
	points := make([]StablePoint, SurfacePoints)
	for i := range points {
		points[i] = StablePoint{Index: i, Weight: 1.0 / SurfacePoints}
	}
	return points
})

// Shape fills dst with x, y and z of each point of the surface, in centimetres from the canonical face's own.
// A 3-D Procrustes fit first takes out the head's place, turn and size.
func (f *Face) Shape(dst []float32) {
	fit := fitPoints(&f.Points, everyPoint())
	for i, canonical := range Canonical().Points {
		fitted := r3.Scale(1/fit.scale, fit.turn.MulVecTrans(r3.Sub(f.Points[i].vector(), fit.shift)))
		offset := r3.Sub(fitted, canonical.vector())
		copy(dst[3*i:], []float32{float32(offset.X), float32(offset.Y), float32(offset.Z)})
	}
}
