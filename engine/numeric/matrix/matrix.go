package matrix

import "gaborscope/engine/sys/memory"

// Lanes is the multiple to which rows are padded, so that no kernel needs a tail loop.
const Lanes = 16

// Padded rounds n up to a multiple of Lanes.
func Padded(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// Matrix is row-major. One made by New has rows padded with zeros.
type Matrix struct {
	Rows, Cols, Stride int
	Data               []float32
}

// New returns a padded matrix of zeros.
func New(rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: Padded(cols), Data: memory.Make[float32](rows * Padded(cols))}
}

// Over views values as an unpadded matrix, fit only to be the left factor of a product.
func Over(values []float32, rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: cols, Data: values}
}

// Row returns row i without its padding.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// PaddedRow returns row i with its padding.
func (m Matrix) PaddedRow(i int) []float32 { return m.Data[i*m.Stride:][:Padded(m.Cols)] }

// View returns the block of the given size whose first element is (row, col), sharing storage.
func (m Matrix) View(row, col, rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: m.Stride, Data: m.Data[row*m.Stride+col:]}
}

// Reshape makes m a padded matrix of zeros, reusing its storage where that is large enough.
func (m *Matrix) Reshape(rows, cols int) {
	clear(m.Data[:min(rows*Padded(cols), cap(m.Data))])
	m.Resize(rows, cols)
}

// Resize is Reshape for a matrix that is about to be filled. Old values may remain, also in its padding.
func (m *Matrix) Resize(rows, cols int) {
	size := rows * Padded(cols)
	if cap(m.Data) < size {
		m.Data = memory.Make[float32](size + size/4) // the next is often a little larger, and fresh memory is slow
	}
	*m = Matrix{Rows: rows, Cols: cols, Stride: Padded(cols), Data: m.Data[:size]}
}

// Pick returns a copy of the given rows.
func (m Matrix) Pick(rows []int) Matrix {
	picked := New(len(rows), m.Cols)
	m.PickInto(&picked, rows)
	return picked
}

// PickInto resizes dst, and copies the given rows into it.
func (m Matrix) PickInto(dst *Matrix, rows []int) {
	dst.Resize(len(rows), m.Cols)
	for i, row := range rows {
		copy(dst.Row(i), m.Row(row))
	}
}

// Transposed returns a padded copy of mᵀ.
func (m Matrix) Transposed() Matrix {
	t := New(m.Cols, m.Rows)
	Transpose(t, m, nil)
	return t
}

// Transpose sets dst to (src · diag(weights))ᵀ. Nil weights are ones.
func Transpose(dst, src Matrix, weights []float32) {
	rows, cols := transposeBlocks(dst, src, weights)
	for i := range src.Rows {
		from, row := 0, src.Row(i)
		if i < rows {
			from = cols
		}
		for j := from; j < len(row); j++ {
			v := row[j]
			if weights != nil {
				v *= weights[j]
			}
			dst.Data[j*dst.Stride+i] = v
		}
	}
}
