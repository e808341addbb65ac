package copies

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

// A sketch is a tiny thumbnail.
const (
	sketchSide = 16
	sketchSize = sketchSide * sketchSide
)

// sketchPattern returns a function of the place in a sketch, where x and y run from -1 to 1.
func sketchPattern(at func(x, y float64) float64) []float32 {
	place := func(i int) float64 { return float64(2*i+1)/sketchSide - 1 }
	pattern := make([]float32, sketchSize)
	for i := range pattern {
		pattern[i] = float32(at(place(i%sketchSide), place(i/sketchSide)))
	}
	return pattern
}

var (
	sketchX = sketchPattern(func(x, _ float64) float64 { return x })
	sketchY = sketchPattern(func(_, y float64) float64 { return y })
	fading  = sketchPattern(func(x, y float64) float64 { return fade(x) * fade(y) })
)

// fade is 1 in the middle and 0 on the outermost pixels.
func fade(place float64) float64 {
	const outermost, ramp = 1 - 1.0/sketchSide, 0.4
	return min((outermost-math.Abs(place))/ramp, 1)
}

// scaleForFading gives a sketch the length at which, once faded, it has a length of 1.
func scaleForFading(sketch, scratch []float32) {
	f32.Mul(scratch, sketch, fading)
	f32.Scale(sketch, sketch, unitScale(scratch))
}

func sketchAll(ctx context.Context, size image.Point, pictures [][]uint8) (matrix.Matrix, error) {
	sketches := matrix.New(len(pictures), sketchSize)
	newSketcher := func() *shrinker { return newShrinker(size, sketchSide, 0.7, 1.5) }
	return sketches, parallel.With(ctx, len(pictures), newSketcher, func(s *shrinker, i int) error {
		s.thumbnail(sketches.Row(i), pictures[i])
		scaleForFading(sketches.Row(i), s.slow)
		return nil
	})
}

const roughSide = 2 * sketchSide

// enlarging returns the weights that double a sketch's side by its cosine series. Straight lines between
// so few pixels would blur it enough to hide a copy.
func enlarging() matrix.Matrix {
	weights := matrix.New(roughSide, sketchSide)
	series := cosines(sketchSide)
	f32.Scale(series.Data, series.Data, 2.0/sketchSide)
	f32.Scale(series.Row(0), series.Row(0), 0.5)
	matrix.Mul(weights, cosines(roughSide).Transposed(), series)
	return weights
}

// cosines returns the lowest waves of the cosine transform, a row each.
func cosines(length int) matrix.Matrix {
	m := matrix.New(sketchSide, length)
	for k := range sketchSide {
		for i := range length {
			m.Row(k)[i] = float32(math.Cos(math.Pi * float64(k) * (float64(i) + 0.5) / float64(length)))
		}
	}
	return m
}

// tangents are an orthonormal basis of a sketch and of what a slight shift, stretch or turn adds to it.
// The length of another sketch's projection on it is their correlation at the best such move
// (the tangent distance of Simard and others, 1993).
type tangents [6][sketchSize]float32

func (l *tangents) set(sketch []float32, mirrored bool) {
	*l = tangents{}
	own, byX, byY, wider, taller, turned := l[0][:], l[1][:], l[2][:], l[3][:], l[4][:], l[5][:]
	f32.Mul(own, sketch, fading)
	if mirrored {
		for row := range slices.Chunk(own, sketchSide) {
			slices.Reverse(row)
		}
	}
	f32.Sub(byX[1:], own[2:], own[:sketchSize-2])
	f32.Sub(byY[sketchSide:], own[2*sketchSide:], own[:sketchSize-2*sketchSide])
	f32.Mul(turned, byX, sketchY)
	f32.Mul(wider, byY, sketchX)
	f32.Sub(turned, turned, wider)
	f32.Mul(wider, byX, sketchX)
	f32.Mul(taller, byY, sketchY)
	for i := range l {
		for k := range i {
			f32.AddScaled(l[i][:], -f32.DotProduct(l[i][:], l[k][:]), l[k][:])
		}
		makeUnit(l[i][:])
	}
}
