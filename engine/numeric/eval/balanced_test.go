package eval

import (
	"math"
	"testing"
)

// answersOf gives two positive people and ten negative ones a face each, and has the listed ones classed wrongly.
func answersOf(wrong ...int) Answers {
	answers := make(Answers, 12)
	for i := range answers {
		answers[i] = Answer{Right: true, Positive: i < 2, Subject: int32(i)}
	}
	for _, i := range wrong {
		answers[i].Right = false
	}
	return answers
}

func TestBalancedAccuracyWeighsTheClassesAlike(t *testing.T) {
	plain, balanced := answersOf(0, 1).Rates()
	if math.Abs(plain-10.0/12) > 1e-9 || balanced != 0.5 {
		t.Errorf("always naming the larger class scores %g, balanced %g", plain, balanced)
	}
	const people = 4 * 2 * 10 / 12.0
	perfect := Bootstrap{Subjects: 12}.Balanced(answersOf())
	if math.Abs(perfect.Low-people/(people+1.96*1.96)) > 1e-4 || perfect.High != 1 {
		t.Errorf("a perfect result has the interval %v", perfect)
	}
	d := CompareBalanced(answersOf(5), answersOf(0), OneSplit)
	if math.Abs(d.Gap-0.2) > 1e-9 || d.Real() || !d.Interval.Holds(0) {
		t.Errorf("one mistake in each class gives %+v", d)
	}
}
