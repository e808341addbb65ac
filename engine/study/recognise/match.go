package recognise

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

const (
	batch        = 8 // probes that share one pass over the gallery
	maxRank      = 50
	maxImpostors = 300_000 // beyond this many false claims, evenly spaced ones stand for all
)

// space is the faces on the principal components.
type space struct {
	gallery        matrix.Matrix // a row for each component
	inverseLengths matrix.Matrix // of the gallery's faces, over the first 1, 2 ... components
	probes         matrix.Matrix // a row for each probe
	sums           []float32
}

func newSpace(gallery, probes matrix.Matrix, sums []float32) space {
	s := space{
		gallery: gallery.Transposed(), inverseLengths: matrix.New(gallery.Cols, gallery.Rows),
		probes: probes, sums: sums,
	}
	squares := make([]float32, gallery.Rows)
	for k := range s.gallery.Rows {
		f32.MulAdd(squares, s.gallery.Row(k), s.gallery.Row(k))
		for g, square := range squares {
			s.inverseLengths.Row(k)[g] = float32(1 / math.Sqrt(float64(square)+1e-30))
		}
	}
	return s
}

// add takes one more component of a probe into its sums, and returns its distances so far.
// They are valid until work or sum is next used.
func (s space) add(measure Measure, probe, sum, work []float32) []float32 {
	k := len(probe) - 1
	v := probe[k]
	gallery := s.gallery.Row(k)
	if measure == Cosine {
		f32.AddScaled(sum, -v, gallery)
		f32.Mul(work, sum, s.inverseLengths.Row(k))
		if k == s.gallery.Rows-1 { // the probe's own length changes no order, only the final scores
			f32.Scale(work, work, float32(1/math.Sqrt(float64(f32.SumOfSquares(probe))+1e-30)))
		}
		return work
	}
	f32.AddScalar(work, gallery, -v)
	switch measure {
	case L1:
		f32.Abs(work, work)
		f32.Add(sum, sum, work)
	case Mahalanobis:
		f32.Mul(work, work, work)
		f32.AddScaled(sum, 1/s.sums[k], work)
	default:
		f32.MulAdd(sum, work, work)
	}
	return sum
}

// nearestIsWithin reports whether the first least distance is among those from first up to end.
func nearestIsWithin(distances []float32, first, end int) bool {
	own := f32.Min(distances[first:end])
	beatsEarlier := first == 0 || own < f32.Min(distances[:first])
	return beatsEarlier && (end == len(distances) || own <= f32.Min(distances[end:]))
}

// verdict is what became of one probe.
type verdict struct {
	right   []bool // with 1, 2 ... components
	nearest int    // a place in the cohort
	rank    int    // of the true person, from 0
	claims  []eval.Trial
}

// match fills in the verdicts of some of the probes, given as places in Probes.
func (r *Result) match(ctx context.Context, s space, measure Measure, probes []int, verdicts []verdict) error {
	// The gallery is in order of person, so each person's photos run from their start to the next one's.
	starts := make([]int, len(r.Cohort.Subjects)+1)
	for person := range starts {
		starts[person] = sort.Search(len(r.Gallery), func(g int) bool {
			return int(r.Cohort.SubjectOf[r.Gallery[g]]) >= person
		})
	}
	return parallel.For(ctx, (len(probes)+batch-1)/batch, func(n int) error {
		sums := matrix.New(batch, len(r.Gallery))
		work := make([]float32, len(r.Gallery))
		for k := range s.gallery.Rows {
			for row, p := range probes[n*batch : min((n+1)*batch, len(probes))] {
				v, person := &verdicts[p], r.Cohort.SubjectOf[r.Probes[p]]
				distances := s.add(measure, s.probes.Row(p)[:k+1], sums.Row(row), work)
				v.right = append(v.right, nearestIsWithin(distances, starts[person], starts[person+1]))
				if k == s.gallery.Rows-1 {
					r.judge(v, p, distances, starts)
				}
			}
		}
		return nil
	})
}

// judge ranks the people by their nearest photo to probe p, and scores its claim to be each of them.
func (r *Result) judge(v *verdict, p int, distances []float32, starts []int) {
	truth := int(r.Cohort.SubjectOf[r.Probes[p]])
	people := len(starts) - 1
	own := f32.Min(distances[starts[truth]:starts[truth+1]])
	spacing := 1 + len(r.Probes)*people/maxImpostors
	v.nearest = r.Gallery[f32.MinIdx(distances)]
	for person := range people {
		if starts[person] == starts[person+1] {
			continue
		}
		distance := f32.Min(distances[starts[person]:starts[person+1]])
		if distance < own || distance == own && person < truth {
			v.rank++
		}
		if person == truth || (p+person)%spacing == 0 {
			v.claims = append(v.claims, eval.Trial{Score: -distance, Positive: person == truth, Subject: int32(truth)})
		}
	}
}

func (r *Result) summarise(m *Matcher, verdicts []verdict) {
	// Sets of orientations may differ in how many components they give.
	fullest := slices.MaxFunc(verdicts, func(a, b verdict) int { return len(a.right) - len(b.right) })
	m.Rate = make([]float64, len(fullest.right))
	m.Cumulative = make([]float64, min(maxRank, len(r.Cohort.Subset(r.Gallery).Subjects)))
	var answers, claims []eval.Trial
	for p, v := range verdicts {
		m.Nearest = append(m.Nearest, v.nearest)
		for k := range m.Rate {
			if v.right[min(k, len(v.right)-1)] {
				m.Rate[k]++
			}
		}
		for rank := v.rank; rank < len(m.Cumulative); rank++ {
			m.Cumulative[rank]++
		}
		answers = append(answers, eval.Trial{Positive: v.rank == 0, Subject: r.Cohort.SubjectOf[r.Probes[p]]})
		claims = append(claims, v.claims...)
	}
	for _, counts := range [][]float64{m.Rate, m.Cumulative} {
		for i := range counts {
			counts[i] /= float64(len(verdicts))
		}
	}
	m.Interval = r.Bootstrap().Share(answers)
	ranking := eval.Rank(claims)
	curve := ranking.Curve()
	m.EERInterval = new(r.Bootstrap().EER(ranking))
	m.EER, _ = curve.EER()
	for _, point := range curve.Thinned(500) {
		m.FAR, m.FRR = append(m.FAR, float32(point.FAR)), append(m.FRR, float32(point.FRR))
	}
}
