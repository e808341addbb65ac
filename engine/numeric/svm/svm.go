package svm

import "math"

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
	weights  []float32 // w, if the solver had it
	offset   float32   // and −w·μ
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
