package svm

import (
	"context"
	"math"
)

// tolerance is the largest violation of the optimality conditions that a solution may have, in
// units of the score. A larger C lets the same violation move held-out scores further.
func tolerance(c float32) float32 {
	root := float32(math.Sqrt(float64(max(c, 1))))
	return max(1e-3/root, 1e-4)
}

// Solution is a trained machine. It is never changed once returned.
type Solution struct {
	Beta []float32 // zero for rows that are not support vectors
	// Scores is w·(x − μ) for every row, trained on or not. It omits the bias, which leaving a person
	// out tips against their class; so the scores of different folds can be pooled.
	Scores    []float32
	Bias      float32 // the machine's own decision is whether score + Bias ≥ 0
	Converged bool

	y        []int8    // what it was trained on
	products []float32 // the Gram matrix times β, for a warm start
	mean     []float32 // μ, if the solver had it
}

// Solver trains on a fixed set of rows. Goroutines may share one.
type Solver interface {
	// Solve trains on the rows whose y is 1 or −1; rows with 0 are only scored. A warm
	// solution, if given, must come from the same solver and c, and from labels that y only sets to 0.
	// It changes the time taken, not the answer. The solution keeps y.
	Solve(ctx context.Context, y []int8, c float32, warm *Solution) (*Solution, error)
}

// labelled counts the rows that are trained on.
func labelled(y []int8) (count int) {
	for _, label := range y {
		if label != 0 {
			count++
		}
	}
	return count
}
