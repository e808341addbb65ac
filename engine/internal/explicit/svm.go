package explicit

import (
	"math"
	"math/rand/v2"
)

// SVM is KernelSVM on the rows' plain inner products.
func SVM(rows [][]float32, y []int8, c float64) []float32 {
	return KernelSVM(func(i, j int) (sum float64) {
		for k, v := range rows[i] {
			sum += float64(v) * float64(rows[j][k])
		}
		return sum
	}, y, c)
}

// KernelSVM trains on the rows whose y is not 0, with a bias feature of 1, and scores every row.
// It is cold descent, one coordinate at a time, until nothing moves.
func KernelSVM(product func(i, j int) float64, y []int8, c float64) []float32 {
	k, alpha, scores := make([][]float64, len(y)), make([]float64, len(y)), make([]float64, len(y))
	for i := range k {
		for j := range y {
			k[i] = append(k[i], product(i, j)+1)
		}
	}
	random := rand.New(rand.NewPCG(0, 0))
	for moved := 1.0; moved > 1e-6; {
		moved = 0
		for _, i := range random.Perm(len(y)) {
			step := min(max(alpha[i]+(1-float64(y[i])*scores[i])/k[i][i], 0), c) - alpha[i]
			if y[i] == 0 || step == 0 {
				continue
			}
			alpha[i], moved = alpha[i]+step, max(moved, math.Abs(step))
			for j, v := range k[i] {
				scores[j] += step * float64(y[i]) * v
			}
		}
	}
	rounded := make([]float32, len(y))
	for i, score := range scores {
		rounded[i] = float32(score)
	}
	return rounded
}
