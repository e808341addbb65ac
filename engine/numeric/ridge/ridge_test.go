package ridge

import (
	"math"
	"math/rand/v2"
	"testing"

	"gaborscope/engine/numeric/matrix"
)

func scores(t *testing.T, d *Design, x matrix.Matrix, weights []float32, y []float64) []float32 {
	t.Helper()
	labels := narrowed(d.Unexplained(y), 1, len(y))
	trial, err := d.Try(t.Context(), labels)
	if err != nil {
		t.Fatal(err)
	}
	found, err := trial.Scores(t.Context(), x, weights)
	if err != nil {
		t.Fatal(err)
	}
	return found.Row(0)
}

func near(t *testing.T, tolerance float64, got, want []float32) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d scores, want %d", len(got), len(want))
	}
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("score %d is %g, want %g", i, got[i], want[i])
		}
	}
}

// The values are from scikit-learn 1.9.1: Ridge(alpha=0.7) on x·√weights, refitted for each fold, less the training
// mean. With the control, each fold's LinearRegression on it was first subtracted from x and y.
func TestAgreesWithScikitLearn(t *testing.T) {
	plain := []float32{
		1.05655, 0.36255, 0.68733, -0.63939, -1.43650, -1.92387, -1.68127, -0.29086, -0.93504, 0.47764, 0.62570,
	}
	controlled := []float32{
		0.89272, 0.76226, 0.65132, -0.78650, -0.94640, -1.73185, -2.42833, -0.36037, -0.80124, 0.95473, 0.64249,
	}
	weights := []float32{1, 0.5, 2, 0.25, 1}
	x := matrix.New(14, len(weights))
	var y, control []float64
	for i := range x.Rows {
		for j := range x.Cols {
			x.Row(i)[j] = float32(math.Sin(float64(1+j) + 0.7*float64(i*(j+1))))
		}
		control = append(control, float64(i%3))
		y = append(y, math.Cos(1.3*float64(i))+float64(x.Row(i)[0])+control[i])
	}
	for name, size := range map[string]Size{"dual": {Exact: 14}, "primal": {Rank: 5}} {
		t.Run(name, func(t *testing.T) {
			d := &Design{Samples: 14, Folds: []int{1, 2, 8}, Penalty: 0.7, Size: size}
			near(t, 1e-4, scores(t, d, x, weights, y), plain)
			d.Control(control)
			d.Control(control)
			if d.Controls() != 1 {
				t.Errorf("one control, given twice, counts as %d", d.Controls())
			}
			near(t, 5e-3, scores(t, d, x, weights, y), controlled)
		})
	}
}

func TestReducingLosesNothingOfFeaturesWithFewDirections(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(n int, scale float64) (values []float64) {
		for range n {
			values = append(values, scale*random.NormFloat64())
		}
		return values
	}
	x := matrix.New(90, 70)
	matrix.Mul(x, narrowed(noise(90*6, 1), 90, 6), narrowed(noise(6*70, 0.05), 6, 70))
	y := noise(90, 1)
	d := &Design{Samples: 90, Folds: []int{30, 5, 55}, Penalty: 1, Size: Size{Exact: 90}}
	alone := make([]float64, 90) // a category that one fold holds whole
	alone[3] = 1
	d.Control(alone)
	exact := scores(t, d, x, nil, y)
	d.Size = Size{Rank: 20}
	near(t, 0.01, scores(t, d, x, nil, y), exact)
}
