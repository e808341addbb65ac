package pca

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

func TestComponentsMatchTheSVD(t *testing.T) {
	const d, wanted = 150, 12
	for _, n := range []int{40, 145, 400} { // the exact way, and the randomised with and without a Gram matrix
		random := rand.New(rand.NewPCG(1, 1))
		x := matrix.New(n, d)
		wide := mat.NewDense(n, d, nil)
		for i := range n {
			for j := range d {
				x.Row(i)[j] = float32(random.NormFloat64() / math.Sqrt(float64(1+j)))
				wide.Set(i, j, float64(x.Row(i)[j]))
			}
		}
		var svd mat.SVD
		var directions mat.Dense
		svd.Factorize(wide, mat.SVDThinV)
		svd.VTo(&directions)
		axes := matrix.New(d, d) // their places are the components' directions
		for j := range d {
			axes.Row(j)[j] = 1
		}
		places, sums, err := Project(t.Context(), axes, x, wanted, parallel.Silent)
		if err != nil || len(sums) != wanted {
			t.Fatal(len(sums), err)
		}
		for k, value := range svd.Values(nil)[:wanted] {
			agreement := 0.0
			for j, v := range places.Transposed().Row(k) {
				agreement += float64(v) * directions.At(j, k)
			}
			if math.Abs(math.Abs(agreement)-1) > 1e-3 || math.Abs(float64(sums[k])/(value*value)-1) > 1e-3 {
				t.Errorf("%d rows, component %d: cosine %g, sum %g, want %g", n, k, agreement, sums[k], value*value)
			}
		}
	}
}

// Most of the directions that the randomised way carries then lie among the others.
func TestManyRowsOfLowRankGiveTheirOwnComponents(t *testing.T) {
	const n, distinct = 400, 10
	for _, d := range []int{40, 900} {
		random := rand.New(rand.NewPCG(1, 2))
		x := matrix.New(n, d)
		wide := mat.NewDense(n, d, nil)
		for i := range n {
			for j := range d {
				x.Row(i)[j] = x.Row(i % distinct)[j]
				if i < distinct {
					x.Row(i)[j] = float32(random.NormFloat64())
				}
				wide.Set(i, j, float64(x.Row(i)[j]))
			}
		}
		var svd mat.SVD
		svd.Factorize(wide, mat.SVDNone)
		_, sums, err := Project(t.Context(), x, x, 30, parallel.Silent)
		if err != nil || len(sums) != distinct {
			t.Fatal(len(sums), err)
		}
		for k, value := range svd.Values(nil)[:distinct] {
			if math.Abs(float64(sums[k])/(value*value)-1) > 1e-3 {
				t.Errorf("%d columns, component %d: sum %g, want %g", d, k, sums[k], value*value)
			}
		}
	}
}
