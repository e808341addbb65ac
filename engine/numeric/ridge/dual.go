package ridge

import (
	"context"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

// dualResiduals takes P as (K + λI)⁻¹ for the Gram matrix K. A factor of λ cancels.
func (d *Design) dualResiduals(ctx context.Context, x matrix.Matrix, weights []float32,
	labels matrix.Matrix) (matrix.Matrix, error) {
	gram := matrix.New(d.Samples, d.Samples)
	err := matrix.Gram(ctx, gram, x, weights, parallel.Silent)
	if err != nil {
		return gram, err
	}
	p := shifted(gram, 1, d.Penalty)
	for _, column := range d.unpenalised() {
		blas64.Syr(1, blas64.Vector{N: d.Samples, Inc: 1, Data: column}, p)
	}
	err = invert(p)
	if err != nil {
		return gram, err
	}
	first := 0
	for _, size := range d.Folds {
		rows := blas64.General{Rows: size, Cols: p.N, Stride: p.Stride, Data: p.Data[first*p.Stride:]}
		own := blas64.Symmetric{Uplo: p.Uplo, N: size, Stride: size, Data: make([]float64, size*size)}
		for i := range size {
			copy(own.Data[i*size:][:size], rows.Data[i*p.Stride+first:])
		}
		factor, ok := lapack64.Potrf(own)
		if !ok {
			return gram, errUnstable
		}
		lapack64.Potrs(factor, rows)
		first += size
	}
	return matrix.Cross(ctx, labels, narrowed(p.Data, d.Tested(), p.N))
}
