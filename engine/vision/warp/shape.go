package warp

import (
	"image"
	"iter"
	"math/cmplx"

	"gaborscope/engine/data/face"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/vision/align"
)

// Shape is a face's landmarks, in the order of their scheme.
type Shape []face.Point

// As complex numbers, a turn with a change of scale is one product.
func asComplex(p face.Point) complex128 { return complex(p.X, p.Y) }
func asPoint(z complex128) face.Point   { return face.Point{X: real(z), Y: imag(z)} }
func squared(z complex128) float64      { return real(z)*real(z) + imag(z)*imag(z) }

func (s Shape) centre() complex128 {
	var sum complex128
	for _, p := range s {
		sum += asComplex(p)
	}
	return sum / complex(float64(len(s)), 0)
}

// Moved returns the shape with each point moved, as by a Placement's InCrop or InPhoto.
func (s Shape) Moved(move func(face.Point) face.Point) Shape {
	moved := make(Shape, len(s))
	for i, p := range s {
		moved[i] = move(p)
	}
	return moved
}

// Fit returns the turn, scale and shift that best carry a shape in a crop to one in a photo, by least squares.
func Fit(inCrop, inPhoto Shape) align.Placement {
	from := inCrop.centre()
	to := inPhoto.centre()
	var products complex128
	var spread float64
	for i, p := range inCrop {
		arm := asComplex(p) - from
		products += cmplx.Conj(arm) * (asComplex(inPhoto[i]) - to)
		spread += squared(arm)
	}
	across := products / complex(spread, 0)
	return align.Placement{Origin: asPoint(to - across*from), Across: asPoint(across)}
}

// procrustesRounds is more than faces need: they are so alike that the third round moves nothing visibly.
const procrustesRounds = 4

// MeanFrom returns the generalised Procrustes mean: the average of the shapes once each is turned, scaled and shifted
// onto that average. It goes through them several times, and lies about where start does, at its size.
func MeanFrom(start Shape, shapes iter.Seq[Shape]) Shape {
	mean := start
	for range procrustesRounds {
		mean = Average(func(yield func(Shape) bool) {
			for shape := range shapes {
				if !yield(shape.Moved(Fit(mean, shape).InCrop)) {
					return
				}
			}
		})
	}
	return mean
}

// Average returns the mean place of each point, with the shapes as they lie.
func Average(shapes iter.Seq[Shape]) Shape {
	var sum Shape
	var count float64
	for shape := range shapes {
		if sum == nil {
			sum = make(Shape, len(shape))
		}
		for i, p := range shape {
			sum[i].X += p.X
			sum[i].Y += p.Y
		}
		count++
	}
	return sum.Moved(func(p face.Point) face.Point { return face.Point{X: p.X / count, Y: p.Y / count} })
}

// Median returns the middle place of each point, across and down, with the shapes as they lie.
func Median(shapes []Shape) Shape {
	median := make(Shape, len(shapes[0]))
	for i := range median {
		median[i].X = lists.Median(lists.Map(shapes, func(s Shape) float64 { return s[i].X }))
		median[i].Y = lists.Median(lists.Map(shapes, func(s Shape) float64 { return s[i].Y }))
	}
	return median
}

// Between returns the shape that lies a share of the way from a to b. A share outside 0 to 1 goes beyond them.
func Between(a, b Shape, share float64) Shape {
	between := make(Shape, len(a))
	for i, p := range a {
		between[i] = face.Point{X: p.X + share*(b[i].X-p.X), Y: p.Y + share*(b[i].Y-p.Y)}
	}
	return between
}

// Corners returns the outer corners of a picture, as a shape.
func Corners(size image.Point) Shape {
	right, bottom := float64(size.X)-0.5, float64(size.Y)-0.5
	return Shape{{X: -0.5, Y: -0.5}, {X: right, Y: -0.5}, {X: right, Y: bottom}, {X: -0.5, Y: bottom}}
}

// Bounds returns the pixels of the upright box around a shape.
func (s Shape) Bounds() (area image.Rectangle) {
	for _, p := range s {
		area = area.Union(image.Rect(int(p.X), int(p.Y), int(p.X)+1, int(p.Y)+1))
	}
	return area
}
