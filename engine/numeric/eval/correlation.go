package eval

import (
	"math"

	"gaborscope/engine/sys/lists"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Moments are the sums from which a correlation follows. Both variables should be of a size near 1.
type Moments struct{ N, X, Y, XX, YY, XY float64 }

// Add counts other so many more times.
func (m *Moments) Add(times float64, other Moments) {
	m.N += times * other.N
	m.X += times * other.X
	m.Y += times * other.Y
	m.XX += times * other.XX
	m.YY += times * other.YY
	m.XY += times * other.XY
}

// R is Pearson's correlation. It is 0 where a variable is constant but for rounding.
func (m Moments) R() float64 {
	const leastVariance = 1e-9
	spreadX := m.XX - m.X*m.X/m.N
	spreadY := m.YY - m.Y*m.Y/m.N
	if !(min(spreadX, spreadY) > leastVariance*m.N) {
		return 0
	}
	r := (m.XY - m.X*m.Y/m.N) / math.Sqrt(spreadX*spreadY)
	return min(max(r, -1), 1)
}

// Paired holds the moments of each tested subject.
type Paired []Moments

// Pair sums x and y by subject, in order of first appearance.
func Pair(x, y []float32, subjectOf []int32) Paired {
	var paired Paired
	places := map[int32]int{}
	for i, subject := range subjectOf {
		place, seen := places[subject]
		if !seen {
			place = len(paired)
			places[subject] = place
			paired = append(paired, Moments{})
		}
		a := float64(x[i])
		b := float64(y[i])
		paired[place].Add(1, Moments{N: 1, X: a, Y: b, XX: a * a, YY: b * b, XY: a * b})
	}
	return paired
}

// Total is the moments of everyone.
func (p Paired) Total() (total Moments) {
	for _, own := range p {
		total.Add(1, own)
	}
	return total
}

// Interval is that of the correlation: from resampling subjects, widened to hold Fisher's interval counted in people.
func (p Paired) Interval(design Design, seed uint64) Interval {
	if len(p) <= 3 {
		return Interval{-1, 1}
	}
	resampled := make([]float64, 0, Resamples)
	Bootstrap{Subjects: len(p), Seed: seed}.each(lists.UpTo(len(p)), Resamples, func(weights []float32) {
		var drawn Moments
		for subject, times := range weights {
			drawn.Add(float64(times), p[subject])
		}
		resampled = append(resampled, drawn.R())
	})
	z := math.Atanh(p.Total().R())
	reach := distuv.UnitNormal.Quantile(0.975) * math.Sqrt(design.inflation()/float64(len(p)-3))
	return Percentiles(resampled).Holding(Interval{math.Tanh(z - reach), math.Tanh(z + reach)})
}

// Contrast is a weighted sum of correlations on the same subjects, such as their mean or a difference.
type Contrast struct {
	Value    float64  `json:"value"`
	Interval Interval `json:"interval"`
	P        float64  `json:"p"` // two-sided, against 0
}

// Contrasted estimates Σ weight·r. Its variance is the jackknife's over subjects, inflated for the design,
// and is referred to Student's t. There must be two subjects at least.
func Contrasted(correlations []Paired, weights []float64, design Design) Contrast {
	var c Contrast
	without := make([]float64, len(correlations[0]))
	for i, paired := range correlations {
		total := paired.Total()
		c.Value += weights[i] * total.R()
		for subject, own := range paired {
			others := total
			others.Add(-1, own)
			without[subject] += weights[i] * others.R()
		}
	}
	freedom := float64(len(without) - 1)
	variance := design.inflation() * freedom * stat.PopVariance(without, nil)
	standardError := max(math.Sqrt(variance), 1e-6)
	student := distuv.StudentsT{Sigma: 1, Nu: freedom}
	reach := student.Quantile(0.975) * standardError
	c.Interval = Interval{c.Value - reach, c.Value + reach}
	c.P = 2 * student.Survival(math.Abs(c.Value)/standardError)
	return c
}
