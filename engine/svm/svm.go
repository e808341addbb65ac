package svm

import (
	"context"
	"math"
)

// tolerance is the largest violation of the optimality conditions that a solution may have, in
// units of the score. A larger C lets the same violation move held-out scores further.
func tolerance(c float32) float32 { return max(1e-3/float32(math.Sqrt(float64(max(c, 1)))), 1e-4) }

// Solution is a trained machine. It is never changed once returned.
type Solution struct {
	Beta      []float32 // zero for rows that are not support vectors
	Scores    []float32 // of every row, trained on or not
	Converged bool
}

// Solver trains on a fixed set of rows. Goroutines may share one.
type Solver interface {
	// Solve trains on the rows whose y is 1 or −1; rows with 0 are only scored. A warm
	// solution, if given, must come from the same c and from labels that y only sets to 0.
	// It changes the time taken, not the answer.
	Solve(ctx context.Context, y []int8, c float32, warm *Solution) (*Solution, error)
}

// standsWithout reports whether no support vector has left the training set, so that s is still optimal.
func (s *Solution) standsWithout(y []int8) bool {
	for i, beta := range s.Beta {
		if beta != 0 && y[i] == 0 {
			return false
		}
	}
	return s.Converged
}
