package matrix

import "github.com/tphakala/simd/f32"

// SumWaves is Mul where the rows of waves are sin 0, cos 0, sin θ, cos θ, sin 2θ ... over one period.
// Columns x and n−x differ only in the sign of their sines, so they can be found together.
// The rows of dst need room for one more column, and their padding may be left as it was.
func SumWaves(dst, terms, waves Matrix) {
	checkCorners(dst, terms, waves)
	_ = dst.Data[(terms.Rows-1)*dst.Stride+waves.Cols]
	sumWaves(dst, terms, waves)
}

func portableSumWaves(dst, terms, waves Matrix) {
	depth := terms.Cols - 1 // sin 0 is zero everywhere
	Mul(dst, terms.View(0, 1, terms.Rows, depth), waves.View(1, 0, depth, waves.Cols))
}

// SeriesPower sums a complex Fourier series down each column, and sets dst to its squared
// magnitude, or with root to its magnitude.
//
// Row y of waves holds sin 0, cos 0, sin θ, cos θ, sin 2θ ... for θ = 2πy/n, and y runs from 0 to n,
// as do the rows of dst. For each wave, terms has a row of real parts and then one of imaginary parts.
// Rows y and n−y differ only in the sign of their sines, so they are found together.
func SeriesPower(dst, waves, terms Matrix, root bool) {
	n, last := dst.Rows-1, Padded(dst.Cols)-1
	// The assembly checks no bounds, so the far corners are checked here.
	_ = dst.Data[n*dst.Stride+last]
	_ = waves.Data[n*waves.Stride+terms.Rows/2-1]
	_ = terms.Data[(terms.Rows-1)*terms.Stride+last]
	seriesPower(dst, waves, terms, root)
}

func portableSeriesPower(dst, waves, terms Matrix, root bool) {
	n, sums := dst.Rows-1, New(6, dst.Cols)
	for y := range n/2 + 1 {
		clear(sums.Data)
		for i := range terms.Rows {
			f32.AddScaled(sums.PaddedRow(i%4), waves.Data[y*waves.Stride+i/2], terms.PaddedRow(i))
		}
		re, im := sums.Row(4), sums.Row(5)
		for side, combine := range [2]func(dst, a, b []float32){f32.Add, f32.Sub} {
			combine(re, sums.Row(2), sums.Row(0))
			combine(im, sums.Row(3), sums.Row(1))
			out := dst.Row([2]int{y, n - y}[side])
			f32.AbsSqComplex(out, re, im)
			if root {
				f32.Sqrt(out, out)
			}
		}
	}
}
