package recognise

import (
	"context"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/eval"
	"gaborscope/engine/kernel"
	"gaborscope/engine/parallel"
)

const (
	maxRank      = 50
	maxImpostors = 300_000 // beyond this many false claims, evenly spaced ones stand for all
)

// space is the faces on the principal components.
type space struct {
	gallery kernel.Matrix // a row for each component
	probes  kernel.Matrix // a row for each probe
	sums    []float32
}

// inverseLengths returns 1/|g| for each gallery face over the first 1, 2 ... components.
func (s space) inverseLengths() kernel.Matrix {
	inverse, squares := kernel.NewMatrix(s.gallery.Rows, s.gallery.Cols), make([]float32, s.gallery.Cols)
	for k := range inverse.Rows {
		f32.MulAdd(squares, s.gallery.Row(k), s.gallery.Row(k))
		for g, square := range squares {
			inverse.Row(k)[g] = float32(1 / math.Sqrt(float64(square)+1e-30))
		}
	}
	return inverse
}

// distances adds one component at a time, tells nearest the best match after each, and returns the last distances.
func (s space) distances(probe []float32, measure Measure, inverse kernel.Matrix, nearest func(k, match int)) []float32 {
	sum, work := make([]float32, s.gallery.Cols), make([]float32, s.gallery.Cols)
	distances, square := sum, 1e-30
	for k, v := range probe {
		f32.AddScalar(work, s.gallery.Row(k), -v)
		switch measure {
		case L1:
			f32.Abs(work, work)
			f32.Add(sum, sum, work)
		case L2:
			f32.MulAdd(sum, work, work)
		case Mahalanobis:
			f32.Mul(work, work, work)
			f32.AddScaled(sum, 1/s.sums[k], work)
		case Cosine:
			square += float64(v * v)
			f32.AddScaled(sum, v, s.gallery.Row(k))
			f32.Mul(work, sum, inverse.Row(k))
			f32.Scale(work, work, float32(-1/math.Sqrt(square)))
			distances = work
		}
		nearest(k, f32.MinIdx(distances))
	}
	return distances
}

// verdict is what became of one probe.
type verdict struct {
	right  []bool // with 1, 2 ... components
	rank   int    // of the true person, from 0
	claims []eval.Trial
}

func (r *Result) match(ctx context.Context, s space, m Matcher) (Matcher, error) {
	subjectOf, people := r.Cohort.SubjectOf, len(r.Cohort.Subjects)
	verdicts, inverse, spacing := make([]verdict, len(r.Probes)), s.inverseLengths(), 1+len(r.Probes)*people/maxImpostors
	m.Nearest = make([]int, len(r.Probes))
	err := parallel.For(ctx, len(r.Probes), func(p int) error {
		v, truth := &verdicts[p], subjectOf[r.Probes[p]]
		v.right = make([]bool, len(s.sums))
		distances := s.distances(s.probes.Row(p), m.Measure, inverse, func(k, match int) {
			m.Nearest[p], v.right[k] = r.Gallery[match], subjectOf[r.Gallery[match]] == truth
		})
		toPerson := slices.Repeat([]float32{math.MaxFloat32}, people)
		for g, sample := range r.Gallery {
			toPerson[subjectOf[sample]] = min(toPerson[subjectOf[sample]], distances[g])
		}
		for person, distance := range toPerson {
			if distance < toPerson[truth] || distance == toPerson[truth] && person < int(truth) {
				v.rank++
			}
			if genuine := person == int(truth); genuine || distance < math.MaxFloat32 && (p+person)%spacing == 0 {
				v.claims = append(v.claims, eval.Trial{Score: -distance, Positive: genuine, Subject: truth})
			}
		}
		return nil
	})
	if err == nil {
		r.summarise(&m, verdicts)
	}
	return m, err
}

func (r *Result) summarise(m *Matcher, verdicts []verdict) {
	m.Rate, m.Cumulative = make([]float64, len(verdicts[0].right)), make([]float64, min(maxRank, len(r.Cohort.Subjects)))
	var answers, claims []eval.Trial
	for p, v := range verdicts {
		for k, right := range v.right {
			if right {
				m.Rate[k]++
			}
		}
		for rank := v.rank; rank < len(m.Cumulative); rank++ {
			m.Cumulative[rank]++
		}
		answers, claims = append(answers, eval.Trial{Positive: v.rank == 0, Subject: r.Cohort.SubjectOf[r.Probes[p]]}), append(claims, v.claims...)
	}
	for _, counts := range [][]float64{m.Rate, m.Cumulative} {
		for i := range counts {
			counts[i] /= float64(len(verdicts))
		}
	}
	m.Interval = r.Cohort.Bootstrap(r.Settings.Seed).Share(answers)
	curve := eval.Rank(claims).Curve()
	m.EER, _ = curve.EER()
	for _, point := range curve.Thinned(500) {
		m.FAR, m.FRR = append(m.FAR, float32(point.FAR)), append(m.FRR, float32(point.FRR))
	}
}
