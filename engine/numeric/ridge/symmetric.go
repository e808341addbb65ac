package ridge

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

// Long products are taken in float32, for speed, and square matrices are factorised in float64.

var errUnstable = errors.New("the regression cannot be solved accurately: use a larger penalty, or fewer controls")

func gramOf(ctx context.Context, x matrix.Matrix) (matrix.Matrix, error) {
	gram := matrix.New(x.Rows, x.Rows)
	return gram, matrix.Gram(ctx, gram, x, nil, parallel.Silent)
}

// shifted returns scale·m + shift·I for a symmetric m.
func shifted(m matrix.Matrix, scale, shift float64) blas64.Symmetric {
	n := m.Rows
	s := blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: make([]float64, n*n)}
	for i := range n {
		for j := i; j < n; j++ {
			s.Data[i*n+j] = scale * float64(m.Row(i)[j])
		}
		s.Data[i*n+i] += shift
	}
	return s
}

func narrowed(values []float64, rows, cols int) matrix.Matrix {
	m := matrix.New(rows, cols)
	for i := range rows {
		row := m.Row(i)
		for j := range row {
			row[j] = float32(values[i*cols+j])
		}
	}
	return m
}

// invert replaces a positive definite matrix by its inverse, with both triangles filled.
func invert(s blas64.Symmetric) error {
	factor, ok := lapack64.Potrf(s)
	if !ok {
		return errUnstable
	}
	lapack64.Potri(factor)
	for i := range s.N {
		for j := range i {
			s.Data[i*s.N+j] = s.Data[j*s.N+i]
		}
	}
	return nil
}

// whitened returns x·R⁻¹, where RᵀR = s. It uses up s, which must be zero below its diagonal.
func whitened(ctx context.Context, x matrix.Matrix, s blas64.Symmetric) (matrix.Matrix, error) {
	factor, ok := lapack64.Potrf(s)
	if !ok {
		return x, errUnstable
	}
	lapack64.Trtri(factor)
	return matrix.Cross(ctx, x, narrowed(s.Data, s.N, s.N).Transposed())
}
