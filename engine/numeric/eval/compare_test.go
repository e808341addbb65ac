package eval

import (
	"math"
	"math/rand/v2"
	"testing"
)

func expectNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-4) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

// Newcombe (1998), "Two-sided confidence intervals for the single proportion", Table II.
func TestWilsonGivesThePublishedIntervals(t *testing.T) {
	for _, c := range [][4]float64{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}} {
		got := Wilson(c[0]/c[1], c[1])
		expectNear(t, "the low end", got.Low, c[2])
		expectNear(t, "the high end", got.High, c[3])
	}
}

func TestAPerfectResultHasTheWidthOfItsPeople(t *testing.T) {
	r := simulate(rand.New(rand.NewPCG(1, 1)), 20, 99)
	b := Bootstrap{Subjects: 20}
	expectNear(t, "the EER's high end", b.EER(r).High, 0.1611)
	expectNear(t, "the mean EER's high end", b.EER(r, r).High, 0.1611)
	expectNear(t, "the band's high end", b.Band(r, Curve{{FAR: 0.1}})[0].High, Wilson(0, 10).High)
	var right []Trial
	for face := range int32(120) {
		right = append(right, Trial{Positive: true, Subject: face / 6})
	}
	expectNear(t, "the share's low end", b.Share(right).Low, 1-0.1611)

	b.Design = CrossValidated
	expectNear(t, "with six photos each, the exact bound for 20", b.Share(right).Low, 0.8316)
	single := trialsOf(nil, make([]float32, 20))
	expectNear(t, "with one photo each, that for 10", b.Share(single).Low, 0.6915)
}

func TestHolm(t *testing.T) {
	family := []*Difference{{P: 0.01}, {P: 0.04}, {P: 0.03}, {P: 0.005}}
	Holm(family)
	for i, want := range []float64{0.03, 0.06, 0.06, 0.02} {
		expectNear(t, "a corrected p", family[i].Corrected, want)
	}
}

func TestComparisonsFindTrueGapsAndFewFalseOnes(t *testing.T) {
	const runs = 400
	random := rand.New(rand.NewPCG(3, 3))
	found := func(people int, gain float64) (share float64) {
		for range runs {
			first, second := simulate(random, people, 1+gain), simulate(random, people, 1)
			if CompareEERs(first, second, OneSplit).Real() {
				share += 1.0 / runs
			}
		}
		return share
	}
	for _, people := range []int{8, 40, 100} {
		share := found(people, 0)
		if share > 0.07 {
			t.Errorf("with %d people, %.3f of chance gaps are called real", people, share)
		}
	}
	share := found(100, 1.5)
	if share < 0.9 {
		t.Errorf("only %.3f of large gaps are found", share)
	}
}

func TestSharesOfSinglePhotosAreComparedAsByMcNemar(t *testing.T) {
	var first, second Answers
	for person := range int32(50) { // 12 are right only with the first, and 3 only with the second
		positive := person%2 == 0 // in equal classes the balanced accuracy is the plain share
		first = append(first, Answer{Right: person < 40, Positive: positive, Subject: person})
		second = append(second, Answer{Right: person >= 12 && person < 43, Positive: positive, Subject: person})
	}
	d := CompareBalanced(first, second, OneSplit)
	expectNear(t, "the gap", d.Gap, 0.18)
	expectNear(t, "p for z = 9 / √(15 + 1)", d.P, 0.02445)
}
