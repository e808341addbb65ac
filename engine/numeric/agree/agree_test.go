package agree

import (
	"math"
	"math/rand/v2"
	"testing"
)

func rated(person int, values ...float64) Item {
	item := Item{Person: person}
	for rater, value := range values {
		item.Ratings = append(item.Ratings, Rating{rater, value})
	}
	return item
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.4f, want %.4f", what, got, want)
	}
}

// The 50 grant proposals of Wikipedia's "Cohen's kappa".
func TestCohensWorkedExample(t *testing.T) {
	var items []Item
	for cell, count := range []int{20, 5, 10, 15} {
		for range count {
			items = append(items, rated(len(items), float64(cell/2), float64(cell%2)))
		}
	}
	c := Kappa(items, 2)
	near(t, "agreement", c.Agreement.Value, 0.7, 1e-9)
	near(t, "kappa", c.Kappa.Value, 0.4, 1e-9)
}

// The 10 items by 14 raters of Wikipedia's "Fleiss's kappa".
func TestFleissWorkedExample(t *testing.T) {
	var items []Item
	for person, counts := range [][]int{
		{0, 0, 0, 0, 14}, {0, 2, 6, 4, 2}, {0, 0, 3, 5, 6}, {0, 3, 9, 2, 0}, {2, 2, 8, 1, 1},
		{7, 7, 0, 0, 0}, {3, 2, 6, 3, 0}, {2, 5, 3, 2, 2}, {6, 5, 2, 1, 0}, {0, 2, 2, 3, 7},
	} {
		var values []float64
		for category, count := range counts {
			for range count {
				values = append(values, float64(category))
			}
		}
		items = append(items, rated(person, values...))
	}
	c := Kappa(items, 5)
	near(t, "agreement", c.Agreement.Value, 0.378, 5e-4)
	near(t, "kappa", c.Kappa.Value, 0.210, 5e-4)
}

// The six targets and four judges of Shrout and Fleiss (1979), with the values that R's psych and DescTools print.
func TestShroutAndFleissWorkedExample(t *testing.T) {
	items := []Item{
		rated(0, 9, 2, 5, 8), rated(1, 6, 1, 3, 2), rated(2, 8, 4, 6, 8),
		rated(3, 7, 1, 2, 6), rated(4, 10, 5, 6, 9), rated(5, 6, 2, 4, 7),
	}
	check := func(what string, e Estimate, value, low, high float64) {
		near(t, what, e.Value, value, 5e-4)
		near(t, what+" from", e.Interval.Low, low, 5e-4)
		near(t, what+" to", e.Interval.High, high, 5e-3)
	}
	icc := Intraclass(items)
	check("ICC(2,1)", icc.Single, 0.290, 0.019, 0.76)
	check("ICC(2,k)", icc.Mean, 0.620, 0.071, 0.93)
	check("ICC(3,k)", icc.Consistency, 0.909, 0.676, 0.99)
	items[0].Ratings[3].Rater = 4
	icc = Intraclass(items)
	check("ICC(1,1)", icc.Single, 0.166, -0.133, 0.72)
	check("ICC(1,k)", icc.Mean, 0.443, -0.884, 0.91)
}

func TestOneAnswerThroughoutDefinesNothing(t *testing.T) {
	items := []Item{rated(0, 1, 1), rated(1, 1, 1), rated(2, 1, 1)}
	c := Kappa(items, 2)
	if c.Kappa.Known() || c.Agreement.Value != 1 || Intraclass(items).Single.Known() {
		t.Errorf("got %+v", c)
	}
}

type design struct {
	people, photos, raters int
	truth                  float64
}

func designs() (all []design) {
	for _, truth := range []float64{0, 0.5, 0.85} {
		all = append(all, design{12, 1, 2, truth}, design{30, 1, 2, truth}, design{20, 1, 4, truth},
			design{12, 5, 2, truth})
	}
	return all
}

func checkCoverage(t *testing.T, d design, estimate func() Estimate) {
	const trials = 400
	held, known := 0.0, 0.0
	for range trials {
		e := estimate()
		if !e.Known() {
			continue
		}
		known++
		if e.Interval.Holds(d.truth) {
			held++
		}
	}
	t.Logf("%+v: %.3f", d, held/known)
	if !(held/known >= 0.9) {
		t.Errorf("%+v: the interval held the truth in %.3f of the samples", d, held/known)
	}
}

// A rater who sees the true category with probability √κ, and otherwise guesses by prevalence, has that kappa.
func TestKappaIntervalsHoldTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, prevalence := range []float64{0.5, 0.2} {
		guess := func() float64 { return math.Floor(random.Float64() + prevalence) }
		for _, d := range designs() {
			judge := func() []float64 {
				category := guess()
				values := make([]float64, d.raters)
				for rater := range values {
					values[rater] = guess()
					if random.Float64() < math.Sqrt(d.truth) {
						values[rater] = category
					}
				}
				return values
			}
			checkCoverage(t, d, func() Estimate {
				var items []Item
				for person := range d.people {
					usual := judge()
					for range d.photos {
						values := usual
						if random.Float64() < 0.4 {
							values = judge()
						}
						items = append(items, rated(person, values...))
					}
				}
				return Kappa(items, 2).Kappa
			})
		}
	}
}

// Most of a photo's true score is its person's, and a tenth of the error is the rater's own offset.
func TestIntraclassIntervalsHoldTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	normal := func(variance float64) float64 { return math.Sqrt(variance) * random.NormFloat64() }
	for _, d := range designs() {
		checkCoverage(t, d, func() Estimate {
			offsets := make([]float64, d.raters)
			for rater := range offsets {
				offsets[rater] = normal(0.1 * (1 - d.truth))
			}
			var items []Item
			for person := range d.people {
				usual := normal(0.7 * d.truth)
				for range d.photos {
					score := usual + normal(0.3*d.truth)
					values := make([]float64, d.raters)
					for rater := range values {
						values[rater] = score + offsets[rater] + normal(0.9*(1-d.truth))
					}
					items = append(items, rated(person, values...))
				}
			}
			return Intraclass(items).Single
		})
	}
}
