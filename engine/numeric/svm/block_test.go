package svm

import (
	"math"
	"testing"

	"gaborscope/engine/sys/lists"
)

func TestABlockThatGrowsHoldsTheProductsOfItsRows(t *testing.T) {
	f, y := overlapping(7, 300, 45)
	machine := newPrimal(Problem{Rows: f.features(t), Y: y, C: 1}, tolerance(1))
	if err := begin(t.Context(), []*primal{machine}); err != nil {
		t.Fatal(err)
	}
	centred := func(i, k int) float64 { return float64(f.X.Row(i)[k] - machine.X.Origin[k] - machine.mean[k]) }
	var b block
	for _, step := range []struct{ first, end, held int }{
		{0, 100, 100}, {5, 117, 117}, {10, 150, 150}, {20, 150, 150}, {200, 300, 100},
	} {
		if err := b.take(t.Context(), machine, lists.UpTo(step.end)[step.first:]); err != nil {
			t.Fatal(err)
		}
		if len(b.rows) != step.held {
			t.Fatalf("%v: the block holds %d rows", step, len(b.rows))
		}
		for a, i := range b.rows {
			for c, j := range b.rows {
				want := 1.0
				for k, s := range f.S {
					want += centred(i, k) * float64(s) * centred(j, k)
				}
				if got := b.gram.k.Row(a)[c]; math.Abs(float64(got)-want) > 1e-4 {
					t.Fatalf("%v: rows %d and %d have the product %g, want %g", step, i, j, got, want)
				}
			}
		}
	}
}
