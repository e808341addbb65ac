package svm

import (
	"context"

	"github.com/tphakala/simd/f32"
)

// A step of descent scans every row, though in the end only a few still move. In a large problem
// those few are copied out and solved by themselves.
const (
	leastShrunk = 2000 // rows, below which that saves nothing
	shrinkage   = 8    // how many times fewer they must be
)

// violationOf is positive when a β should move, and negative by how firmly it rests at its bound.
// The shortfall is 1 − y·score.
func violationOf(shortfall, beta, bound float32) float32 {
	switch beta {
	case 0:
		return shortfall
	case bound:
		return -shortfall
	}
	return max(shortfall, -shortfall)
}

// centreAmong makes g the Gram of some rows of a larger matrix, less a mean: xᵢ·xⱼ − xᵢ·μ − xⱼ·μ + μ·μ.
func (g *Gram) centreAmong(products func(i int) []float32, rows []int, means []float32, square float32) {
	g.Reset(len(rows))
	for a, i := range rows {
		from := products(i)
		centred := g.Products().Row(a)
		for b, j := range rows {
			centred[b] = from[j]
		}
		f32.Sub(centred, centred, means)
		f32.AddScalar(centred, centred, square-means[a])
	}
	g.Finish(1)
}

// settle returns the best β for centred rows that start from the given ones, with these scores.
func (g *Gram) settle(ctx context.Context, y []int8, c float32, beta, scores []float32) []float32 {
	d := g.newCentredDescent(y, c)
	d.start(beta, scores)
	for round := 0; round < 100 && ctx.Err() == nil; round++ {
		if d.run(g.n, tolerance(c)/2) {
			break
		}
	}
	return d.beta[:g.n]
}

// restless returns the rows that may yet move.
func (d *descent) restless() (rows []int) {
	violations := make([]float32, d.n)
	for i, label := range d.y {
		y := float32(label)
		violations[i] = violationOf(y*(d.residual[i]-d.residual[d.n]), d.beta[i], y*d.c)
	}
	margin := f32.Max(violations) / 2
	for i, label := range d.y {
		if label != 0 && violations[i] >= -margin {
			rows = append(rows, i)
		}
	}
	return rows
}

// solveAmong moves the given rows to their best β with all others fixed.
func (d *descent) solveAmong(ctx context.Context, rows []int, few *Gram) {
	y := make([]int8, len(rows))
	beta := make([]float32, len(rows))
	scores := make([]float32, len(rows))
	means := make([]float32, len(rows))
	for a, i := range rows {
		y[a] = d.y[i]
		beta[a] = d.beta[i]
		scores[a] = float32(d.y[i]) - d.residual[i] + d.residual[d.n]
		means[a] = d.mean[i]
	}
	products := func(i int) []float32 {
		row, _, _ := d.point(i)
		return row
	}
	few.centreAmong(products, rows, means, d.square-1) // these products have the bias feature already
	var moved, pulled float32
	for a, settled := range few.settle(ctx, y, d.c, beta, scores) {
		change := settled - beta[a]
		if change != 0 {
			f32.AddScaled(d.residual, -change, d.k.PaddedRow(rows[a]))
			d.set(rows[a], settled)
			moved += change
			pulled += change * means[a]
		}
	}
	f32.AddScaled(d.residual, moved, d.mean)
	d.movePivot(moved*d.square - pulled)
}

// runShrinking is run, with short cuts through the rows that still move.
func (d *descent) runShrinking(ctx context.Context, steps int) bool {
	if d.n < leastShrunk {
		return d.run(steps, tolerance(d.c))
	}
	few := new(Gram)
	stretch := d.n / 32
	for taken := 0; taken < steps; taken += stretch {
		if d.run(stretch, tolerance(d.c)) {
			return true
		}
		rows := d.restless()
		if len(rows) <= d.n/shrinkage {
			d.solveAmong(ctx, rows, few)
		}
	}
	return false
}
