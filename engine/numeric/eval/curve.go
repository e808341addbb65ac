package eval

import (
	"cmp"
	"math"
	"slices"
)

// Trial is one scored face.
type Trial struct {
	Score    float32
	Positive bool
	Subject  int32 // counted from 0
}

// Ranking is a set of trials in rising order of score.
type Ranking struct {
	trials    []Trial
	positives int
	subjects  int
}

// Rank sorts trials, which it keeps.
func Rank(trials []Trial) Ranking {
	slices.SortFunc(trials, func(a, b Trial) int { return cmp.Compare(a.Score, b.Score) })
	r := Ranking{trials: trials}
	for _, t := range trials {
		r.subjects = max(r.subjects, int(t.Subject)+1)
		if t.Positive {
			r.positives++
		}
	}
	return r
}

// Defined reports whether both classes are present. Without that every rate is NaN.
func (r Ranking) Defined() bool { return r.positives > 0 && r.positives < len(r.trials) }

// Point is one threshold and its error rates.
type Point struct{ Threshold, FAR, FRR float64 }

// Curve is the operating points in rising order of threshold.
type Curve []Point

// Curve returns a point for each distinct score, and a last one that rejects everything.
func (r Ranking) Curve() Curve {
	everyoneOnce := slices.Repeat([]float32{1}, r.subjects)
	return r.weightedCurve(nil, everyoneOnce)
}

// weightedCurve counts each subject's trials weights[subject] times. It is empty if a class then has none.
func (r Ranking) weightedCurve(dst Curve, weights []float32) Curve {
	var below tally
	dst = dst[:0]
	for i, t := range r.trials {
		if i == 0 || t.Score != r.trials[i-1].Score {
			// These are counts until the totals are known.
			dst = append(dst, Point{Threshold: float64(t.Score), FAR: below.negatives, FRR: below.positives})
		}
		below.add(t, weights[t.Subject])
	}
	if below.positives == 0 || below.negatives == 0 {
		return dst[:0]
	}
	dst = append(dst, Point{Threshold: math.Inf(1), FAR: below.negatives, FRR: below.positives})
	for i := range dst {
		dst[i].FAR = 1 - dst[i].FAR/below.negatives
		dst[i].FRR /= below.positives
	}
	return dst
}

type tally struct{ positives, negatives float64 }

func (c *tally) add(t Trial, weight float32) {
	if t.Positive {
		c.positives += float64(weight)
	} else {
		c.negatives += float64(weight)
	}
}

// Crossing returns the index of the first point with FRR ≥ FAR.
func (c Curve) Crossing() int {
	return slices.IndexFunc(c, func(p Point) bool { return p.FRR >= p.FAR })
}

// EER returns the rate at which the polyline through the points crosses FAR = FRR, and a threshold there.
func (c Curve) EER() (rate, threshold float64) {
	i := c.Crossing()
	if i < 1 {
		return math.NaN(), math.NaN()
	}
	before, after := c[i-1], c[i]
	threshold = before.Threshold
	if !math.IsInf(after.Threshold, 1) {
		threshold = (before.Threshold + after.Threshold) / 2
	}
	return cross(before, after), threshold
}

func cross(before, after Point) float64 {
	short, past := before.FAR-before.FRR, after.FRR-after.FAR
	return before.FRR + short/(short+past)*(after.FRR-before.FRR)
}

// AUC is the chance that a positive outscores a negative, with ties counting half.
func (c Curve) AUC() float64 {
	area := 0.0
	for i := 1; i < len(c); i++ {
		area += (c[i-1].FAR - c[i].FAR) * (1 - (c[i-1].FRR+c[i].FRR)/2)
	}
	return area
}

// Thinned keeps about most points, densest at the ends, where a probit axis is stretched.
func (c Curve) Thinned(most int) Curve {
	if len(c) <= most {
		return c
	}
	position := func(p Point) float64 {
		return math.Asin(math.Sqrt(p.FRR)) + math.Asin(math.Sqrt(max(1-p.FAR, 0)))
	}
	crossing := c.Crossing()
	kept := Curve{c[0]}
	last := 0.0
	for i := 1; i < len(c); i++ {
		here := position(c[i])
		if here-last >= math.Pi/float64(most) || i == crossing || i == len(c)-1 {
			kept = append(kept, c[i])
			last = here
		}
	}
	return kept
}
