package matrix

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"
)

func TestFoldKeepsTheSumOfFourWaves(t *testing.T) {
	const count, x, y = 11, 0.7, 2.1 // the phases are those of some place
	random := rand.New(rand.NewPCG(1, 1))
	bins := randomMatrix(random, 8, count)
	across := randomMatrix(random, 4, count)
	down := Gains{0.3 - 0.8i, -1.1 + 0.4i}
	corners := [4][]float32{bins.Data, bins.Data[2*bins.Stride:], bins.Data[4*bins.Stride:], bins.Data[6*bins.Stride:]}
	at := func(m Matrix, pair, k int) complex128 {
		return complex128(complex(m.Row(2 * pair)[k], m.Row(2*pair + 1)[k]))
	}
	onEveryPath(t, func(t *testing.T) {
		dst := New(4, 2*count)
		Fold(dst, &corners, bins.Stride, across, down)
		for k := range count {
			var got, want complex128
			for j, gain := range []complex64{down.Above, down.Below} {
				row := at(bins, 2*j, k)*at(across, 0, k)*cmplx.Rect(1, x) +
					cmplx.Conj(at(bins, 2*j+1, k))*at(across, 1, k)*cmplx.Rect(1, -x)
				want += row * complex128(gain) * cmplx.Rect(1, y*float64(1-2*j))
			}
			for j, vertical := range []float64{math.Sin(y), math.Cos(y)} {
				got += at(dst, j, 2*k) * complex(vertical*math.Sin(x), 0)
				got += at(dst, j, 2*k+1) * complex(vertical*math.Cos(x), 0)
			}
			if cmplx.Abs(got-want) > 1e-4 {
				t.Fatalf("distance %d: %v, want %v", k, got, want)
			}
		}
	})
}
