package matrix

import (
	"math/rand/v2"
	"testing"
)

func TestLayerMatchesItsDefinition(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(9, 10))
		for range 100 {
			rows := 1 + random.IntN(20)
			outputs := 1 + random.IntN(150)
			depth := 1 + random.IntN(20)
			runs := 1 + random.IntN(3)
			source := randomMatrix(random, runs*rows, depth)
			patches := Patches{First: source.View(0, 0, rows, depth), Runs: runs, RunStride: rows * source.Stride}
			residual := randomMatrix(random, rows, random.IntN(2)*random.IntN(outputs+1))
			layer := Layer{
				Weights: randomMatrix(random, runs*depth, outputs),
				Bias:    randomMatrix(random, 1, outputs).Data,
				Slopes:  randomMatrix(random, 1, outputs).Data,
			}
			got := randomMatrix(random, rows, outputs)
			layer.Apply(got, patches, residual)
			expectProduct(t, got, 1, func(i, j, _ int) float32 {
				sum := layer.Bias[j]
				if j < residual.Cols {
					sum += residual.Row(i)[j]
				}
				for k := range runs * depth {
					sum += source.Row(k/depth*rows + i)[k%depth] * layer.Weights.Row(k)[j]
				}
				return max(sum, 0) + layer.Slopes[j]*min(sum, 0)
			})
		}
	})
}

func TestDepthwiseMatchesItsDefinition(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(11, 12))
		for range 100 {
			width := 1 + random.IntN(9)
			channels := 1 + random.IntN(70)
			step := 1 + random.IntN(2)
			var rows [3]Matrix
			for i := range rows {
				rows[i] = randomMatrix(random, width*step, channels)
			}
			filter := randomMatrix(random, DepthwiseRows, channels)
			got := randomMatrix(random, width, channels)
			Depthwise(got.Data, rows[0].Data, rows[1].Data, rows[2].Data, filter, step)
			expectProduct(t, got, DepthwiseRows, func(x, c, tap int) float32 {
				if tap == 9 {
					return filter.Row(tap)[c]
				}
				centre := x
				if step == 2 {
					centre = 2*x + 1
				}
				column := centre + tap%3 - 1
				if column < 0 || column >= width*step {
					return 0
				}
				return filter.Row(tap)[c] * rows[tap/3].Row(column)[c]
			})
		}
	})
}

func TestMaxPoolMatchesItsDefinition(t *testing.T) {
	onEveryPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(13, 14))
		for range 30 {
			got := randomMatrix(random, 1+random.IntN(9), 1+random.IntN(70))
			upper := randomMatrix(random, 2*got.Rows, got.Cols)
			lower := randomMatrix(random, 2*got.Rows, got.Cols)
			MaxPool(got.Data, upper.Data, lower.Data, got.Stride)
			expectProduct(t, got, 1, func(x, c, _ int) float32 {
				return max(upper.Row(2 * x)[c], upper.Row(2*x + 1)[c], lower.Row(2 * x)[c], lower.Row(2*x + 1)[c])
			})
		}
	})
}
