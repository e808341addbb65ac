package svm

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
)

// block is the scratch space for solving some rows of a primal together.
type block struct {
	gram  Gram
	known knownProducts
}

// WorkerBytes is about the most memory that Solve takes for each core that it uses.
func WorkerBytes(x *matrix.Compact) int {
	rows := min(x.Rows, largestBlock)
	return 2*rows*x.Cols + 3*4*rows*rows // the rounded rows; their products, a larger copy, and the block's own
}

// solve moves the given rows to their best β with all others fixed.
func (b *block) solve(ctx context.Context, p *primal, rows []int) error {
	places, err := b.known.include(ctx, p.Features, rows)
	if err != nil {
		return err
	}
	// The known products are about the mean of all the rows, from which μ lies this far.
	shift := make([]float32, p.X.Cols)
	f32.Sub(shift, p.mean, p.X.Mean)
	weighted := make([]float32, p.X.Cols)
	f32.Mul(weighted, shift, p.S)
	atCentre := f32.DotProduct(weighted, p.X.Mean)
	y := make([]int8, len(rows))
	beta := make([]float32, len(rows))
	scores := make([]float32, len(rows))
	means := make([]float32, len(rows))
	for a, i := range rows {
		y[a] = p.y[i]
		beta[a] = p.beta[i]
		scores[a] = p.X.Dot(p.w, i) - p.atMean + p.bias
		means[a] = p.X.Dot(weighted, i) - atCentre
	}
	b.gram.centreAmong(b.known.products.Row, places, means, f32.DotProduct(weighted, shift))
	for a, settled := range b.gram.settle(ctx, y, p.c, beta, scores) {
		change := settled - beta[a]
		if change != 0 {
			p.X.AddWeighted(p.w, change, p.S, p.pull, rows[a])
			p.beta[rows[a]] = settled
			p.bias += change
		}
	}
	p.atMean = f32.DotProduct(p.w, p.mean)
	return nil
}
