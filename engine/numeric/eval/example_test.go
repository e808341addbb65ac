package eval_test

import (
	"fmt"

	"gaborscope/engine/numeric/eval"
)

// One positive in four scores below one negative in four.
func ExampleRank() {
	var trials []eval.Trial
	for person, score := range []float32{1, 2, 3, 5, 4, 6, 7, 8} {
		trials = append(trials, eval.Trial{Score: score, Positive: person >= 4, Subject: int32(person)})
	}
	curve := eval.Rank(trials).Curve()
	eer, _ := curve.EER()
	fmt.Printf("EER %.2f, AUC %.4f\n", eer, curve.AUC())
	// Output: EER 0.25, AUC 0.9375
}

// No error among 20 people still allows a rate of one in six.
func ExampleWilson() {
	interval := eval.Wilson(0, 20)
	fmt.Printf("%.3f to %.3f\n", interval.Low, interval.High)
	// Output: 0.000 to 0.161
}
