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

// centred returns the inner products of the rows less the mean of those whose y is not 0.
func centred(product func(i, j int) float64, y []int8) [][]float64 {
	k := make([][]float64, len(y))
	withMean := make([]float64, len(y))
	var count, square float64
	for _, label := range y {
		count += math.Abs(float64(label))
	}
	for i := range k {
		for j, label := range y {
			k[i] = append(k[i], product(i, j))
			withMean[i] += math.Abs(float64(label)) * k[i][j] / count
		}
		square += math.Abs(float64(y[i])) * withMean[i] / count
	}
	for i := range k {
		for j := range k {
			k[i][j] += square - withMean[i] - withMean[j]
		}
	}
	return k
}

// KernelSVM trains on the rows whose y is not 0, centred on their mean and with a bias feature of 1.
// It scores every row without the bias. It is cold descent, one coordinate at a time, until nothing moves.
func KernelSVM(product func(i, j int) float64, y []int8, c float64) []float32 {
	k := centred(product, y)
	alpha := make([]float64, len(y))
	scores := make([]float64, len(y))
	bias := 0.0
	random := rand.New(rand.NewPCG(0, 0))
	for moved := 1.0; moved > 1e-6; {
		moved = 0
		for _, i := range random.Perm(len(y)) {
			step := min(max(alpha[i]+(1-float64(y[i])*(scores[i]+bias))/(k[i][i]+1), 0), c) - alpha[i]
			if y[i] == 0 || step == 0 {
				continue
			}
			alpha[i] += step
			moved = max(moved, math.Abs(step))
			bias += step * float64(y[i])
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
