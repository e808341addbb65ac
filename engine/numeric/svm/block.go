package svm

import (
	"context"
	"slices"

	"github.com/tphakala/simd/f32"
)

// block is the scratch space for solving some rows of a primal together.
type block struct {
	gram  Gram
	known knownProducts
}

// solveAll solves the machines' blocks. Their products are found in one go, if that makes fewer.
func (b *block) solveAll(ctx context.Context, machines []*primal) {
	waiting := slices.DeleteFunc(slices.Clone(machines), func(p *primal) bool { return len(p.block) == 0 })
	if len(waiting) == 0 {
		return
	}
	var all []int
	separately := 0
	for _, p := range waiting {
		if slices.Equal(p.S, waiting[0].S) {
			all = append(all, p.block...)
			separately += len(p.block) * len(p.block)
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	if len(all) <= largestBlock && len(all)*len(all) <= 3*separately/2 {
		b.known.include(ctx, waiting[0].Features, all)
	}
	for _, p := range waiting {
		b.solve(ctx, p, p.block)
		p.block = nil
	}
}

// solve moves the given rows to their best β with all others fixed.
func (b *block) solve(ctx context.Context, p *primal, rows []int) {
	y := make([]int8, len(rows))
	beta := make([]float32, len(rows))
	scores := make([]float32, len(rows))
	means := make([]float32, len(rows))
	for a, i := range rows {
		y[a] = p.y[i]
		beta[a] = p.beta[i]
		scores[a] = f32.DotProduct(p.w, p.X.Row(i)) - p.atMean + p.bias
		means[a] = -f32.DotProduct(p.pull, p.X.Row(i))
	}
	places := b.known.include(ctx, p.Features, rows)
	b.gram.centreAmong(b.known.products.Row, places, means, -f32.DotProduct(p.pull, p.mean))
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
