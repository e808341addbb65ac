package copies

import (
	"image"
	"math"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/raster"
)

// smoothing returns the weights that turn from samples into to, by a Gaussian of sigma new samples.
func smoothing(to, from int, sigma float64) matrix.Matrix {
	const leastSigma = 0.6 // old samples; less would turn enlarged pixels into blocks
	weights := matrix.New(to, from)
	step := float64(from) / float64(to)
	sigma = max(sigma*step, leastSigma)
	for i := range to {
		row := weights.Row(i)
		for k := range row {
			distance := (float64(k) + 0.5 - (float64(i)+0.5)*step) / sigma
			if math.Abs(distance) < 4 {
				row[k] = float32(math.Exp(-distance * distance / 2))
			}
		}
		f32.Scale(row, row, 1/f32.Sum(row))
	}
	return weights
}

// separable is a linear filter that acts along rows and then down columns. Each goroutine needs its own.
type separable struct{ down, across, halfway matrix.Matrix }

func newSeparable(down, across matrix.Matrix) separable {
	return separable{down: down, across: across.Transposed(), halfway: matrix.New(down.Cols, across.Rows)}
}

// apply fills dst, whose rows must be a multiple of matrix.Lanes long.
func (s separable) apply(dst, src []float32) {
	matrix.Mul(s.halfway, matrix.Over(src, s.down.Cols, s.across.Rows), s.across)
	matrix.Mul(matrix.Over(dst, s.down.Rows, s.across.Cols), s.down, s.halfway)
}

// shrinker makes square thumbnails without their slow changes of brightness, which all faces share.
type shrinker struct {
	shrink, blur separable
	pixels, slow []float32
}

// newShrinker keeps the detail between two Gaussians, whose sigmas are in the thumbnail's pixels.
func newShrinker(size image.Point, side int, fine, coarse float64) *shrinker {
	blur := smoothing(side, side, coarse)
	return &shrinker{
		shrink: newSeparable(smoothing(side, size.Y, fine), smoothing(side, size.X, fine)),
		blur:   newSeparable(blur, blur),
		pixels: make([]float32, size.X*size.Y),
		slow:   make([]float32, side*side),
	}
}

func (s *shrinker) thumbnail(dst []float32, pix []uint8) {
	raster.StandardiseBytes(s.pixels, pix)
	s.shrink.apply(dst, s.pixels)
	s.blur.apply(s.slow, dst)
	f32.Sub(dst, dst, s.slow)
}

// makeUnit scales values to a length of 1, unless they are all but zero.
func makeUnit(values []float32) { f32.Scale(values, values, unitScale(values)) }

func unitScale(values []float32) float32 {
	length := math.Sqrt(float64(f32.SumOfSquares(values)))
	return float32(1 / max(length, 1e-6))
}
