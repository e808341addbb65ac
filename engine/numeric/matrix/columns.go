package matrix

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/sys/parallel"
)

const stripWidth = 1024

// inStrips shares the columns out among the cores. work is told the first column of its strip.
// Sums down a column are thus taken in one order, however many cores there are.
func (m Matrix) inStrips(ctx context.Context, work func(first int, strip Matrix)) error {
	return parallel.For(ctx, (m.Cols+stripWidth-1)/stripWidth, func(n int) error {
		first := n * stripWidth
		work(first, m.View(0, first, m.Rows, min(stripWidth, m.Cols-first)))
		return nil
	})
}

// Centre subtracts the mean of the given rows from every row.
func (m Matrix) Centre(ctx context.Context, rows []int) error {
	return m.inStrips(ctx, func(_ int, strip Matrix) {
		mean := make([]float32, strip.Cols)
		for _, i := range rows {
			f32.AddScaled(mean, 1/float32(len(rows)), strip.Row(i))
		}
		for i := range strip.Rows {
			f32.Sub(strip.Row(i), strip.Row(i), mean)
		}
	})
}

// MulBy returns m·b, computed on every core.
func (m Matrix) MulBy(ctx context.Context, b Matrix) (Matrix, error) {
	dst := New(m.Rows, b.Cols)
	return dst, b.inStrips(ctx, func(first int, strip Matrix) {
		packed := New(panelDepth, panelWidth)
		for k := 0; k < strip.Rows && ctx.Err() == nil; k += panelDepth {
			for j := 0; j < strip.Cols; j += panelWidth {
				panel := packed.View(0, 0, min(panelDepth, strip.Rows-k), min(panelWidth, strip.Cols-j))
				for i := range panel.Rows {
					copy(panel.PaddedRow(i), strip.PaddedRow(k + i)[j:])
				}
				MulAdd(dst.View(0, first+j, m.Rows, panel.Cols), m.View(0, k, m.Rows, panel.Rows), panel)
			}
		}
	})
}
