package matrix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTermsMatchTheirDefinition(t *testing.T) {
	const coordinates, count = 7, 2 * PointsAtOnce
	definitions := map[Term]func(x, v float64) float64{
		AbsoluteGap: func(x, v float64) float64 { return math.Abs(x - v) },
		SquaredGap:  func(x, v float64) float64 { return (x - v) * (x - v) },
		Product:     func(x, v float64) float64 { return x * v },
	}
	onEveryPath(t, func(t *testing.T) {
		for term, definition := range definitions {
			random := rand.New(rand.NewPCG(1, uint64(term)))
			points := randomMatrix(random, coordinates, count)
			scales := randomMatrix(random, coordinates, count)
			v := randomMatrix(random, 1, coordinates).Row(0)
			sums := randomMatrix(random, 1, count).Row(0)
			want := slices.Clone(sums)
			least := Over(slices.Repeat([]float32{1000}, coordinates*Lanes), coordinates, Lanes)
			term.Accumulate(sums, least, points, scales, v)
			for k := range coordinates {
				smallest := float32(1000)
				for i, x := range points.Row(k) {
					want[i] += float32(definition(float64(x), float64(v[k])))
					scale := float32(1)
					if term == Product {
						scale = scales.Row(k)[i]
					}
					smallest = min(smallest, want[i]*scale)
				}
				got := slices.Min(least.Row(k))
				if math.Abs(float64(got-smallest)) > 1e-4 {
					t.Fatalf("term %d, row %d: the least is %g, want %g", term, k, got, smallest)
				}
			}
			for i := range sums {
				if math.Abs(float64(sums[i]-want[i])) > 1e-4 {
					t.Fatalf("term %d, point %d: the sum is %g, want %g", term, i, sums[i], want[i])
				}
			}
		}
	})
}
