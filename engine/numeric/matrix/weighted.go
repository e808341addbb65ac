package matrix

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/sys/parallel"
)

// Weighted is the rows of a Compact, less a mean and times √weights, so that their products are xᵀ·diag(weights)·y.
type Weighted struct {
	x              *Compact
	roots, offsets []float32
}

// Weighted returns a view of c.
func (c *Compact) Weighted(mean, weights []float32) Weighted {
	w := Weighted{x: c, roots: make([]float32, c.Cols), offsets: make([]float32, c.Cols)}
	f32.Sqrt(w.roots, weights)
	f32.Mul(w.offsets, w.roots, mean)
	f32.Neg(w.offsets, w.offsets)
	return w
}

// read fills dst with row i, from a column on.
func (w Weighted) read(dst []float32, i, first int) {
	end := first + len(dst)
	clear(dst)
	addWeighted(dst, w.x.steps[i], 1, w.roots[first:end], w.offsets[first:end], w.x.row(i)[first:end])
}

// AddTo appends some of the rows to r.
func (w Weighted) AddTo(ctx context.Context, r *Rounded, rows []int) error {
	source := func(dst []float32, place int) { w.read(dst, rows[place], 0) }
	return r.add(ctx, len(rows), w.x.Cols, func() RowSource { return source })
}

// Gram fills dst, which holds zeros, with the inner products of all the rows as they would be Rounded, on every core.
// It rounds a slab of columns at a time into the scratch space, so as not to hold a second copy of many rows.
func (w Weighted) Gram(ctx context.Context, dst Matrix, scratch *Rounded, progress parallel.Progress) error {
	const slabNumbers, leastWidth = 16 << 20, 4096
	return w.gramInSlabs(ctx, dst, scratch, max(Padded(slabNumbers/w.x.Rows), leastWidth), progress)
}

func (w Weighted) gramInSlabs(
	ctx context.Context, dst Matrix, slab *Rounded, width int, progress parallel.Progress,
) error {
	cols := w.x.Cols
	slab.steps = make([]float32, w.x.Rows)
	for first := 0; first < cols; first += width {
		end := min(first+width, cols)
		if err := w.roundColumns(ctx, slab, first, end); err != nil {
			return err
		}
		part := progress.Part(float64(first)/float64(cols), float64(end)/float64(cols))
		if err := inBlocks(ctx, dst, slab.pairs, slab.pairs, addWholeCross, true, part); err != nil {
			return err
		}
	}
	slab.finishGram(dst)
	return nil
}

// roundColumns fills a slab. The first finds the steps of the whole rows, so that the slabs' whole products add up.
func (w Weighted) roundColumns(ctx context.Context, slab *Rounded, first, end int) error {
	slab.pairs.Resize(w.x.Rows, (end-first+1)/2)
	newRow := func() []float32 { return make([]float32, w.x.Cols) }
	return parallel.With(ctx, w.x.Rows, newRow, func(row []float32, i int) error {
		if first == 0 {
			w.read(row, i, 0)
			slab.steps[i] = stepFor(row)
		} else {
			w.read(row[first:end], i, first)
		}
		slab.set(i, row[first:end])
		return nil
	})
}
