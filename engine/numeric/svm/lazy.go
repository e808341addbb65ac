package svm

import (
	"context"

	"github.com/tphakala/simd/f32"
)

// Lazy trains on rows that are centred already, and asks for the inner products of only those that the
// descent comes to move. Its zero value is ready. Each goroutine needs its own.
type Lazy struct{ gram Gram }

// Products are the inner products of rows whose labelled ones sum to zero.
type Products struct {
	Diagonal []float32
	Row      func(dst []float32, i int) // is only asked for labelled rows
	Scale    float32                    // multiplies both
}

// Solve is Gram.Solve from a cold start.
func (l *Lazy) Solve(ctx context.Context, products Products, y []int8, c float32) (*Solution, error) {
	g := &l.gram
	if g.n != len(y) {
		g.Reset(len(y))
	}
	f32.Affine(g.diagonal[:g.n], products.Diagonal, products.Scale, 1)
	isReady := make([]bool, g.n)
	g.prepare = func(i int) {
		if !isReady[i] {
			row := g.k.Row(i)[:g.n]
			products.Row(row, i)
			f32.Affine(row, row, products.Scale, 1)
			isReady[i] = true
		}
	}
	return g.newCentredDescent(y, c).finish(ctx)
}
