package svm

import (
	"context"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// block is the scratch space for solving some rows of a primal together.
type block struct {
	rows     []int // whose products gram holds
	gram     Gram
	weighted matrix.Rounded
}

// WorkerBytes is about the most memory that Solve takes for each core that it uses.
func WorkerBytes(x *matrix.Compact) int {
	rows := min(x.Rows, largestBlock)
	return 2*rows*x.Cols + 8*rows*rows // the rounded rows, and their products while they are extended
}

// forget readies the block for another machine.
func (b *block) forget() {
	b.rows = nil
	b.weighted.Clear()
}

// take finds the products of the wanted rows. A machine's next block mostly repeats its last, so that is extended.
func (b *block) take(ctx context.Context, p *primal, wanted []int) error {
	isHeld := make([]bool, len(p.y))
	for _, i := range b.rows {
		isHeld[i] = true
	}
	added := slices.DeleteFunc(slices.Clone(wanted), func(i int) bool { return isHeld[i] })
	size := len(b.rows) + len(added)
	if size > min(largestBlock, 2*len(wanted)) || 2*size*len(added) > len(wanted)*len(wanted) {
		b.forget()
		added = wanted
	}
	if len(added) == 0 && len(b.rows) > 0 {
		return nil
	}
	b.rows = append(b.rows, added...)
	if err := p.X.Weighted(p.mean, p.S).AddTo(ctx, &b.weighted, added); err != nil {
		return err
	}
	if len(b.rows) > len(added) {
		return b.gram.extend(ctx, b.weighted)
	}
	return b.gram.fill(ctx, b.weighted)
}

func (g *Gram) fill(ctx context.Context, rows matrix.Rounded) error {
	g.Reset(rows.Len())
	err := rows.Gram(ctx, g.Products(), parallel.Silent)
	g.Finish(1)
	return err
}

// extend is fill for rows of which g has all but the last few.
func (g *Gram) extend(ctx context.Context, rows matrix.Rounded) error {
	known := g.Products().Pick(lists.UpTo(g.n))
	border, err := rows.CrossWithLast(ctx, rows.Len()-known.Rows)
	if err != nil {
		return err
	}
	g.Reset(rows.Len())
	for i := range known.Rows {
		f32.AddScalar(g.k.Row(i)[:known.Cols], known.Row(i), -1) // Finish adds the bias feature again
		copy(g.k.Row(i)[known.Cols:], border.Row(i))
	}
	matrix.Transpose(g.k.View(known.Rows, 0, border.Cols, border.Rows), border, nil)
	g.Finish(1)
	return nil
}

// solve moves the wanted rows, and any that are kept from the last block, to their best β with all others fixed.
func (b *block) solve(ctx context.Context, p *primal, wanted []int) error {
	if err := b.take(ctx, p, wanted); err != nil {
		return err
	}
	rows := b.rows
	y := make([]int8, len(rows))
	beta := make([]float32, len(rows))
	scores := make([]float32, len(rows))
	for a, i := range rows {
		y[a] = p.y[i]
		beta[a] = p.beta[i]
		scores[a] = p.X.Dot(p.w, i) - p.atMean + p.bias
	}
	for a, settled := range b.gram.settle(ctx, y, p.c, beta, scores) {
		change := settled - beta[a]
		if change != 0 {
			p.X.AddWeighted(p.w, change, p.S, p.pull, rows[a])
			p.beta[rows[a]] = settled
			p.active[rows[a]] = true
			p.bias += change
		}
	}
	p.atMean = f32.DotProduct(p.w, p.mean)
	return nil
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
