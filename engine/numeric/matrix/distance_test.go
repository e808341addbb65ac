package matrix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTermsMatchTheirDefinition(t *testing.T) {
	const v, weight = 0.25, -1.5
	definitions := map[Term]func(x float64) float64{
		AbsoluteGap: func(x float64) float64 { return math.Abs(x - v) },
		SquaredGap:  func(x float64) float64 { return (x - v) * (x - v) },
		Product:     func(x float64) float64 { return x * v },
	}
	onEveryPath(t, func(t *testing.T) {
		for term, definition := range definitions {
			m := randomMatrix(rand.New(rand.NewPCG(1, uint64(term))), 4, 3*Lanes)
			dst, sums, x, scales := m.Row(0), m.Row(1), m.Row(2), m.Row(3)
			before := slices.Clone(sums)
			least := term.Accumulate(dst, sums, x, scales, v, weight)
			for i := range x {
				want := float64(before[i]) + weight*definition(float64(x[i]))
				if math.Abs(float64(sums[i])-want) > 1e-5 || dst[i] != sums[i]*scales[i] {
					t.Fatalf("term %d, place %d: the sum is %g, want %g; scaled, %g", term, i, sums[i], want, dst[i])
				}
			}
			if least != slices.Min(dst) {
				t.Errorf("term %d: the least is %g, want %g", term, least, slices.Min(dst))
			}
		}
	})
}
