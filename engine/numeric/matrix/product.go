package matrix

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/sys/parallel"
)

// Block sizes: a packed panel of depth x width floats stays in the second-level cache.
const (
	panelDepth = 384
	panelWidth = 64
	stripRows  = 96
)

// TileRows is how many rows of a product are found at once; fewer take as long.
const TileRows = 6

// Mul sets dst to a·b. The rows of dst and b must be padded; dst's padding is written too.
func Mul(dst, a, b Matrix) { checkedProduct(dst, a, b, false) }

// MulAdd adds a·b to dst, on the terms of Mul.
func MulAdd(dst, a, b Matrix) { checkedProduct(dst, a, b, true) }

func checkedProduct(dst, a, b Matrix, add bool) {
	if a.Rows == 0 || a.Cols == 0 || b.Cols == 0 {
		return
	}
	checkCorners(dst, a, b)
	product(dst, a, b, add)
}

// checkCorners panics unless a product stays inside its matrices, since the assembly checks no bounds.
func checkCorners(dst, a, b Matrix) {
	last := Padded(b.Cols) - 1
	_ = a.Data[(a.Rows-1)*a.Stride+a.Cols-1]
	_ = b.Data[(a.Cols-1)*b.Stride+last]
	_ = dst.Data[(a.Rows-1)*dst.Stride+last]
}

func portableProduct(dst, a, b Matrix, add bool) {
	dst.Cols = b.Cols
	for i := range a.Rows {
		out := dst.PaddedRow(i)
		if !add {
			clear(out)
		}
		for k, v := range a.Row(i) {
			f32.AddScaled(out, v, b.PaddedRow(k))
		}
	}
}

// Packer is the scratch space for products with a transposed factor.
type Packer struct{ panels [4]Matrix }

// AddCross adds a·diag(weights)·bᵀ to dst. Nil weights are ones.
func (p *Packer) AddCross(dst, a, b Matrix, weights []float32) {
	p.inPanels(dst, a, b, weights, MulAdd)
}

// inPanels cuts a·diag(weights)·bᵀ into plain products that fit the cache.
func (p *Packer) inPanels(dst, a, b Matrix, weights []float32, mulAdd func(dst, strip, panel Matrix)) {
	const group = len(p.panels) * panelWidth
	for j := 0; j < b.Rows; j += group {
		width := min(group, b.Rows-j)
		for k := 0; k < a.Cols; k += panelDepth {
			depth := min(panelDepth, a.Cols-k)
			var w []float32
			if weights != nil {
				w = weights[k : k+depth]
			}
			panels := p.pack(b.View(j, k, width, depth), w)
			for i := 0; i < a.Rows; i += stripRows {
				strip := a.View(i, k, min(stripRows, a.Rows-i), depth)
				for n, panel := range panels {
					mulAdd(dst.View(i, j+n*panelWidth, strip.Rows, panel.Cols), strip, panel)
				}
			}
		}
	}
}

func (p *Packer) pack(block Matrix, weights []float32) []Matrix {
	n := 0
	for j := 0; j < block.Rows; j, n = j+panelWidth, n+1 {
		width := min(panelWidth, block.Rows-j)
		if p.panels[n].Rows != block.Cols || p.panels[n].Cols != width {
			p.panels[n].Reshape(block.Cols, width)
		}
		Transpose(p.panels[n], block.View(j, 0, width, block.Cols), weights)
	}
	return p.panels[:n]
}

// Mirror copies the lower triangle of a square matrix to the upper.
func Mirror(m Matrix) {
	for j := 0; j < m.Rows; j += Lanes {
		end := min(j+Lanes, m.Rows)
		for a := j; a < end; a++ {
			for b := j; b < a; b++ {
				m.Data[b*m.Stride+a] = m.Data[a*m.Stride+b]
			}
		}
		if end < m.Rows {
			Transpose(m.View(j, end, end-j, m.Rows-end), m.View(end, j, m.Rows-end, end-j), nil)
		}
	}
}

// Gram fills dst, which holds zeros, with x·diag(weights)·xᵀ on every core.
func Gram(ctx context.Context, dst, x Matrix, weights []float32, progress parallel.Progress) error {
	err := inBlocks(ctx, dst, x, x, addCrossWith(weights), true, progress)
	if err == nil {
		Mirror(dst.View(0, 0, x.Rows, x.Rows))
	}
	return err
}

// Cross returns a·bᵀ, computed on every core.
func Cross(ctx context.Context, a, b Matrix) (Matrix, error) {
	dst := New(a.Rows, b.Rows)
	return dst, inBlocks(ctx, dst, a, b, addCrossWith(nil), false, parallel.Silent)
}

// crossAdder adds a·bᵀ, or the like, to dst.
type crossAdder func(p *Packer, dst, a, b Matrix)

func addCrossWith(weights []float32) crossAdder {
	return func(p *Packer, dst, a, b Matrix) { p.AddCross(dst, a, b, weights) }
}

// inBlocks cuts the product into pieces small enough for Cancel to be prompt.
func inBlocks(
	ctx context.Context, dst, a, b Matrix, add crossAdder, lowerOnly bool, progress parallel.Progress,
) error {
	const height = 8 * stripRows
	width := panelWidth * min(4, 1+b.Rows/1024) // wide blocks read memory less, but waste more at the diagonal
	type corner struct{ i, j int }
	var corners []corner
	for j := 0; j < b.Rows; j += width {
		first := 0
		if lowerOnly {
			first = j
		}
		for i := first; i < a.Rows; i += height {
			corners = append(corners, corner{i, j})
		}
	}
	tick := progress.Counter("Comparing faces", len(corners))
	return parallel.With(ctx, len(corners), func() *Packer { return new(Packer) }, func(p *Packer, n int) error {
		i, j := corners[n].i, corners[n].j
		rows, cols := min(height, a.Rows-i), min(width, b.Rows-j)
		add(p, dst.View(i, j, rows, cols), a.View(i, 0, rows, a.Cols), b.View(j, 0, cols, b.Cols))
		tick()
		return nil
	})
}
