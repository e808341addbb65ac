package matrix

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/sys/parallel"
)

const stripWidth = 1024

// InStrips shares the columns out among the cores. work is told the first column of its strip.
// Sums down a column are thus taken in one order, however many cores there are.
func (m Matrix) InStrips(ctx context.Context, work func(first int, strip Matrix)) error {
	return parallel.For(ctx, (m.Cols+stripWidth-1)/stripWidth, func(n int) error {
		first := n * stripWidth
		work(first, m.View(0, first, m.Rows, min(stripWidth, m.Cols-first)))
		return nil
	})
}

// Centre subtracts the mean of the given rows from every row, and returns that mean.
func (m Matrix) Centre(ctx context.Context, rows []int) ([]float32, error) {
	mean := make([]float32, m.Cols)
	return mean, m.InStrips(ctx, func(first int, strip Matrix) {
		part := mean[first:][:strip.Cols]
		for _, i := range rows {
			f32.AddScaled(part, 1/float32(len(rows)), strip.Row(i))
		}
		for i := range strip.Rows {
			f32.Sub(strip.Row(i), strip.Row(i), part)
		}
	})
}
