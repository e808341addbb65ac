package matrix

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

func TestSlabsOfColumnsChangeNoProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	x, err := randomMatrix(random, 70, 203).Compressed(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	w := x.Weighted(x.Mean, lists.Map(x.Mean, func(float32) float32 { return random.Float32() }))
	onEveryPath(t, func(t *testing.T) {
		var whole, scratch Rounded
		want := New(x.Rows, x.Rows)
		err := w.AddTo(t.Context(), &whole, lists.UpTo(x.Rows))
		if err != nil || whole.Gram(t.Context(), want, parallel.Silent) != nil {
			t.Fatal("stopped")
		}
		for _, width := range []int{256, 96, 16} {
			got := New(x.Rows, x.Rows)
			err := w.gramInSlabs(t.Context(), got, &scratch, width, parallel.Silent)
			if err != nil || !slices.Equal(got.Data, want.Data) {
				t.Errorf("slabs of %d columns give other products, or the error %v", width, err)
			}
		}
	})
}
