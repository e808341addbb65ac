package eval

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"gaborscope/engine/sys/lists"
)

// Resamples is the number of bootstrap samples behind an interval.
const Resamples = 1000

// Interval is a 95% interval.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Bootstrap draws with replacement among the subjects who have a trial. Equal values give equal draws.
type Bootstrap struct {
	Subjects int
	Seed     uint64
	Design   Design
}

// tested lists the subjects who have any of the trials. Drawing others would let the size of a resample vary.
func (b Bootstrap) tested(trials ...[]Trial) (subjects []int) {
	present := make([]bool, b.Subjects)
	for _, some := range trials {
		for _, t := range some {
			present[t.Subject] = true
		}
	}
	for subject, is := range present {
		if is {
			subjects = append(subjects, subject)
		}
	}
	return subjects
}

// each calls visit with how often each subject was drawn from the pool.
func (b Bootstrap) each(pool []int, samples int, visit func(weights []float32)) {
	source := rand.NewPCG(b.Seed, 0xb007)
	weights := make([]float32, b.Subjects)
	n := uint64(len(pool))
	for range samples {
		clear(weights)
		for drawn := 0; drawn < len(pool); drawn += 2 {
			bits := source.Uint64()
			weights[pool[bits>>32*n>>32]]++
			if drawn+1 < len(pool) {
				weights[pool[bits&math.MaxUint32*n>>32]]++
			}
		}
		visit(weights)
	}
}

// Percentiles returns the interval of samples, ignoring NaNs. With none left it is 0 to 1.
func Percentiles(samples []float64) Interval {
	kept := withoutNaNs(samples)
	if len(kept) == 0 {
		return Interval{0, 1}
	}
	slices.Sort(kept)
	return Interval{
		Low:  stat.Quantile(0.025, stat.Empirical, kept, nil),
		High: stat.Quantile(0.975, stat.Empirical, kept, nil),
	}
}

// subjectTallies counts each subject's trials by class.
type subjectTallies struct{ positives, negatives []float32 }

func (b Bootstrap) tallies(trials []Trial) subjectTallies {
	s := subjectTallies{make([]float32, b.Subjects), make([]float32, b.Subjects)}
	for _, t := range trials {
		if t.Positive {
			s.positives[t.Subject]++
		} else {
			s.negatives[t.Subject]++
		}
	}
	return s
}

func (s subjectTallies) weighted(weights []float32) tally {
	return tally{
		positives: float64(f32.DotProduct(s.positives, weights)),
		negatives: float64(f32.DotProduct(s.negatives, weights)),
	}
}

// EERs returns the EER of each resample, NaN where it lacks a class.
func (b Bootstrap) EERs(r Ranking) []float64 { return b.eersAmong(b.tested(r.trials), r) }

// eersAmong starts each search where the data crosses, since a resample crosses near there.
func (b Bootstrap) eersAmong(pool []int, r Ranking) []float64 {
	_, threshold := r.Curve().EER()
	trials := r.trials
	start := max(slices.IndexFunc(trials, func(t Trial) bool { return float64(t.Score) >= threshold }), 0)
	all, lower := b.tallies(trials), b.tallies(trials[:start])
	rates := make([]float64, 0, Resamples)
	b.each(pool, Resamples, func(weights []float32) {
		total := all.weighted(weights)
		below := lower.weighted(weights)
		i := start
		if total.positives == 0 || total.negatives == 0 {
			rates = append(rates, math.NaN())
			return
		}
		crossed := func() bool {
			return below.positives*total.negatives >= (total.negatives-below.negatives)*total.positives
		}
		for crossed() {
			for tie := trials[i-1].Score; i > 0 && trials[i-1].Score == tie; i-- {
				below.add(trials[i-1], -weights[trials[i-1].Subject])
			}
		}
		var before tally
		for !crossed() {
			before = below
			for tie := trials[i].Score; i < len(trials) && trials[i].Score == tie; i++ {
				below.add(trials[i], weights[trials[i].Subject])
			}
		}
		point := func(c tally) Point {
			return Point{FAR: 1 - c.negatives/total.negatives, FRR: c.positives / total.positives}
		}
		rates = append(rates, cross(point(before), point(below)))
	})
	return rates
}

// EER returns the interval of a ranking's EER, or of the mean EER of several.
func (b Bootstrap) EER(rankings ...Ranking) Interval {
	means := make([]float64, Resamples)
	share := 1 / float64(len(rankings))
	var mean, perTrial float64
	pool := b.tested(lists.Map(rankings, func(r Ranking) []Trial { return r.trials })...)
	for _, r := range rankings {
		rate, _ := r.Curve().EER()
		rates := b.eersAmong(pool, r)
		mean += share * rate
		perTrial += share / b.Design.worth(r.size(), rate, rates)
		floats.AddScaled(means, share, rates)
	}
	return Percentiles(means).Holding(b.Design.least(mean, 1/perTrial))
}

// Band returns the interval of the FRR at the FAR of each point of a curve.
func (b Bootstrap) Band(r Ranking, at Curve) []Interval {
	samples := make([][]float64, len(at))
	scratch := Curve{}
	b.each(b.tested(r.trials), Resamples/4, func(weights []float32) {
		scratch = r.weightedCurve(scratch, weights)
		if len(scratch) == 0 {
			return
		}
		i := 0
		for n, p := range at {
			for i < len(scratch)-1 && scratch[i].FAR > p.FAR {
				i++
			}
			samples[n] = append(samples[n], scratch[i].FRR)
		}
	})
	band := make([]Interval, len(at))
	people, _ := r.People()
	eer, _ := r.Curve().EER()
	worth := float64(people)
	if r.Defined() {
		worth *= b.Design.worth(r.size(), eer, b.EERs(r)) / r.size().people
	}
	for n, p := range at {
		band[n] = Percentiles(samples[n]).Holding(b.Design.least(p.FRR, worth))
	}
	return band
}

// Share returns the interval of the share of trials that are Positive, such as right answers.
func (b Bootstrap) Share(trials []Trial) Interval {
	all := b.tallies(trials)
	shares := make([]float64, 0, Resamples)
	b.each(b.tested(trials), Resamples, func(weights []float32) {
		c := all.weighted(weights)
		shares = append(shares, c.positives/(c.positives+c.negatives))
	})
	whole := all.weighted(slices.Repeat([]float32{1}, b.Subjects))
	counts := make([]float32, b.Subjects)
	f32.Add(counts, all.positives, all.negatives)
	rate := whole.positives / float64(len(trials))
	people := float64(nonZero(counts))
	worth := b.Design.worth(size{people: people, faces: float64(len(trials)), fewest: people}, rate, shares)
	return Percentiles(shares).Holding(b.Design.least(rate, worth))
}
