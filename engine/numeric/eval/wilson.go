package eval

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// z95 is the standard normal value with 2.5% beyond it.
const z95 = 1.959964

// Wilson is the 95% score interval (Wilson, 1927) of a rate seen in n independent trials.
func Wilson(rate, n float64) Interval {
	if !(n > 0) || math.IsNaN(rate) {
		return Interval{0, 1}
	}
	pull := z95 * z95 / n
	centre := (rate + pull/2) / (1 + pull)
	half := math.Sqrt(pull*rate*(1-rate)+pull*pull/4) / (1 + pull)
	low := max(centre-half, 0)
	high := min(centre+half, 1)
	return Interval{Low: min(low, rate), High: max(high, rate)}
}

// Holding returns the least interval that holds both.
func (i Interval) Holding(other Interval) Interval {
	return Interval{min(i.Low, other.Low), max(i.High, other.High)}
}

// Holds reports whether a value lies in the interval.
func (i Interval) Holds(value float64) bool { return i.Low <= value && value <= i.High }

// People counts those who have a positive trial, and those who have a negative one.
func (r Ranking) People() (positive, negative int) {
	all := Bootstrap{Subjects: r.subjects}.tallies(r.trials)
	return nonZero(all.positives), nonZero(all.negatives)
}

// size is what a rate rests on.
type size struct {
	people, faces float64
	fewest        float64 // the people in the smaller class
}

// size counts unequal classes as the number of trials whose share would vary as much as the mean of FAR and FRR.
func (r Ranking) size() size {
	balanced := func(a, b int) float64 { return 4 * float64(a) * float64(b) / float64(a+b) }
	positive, negative := r.People()
	return size{
		people: balanced(positive, negative),
		faces:  balanced(r.positives, len(r.trials)-r.positives),
		fewest: float64(min(positive, negative)),
	}
}

// fewestToJudge is the fewest people in a class whose resamples can show how far their photos are independent.
const fewestToJudge = 3

// worth is the n of a rate's Wilson interval: the number of people, or fewer where the design adds variance that
// resampling cannot see. Several photos of each person make up for that as far as the resamples show them to be
// independent (the effective sample size of Korn and Graubard, 1998).
func (d Design) worth(s size, rate float64, resamples []float64) float64 {
	if s.fewest < fewestToJudge {
		return s.people / d.inflation()
	}
	independent := s.faces
	variance := stat.Variance(withoutNaNs(resamples), nil)
	if variance > 0 {
		independent = min(max(rate*(1-rate)/variance, s.people), s.faces)
	}
	return min(s.people, independent/d.inflation())
}

// least is the narrowest interval that a rate from n trials may have. Wilson's is too short at 0 and 1, where
// cross-validation on a few people often lands, so there it reaches the exact bound (Clopper and Pearson, 1934).
func (d Design) least(rate, n float64) Interval {
	interval := Wilson(rate, n)
	if d == CrossValidated && n > 0 {
		bound := math.Pow(0.025, 1/n)
		interval.Low = min(interval.Low, bound)
		interval.High = max(interval.High, 1-bound)
	}
	return interval
}

func withoutNaNs(samples []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(samples), math.IsNaN)
}

func nonZero(counts []float32) int {
	return len(slices.DeleteFunc(slices.Clone(counts), func(n float32) bool { return n == 0 }))
}
