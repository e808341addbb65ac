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

// Project returns the place of each row of x on at most so many components of the training rows, the strongest
// first, and the training rows' sum of squares along each. The training rows must be centred.
//
// A full eigendecomposition takes n³ steps, so many faces are first reduced to their leading
// subspace by randomised iteration (Halko, Martinsson and Tropp, 2011).
func Project(
	ctx context.Context, x, training matrix.Matrix, most int, progress parallel.Progress,
) (points matrix.Matrix, sums []float32, err error) {
	cross := matrix.Cross
	if training.Rows > most+2*spare {
		cross = matrix.RoundedCross // which errs far less than the reduction does
		training, err = reduce(ctx, training, most+spare, progress)
		if err != nil {
			return points, nil, err
		}
	}
	gram := matrix.New(training.Rows, training.Rows)
	if err := matrix.Gram(ctx, gram, training, nil, parallel.Silent); err != nil {
		return points, nil, err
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
	products, err := cross(besideEigen(ctx, x, gram.Rows), x, training)
	if err != nil {
		return points, nil, err
	}
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		return points, nil, err
	}
	points, err = matrix.Cross(ctx, products, found.mixes)
	return points, found.sums, err
}

// besideEigen leaves a core to eigen, which can use only one, if that takes about as long as the product with x.
func besideEigen(ctx context.Context, x matrix.Matrix, size int) context.Context {
	const stepCost = 150 // of each of its size³ steps, in multiplications of a product
	if x.Rows*x.Cols > stepCost*size*size {
		return ctx
	}
	return parallel.Limited(ctx, parallel.Workers()-1)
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
func reduce(ctx context.Context, x matrix.Matrix, size int, progress parallel.Progress) (matrix.Matrix, error) {
	random := rand.New(rand.NewPCG(1, 1))
	q := matrix.New(size, x.Rows)
	for k := range size {
		for j := range x.Rows {
			q.Row(k)[j] = random.Float32() - 0.5
		}
	}
	timesGram, err := gramProduct(ctx, x, size, progress.Part(0, 0.5))
	if err != nil {
		return q, err
	}
	tick := progress.Part(0.5, 1).Counter("Finding principal components", iterations)
	for range iterations {
		q, err = timesGram(q)
		if err != nil {
			return q, err
		}
		for k := 0; k < size && ctx.Err() == nil; k++ {
			orthonormalise(q, k)
		}
		tick()
	}
	return q.MulBy(ctx, x)
}

// gramProduct returns the product with x·xᵀ, which it forms only if that is less work than going through x each time.
func gramProduct(
	ctx context.Context, x matrix.Matrix, size int, progress parallel.Progress,
) (func(matrix.Matrix) (matrix.Matrix, error), error) {
	if x.Rows < min(3*iterations*size, x.Cols) {
		gram := matrix.New(x.Rows, x.Rows)
		product := func(q matrix.Matrix) (matrix.Matrix, error) { return matrix.Cross(ctx, q, gram) }
		rounded, err := x.Rounded(ctx) // which is exact enough to choose a subspace
		if err != nil {
			return nil, err
		}
		return product, rounded.Gram(ctx, gram, progress)
	}
	return func(q matrix.Matrix) (matrix.Matrix, error) {
		mixed, err := q.MulBy(ctx, x)
		if err != nil {
			return q, err
		}
		return matrix.Cross(ctx, mixed, x)
	}, nil
}

// orthonormalise is Gram-Schmidt for row k. In float32 a row that loses most of its length needs a second pass,
// and one that does so again lay among the others, so it is dropped (Parlett, 1980).
func orthonormalise(q matrix.Matrix, k int) {
	const leastKept = 0.01 // of the squared length
	row := q.Row(k)
	f32.Normalize(row, row)
	for range 2 {
		for j := range k {
			f32.AddScaled(row, -f32.DotProduct(row, q.Row(j)), q.Row(j))
		}
		kept := f32.SumOfSquares(row)
		f32.Normalize(row, row)
		if kept >= leastKept {
			return
		}
	}
	clear(row)
}
