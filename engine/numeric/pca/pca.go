package pca

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/mat"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

const (
	spare      = 64 // directions carried beyond those wanted, so that the last wanted ones settle
	iterations = 4
)

var errAllAlike = errors.New("the training faces are all alike, so they have no principal components")

// Components returns at most the given number of directions, a row each and the strongest first, with
// the sum of squares along each. The rows of x must be centred.
//
// A full eigendecomposition takes n³ steps, so many faces are first reduced to their leading
// subspace by randomised iteration (Halko, Martinsson and Tropp, 2011).
func Components(
	ctx context.Context, x matrix.Matrix, most int, progress parallel.Progress,
) (basis matrix.Matrix, sums []float32, err error) {
	turned := x.Transposed()
	if x.Rows > most+2*spare {
		if x, err = reduce(ctx, x, turned, most+spare, progress); err != nil {
			return basis, nil, err
		}
		turned = x.Transposed()
	}
	gram := matrix.New(x.Rows, x.Rows)
	if err := matrix.Gram(ctx, gram, x, nil, parallel.Silent); err != nil {
		return basis, nil, err
	}
	var found struct {
		mixes matrix.Matrix
		sums  []float32
	}
	done := make(chan error, 1) // gonum cannot be interrupted, so Cancel leaves it to finish alone
	go func() {
		done <- parallel.Guard(func() (err error) {
			found.mixes, found.sums, err = eigen(gram, most)
			return err
		})
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		return basis, nil, err
	}
	basis, err = matrix.Cross(ctx, found.mixes, turned)
	return basis, found.sums, err
}

// eigen returns the leading eigenvectors, each divided by the root of its eigenvalue.
func eigen(gram matrix.Matrix, most int) (matrix.Matrix, []float32, error) {
	n := gram.Rows
	wide := mat.NewSymDense(n, nil)
	for i := range n {
		for j, v := range gram.Row(i)[:i+1] {
			wide.SetSym(i, j, float64(v))
		}
	}
	var decomposition mat.EigenSym
	if !decomposition.Factorize(wide, true) {
		return matrix.Matrix{}, nil, errors.New("the principal components could not be found")
	}
	var vectors mat.Dense
	decomposition.VectorsTo(&vectors)
	values := decomposition.Values(nil)
	var sums []float32
	for k := n - 1; k >= 0 && len(sums) < most && values[k] > 2e-6*values[n-1]; k-- { // the rest is rounding
		sums = append(sums, float32(values[k]))
	}
	if len(sums) == 0 {
		return matrix.Matrix{}, nil, errAllAlike
	}
	mixes := matrix.New(len(sums), n)
	for k, sum := range sums {
		for i := range n {
			mixes.Row(k)[i] = float32(vectors.At(i, n-1-k) / math.Sqrt(float64(sum)))
		}
	}
	return mixes, sums, nil
}

// reduce returns Q·x, where Q's orthonormal rows span the leading directions among the faces.
func reduce(ctx context.Context, x, turned matrix.Matrix, size int, progress parallel.Progress) (matrix.Matrix, error) {
	random := rand.New(rand.NewPCG(1, 1))
	reduced := matrix.New(size, x.Cols)
	for k := range size {
		for j := range x.Cols {
			reduced.Row(k)[j] = random.Float32() - 0.5
		}
	}
	tick := progress.Counter("Finding principal components", iterations)
	for range iterations {
		q, err := matrix.Cross(ctx, reduced, x)
		if err != nil {
			return q, err
		}
		for k := 0; k < size && ctx.Err() == nil; k++ {
			orthonormalise(q, k)
		}
		if reduced, err = matrix.Cross(ctx, q, turned); err != nil {
			return reduced, err
		}
		tick()
	}
	return reduced, nil
}

// orthonormalise is Gram-Schmidt for row k, done twice, since once is not enough in float32.
func orthonormalise(q matrix.Matrix, k int) {
	row := q.Row(k)
	for range 2 {
		for j := range k {
			f32.AddScaled(row, -f32.DotProduct(row, q.Row(j)), q.Row(j))
		}
		f32.Normalize(row, row)
	}
}
