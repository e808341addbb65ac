package svm

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
)

const sliceWidth = 384 // columns of the rows that are gathered at a time

// block is the scratch space for solving some rows of a primal together.
type block struct {
	gram   Gram
	slice  matrix.Matrix
	packer matrix.Packer
}

// solve moves the given rows to their best β with all others fixed.
func (b *block) solve(ctx context.Context, p *primal, rows []int) {
	y := make([]int8, len(rows))
	beta := make([]float32, len(rows))
	scores := b.compare(ctx, p, rows)
	for a, i := range rows {
		y[a] = p.y[i]
		beta[a] = p.beta[i]
	}
	clear(p.step)
	var moved float32
	for a, settled := range b.gram.settle(ctx, y, p.c, beta, scores) {
		change := settled - beta[a]
		if change != 0 {
			f32.AddScaled(p.step, change, p.X.Row(rows[a]))
			p.beta[rows[a]] = settled
			moved += change
		}
	}
	f32.AddScaled(p.step, -moved, p.mean)
	f32.MulAdd(p.w, p.step, p.S)
	p.bias += moved
	p.atMean = f32.DotProduct(p.w, p.mean)
}

// compare makes the Gram matrix of the centred rows, and returns their scores with the bias.
func (b *block) compare(ctx context.Context, p *primal, rows []int) []float32 {
	scores := make([]float32, len(rows))
	f32.AddScalar(scores, scores, p.bias)
	b.gram.Reset(len(rows))
	b.slice.Reshape(len(rows), sliceWidth)
	for from := 0; from < p.X.Cols && ctx.Err() == nil; from += sliceWidth {
		end := min(from+sliceWidth, p.X.Cols)
		slice := b.slice.View(0, 0, len(rows), end-from)
		for a, i := range rows {
			f32.Sub(slice.Row(a), p.X.Row(i)[from:end], p.mean[from:end])
			scores[a] += f32.DotProduct(slice.Row(a), p.w[from:end])
		}
		b.packer.AddLowerGram(b.gram.Products(), slice, p.S[from:])
	}
	matrix.Mirror(b.gram.Products())
	b.gram.Finish(1)
	return scores
}
