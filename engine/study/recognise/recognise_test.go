package recognise

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

func runOn(t *testing.T, d *dataset.Dataset, s Settings) (*Result, error) {
	return Run(t.Context(), studytest.AsTheyAre(t, d, s.Selection), s, parallel.Silent, nil)
}

func everything(t *testing.T) studytest.Job[Result] {
	s := Defaults()
	s.Orientations, s.Random, s.Cell = angles.SetOf(0, 1, 4, 7), true, 4
	return studytest.NewJob(Run, studytest.AsTheyAre(t, studytest.Synthetic(t, studytest.Small()), s.Selection), s)
}

func TestRatesMatchThePeer(t *testing.T) {
	s := Defaults()
	s.Random = false
	s.Train, s.Features, s.Measures = 5, []string{FullBank}, []Measure{L2}
	rate := studytest.Must(runOn(t, studytest.Real(t, "orl"), s))(t).Matchers[0].Rate
	studytest.Near(t, "rates", 1e-9, []float64{rate[9], rate[49], rate[99], rate[198]}, 0.755, 0.935, 0.945, 0.940)
}

func definedDistance(m Measure, a, b, sums []float32) float64 {
	var l1, l2, whitened, ab, aa, bb float64
	for k := range a {
		x, y := float64(a[k]), float64(b[k])
		l1 += math.Abs(x - y)
		l2 += (x - y) * (x - y)
		whitened += (x - y) * (x - y) / float64(sums[k])
		ab += x * y
		aa += x * x
		bb += y * y
	}
	switch m {
	case L1:
		return l1
	case L2:
		return l2
	case Mahalanobis:
		return whitened
	}
	return -ab / math.Sqrt(aa*bb)
}

func TestMatchingFollowsTheDefinitions(t *testing.T) {
	const people, components = 45, 6 // three photos each, so that one person straddles two panels
	random, sums := rand.New(rand.NewPCG(1, 1)), []float32{9, 5, 3, 2, 1, 0.2}
	cohort := study.Cohort{Subjects: make([]string, people), Files: make([]string, 5*people)}
	r := &Result{Record: study.NewRecord(cohort)}
	points := matrix.New(5*people, components)
	for sample := range points.Rows {
		r.Cohort.SubjectOf = append(r.Cohort.SubjectOf, int32(sample/5))
		for k := range components {
			points.Row(sample)[k] = float32(random.NormFloat64() + 2*math.Sin(float64(sample/5*(k+1))))
		}
		if sample%5 < 3 {
			r.Gallery = append(r.Gallery, sample)
		} else {
			r.Probes = append(r.Probes, sample)
		}
	}
	for _, measure := range Measures() {
		verdicts, faces := make([]verdict, len(r.Probes)), space{points.Pick(r.Gallery), points.Pick(r.Probes), sums}
		err := r.match(t.Context(), faces, measure, lists.UpTo(len(r.Probes)), verdicts)
		if err != nil {
			t.Fatal(err)
		}
		var m Matcher
		r.summarise(&m, verdicts)
		want := make([]float64, components)
		for p, probe := range r.Probes {
			nearest := 0
			for k := range want {
				nearest = slices.MinFunc(r.Gallery, func(a, b int) int {
					distance := func(g int) float64 {
						return definedDistance(measure, points.Row(probe)[:k+1], points.Row(g), sums)
					}
					return int(math.Copysign(1, distance(a)-distance(b)))
				})
				if nearest/5 == probe/5 {
					want[k] += 1 / float64(len(r.Probes))
				}
			}
			if m.Nearest[p] != nearest {
				t.Errorf("%s: probe %d matched %d, want %d", measure, probe, m.Nearest[p], nearest)
			}
		}
		// With one component every cosine is a tie.
		studytest.Near(t, string(measure), 1e-9, m.Rate[1:], want[1:]...)
		ends := []float64{m.Cumulative[0], m.Cumulative[people-1]}
		studytest.Near(t, "the ends of the cumulative curve", 1e-9, ends, m.FinalRate(), 1)
	}
}

func TestProbesPlayNoPartInTraining(t *testing.T) {
	s, d := Defaults(), studytest.Synthetic(t, studytest.Small())
	s.Random = false
	s.Train, s.Components, s.Cell = 2, 3, 4
	all := studytest.Must(runOn(t, d, s))(t)
	for face := 3; face < len(d.Faces); face += 4 {
		d.Faces[face].Excluded = true
	}
	fewer := studytest.Must(runOn(t, d, s))(t)
	for n, m := range fewer.Matchers {
		for p, match := range m.Nearest {
			if got, want := fewer.Cohort.Files[match], all.Cohort.Files[all.Matchers[n].Nearest[2*p]]; got != want {
				t.Fatalf("%s %s: probe %d matches %s, but %s beside other probes", m.Features, m.Measure, p, got, want)
			}
		}
	}
}

func TestTheDefaultGalleryIsASeededDraw(t *testing.T) {
	s, d := Defaults(), studytest.Synthetic(t, studytest.Small())
	s.Features = []string{Eigenfaces}
	gallery := func() []int { return studytest.Must(runOn(t, d, s))(t).Gallery }
	first, again := gallery(), gallery()
	s.Seed++
	var byPlace [4]int
	for _, sample := range first {
		byPlace[sample%4]++
	}
	if !slices.Equal(first, again) || slices.Equal(first, gallery()) || slices.Min(byPlace[:]) < 5 {
		t.Errorf("the gallery takes each person's four photos %v times, or does not follow the seed", byPlace)
	}
}

func TestAProbeIsMatchedWithTheSetSelectedWithoutItsPerson(t *testing.T) {
	s, d := Defaults(), studytest.Synthetic(t, studytest.Small())
	s.Features, s.Measures, s.Cell, s.Components = nil, []Measure{L2}, 4, 2
	faces := studytest.AsTheyAre(t, d, s.Selection)
	given, spare := angles.SetOf(0), angles.SetOf(4)
	nearest := func(set angles.Set, origin *angles.Origin) []int {
		s.Orientations, s.Origin = set, origin
		return studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t).Matchers[0].Nearest
	}
	withGiven, withSpare := nearest(given, nil), nearest(spare, nil)
	firstHalf := angles.NewFold(spare, faces, lists.UpTo(faces.Len()/2))
	got, half := nearest(given, &angles.Origin{Set: given, Folds: []angles.Fold{firstHalf}}), len(withGiven)/2
	if slices.Equal(withGiven[:half], withSpare[:half]) {
		t.Fatal("the two sets cannot be told apart")
	}
	if !slices.Equal(got, slices.Concat(withSpare[:half], withGiven[half:])) {
		t.Errorf("the matches are %v; by the given set %v, by the other %v", got, withGiven, withSpare)
	}
}

func TestANearCopyOfAGalleryPhotoIsNoProbe(t *testing.T) {
	s, d := Defaults(), studytest.Synthetic(t, studytest.Recipe{People: 12, Photos: 4, W: 48, H: 48})
	s.Features, s.Random = []string{Eigenfaces}, false
	d.Faces[3].Pixels = slices.Clone(d.Faces[0].Pixels)
	d.Faces[3].Pixels[100] ^= 8
	r := studytest.Must(runOn(t, d, s))(t)
	for _, probe := range r.Probes {
		if r.Cohort.Files[probe] == d.Faces[3].File {
			t.Error("the copy was matched")
		}
	}
}

func TestAPerfectRateHasAnInterval(t *testing.T) {
	s, d := Defaults(), studytest.Synthetic(t, studytest.Recipe{People: 12, Photos: 4, W: 21, H: 24})
	s.Features, s.Measures = []string{Eigenfaces}, []Measure{L2}
	m := studytest.Must(runOn(t, d, s))(t).Matchers[0]
	studytest.Near(t, "12 of 12 people, by Wilson", 1e-4, []float64{m.FinalRate(), m.Interval.Low}, 1, 0.7575)
}

func TestBadInput(t *testing.T) {
	for cause, c := range map[string]struct {
		spoil func(*dataset.Dataset, *Settings)
		fix   string
	}{
		"no photo is left to recognise": {
			func(_ *dataset.Dataset, s *Settings) { s.Train = 4 }, "make the gallery smaller",
		},
		"too large for crops": {func(_ *dataset.Dataset, s *Settings) { s.Cell = 16 }, "make them smaller"},
		"is not a distance":   {func(_ *dataset.Dataset, s *Settings) { s.Measures = []Measure{"l3"} }, "use l1"},
	} {
		d, s := studytest.Synthetic(t, studytest.Small()), Defaults()
		c.spoil(d, &s)
		_, err := runOn(t, d, s)
		studytest.Refused(t, err, cause, c.fix)
	}
}

func TestUnknownPeopleAreRefusedByType(t *testing.T) {
	d := studytest.Synthetic(t, studytest.Small())
	d.SubjectFrom = ""
	_, err := runOn(t, d, Defaults())
	studytest.Refused(t, err, "at least two known people")
	if !errors.Is(err, ErrTooFewPeople) {
		t.Errorf("the refusal is not typed: %v", err)
	}
}

func TestAResultIsTheSameOnAnyCoresAndAfterSaving(t *testing.T) {
	studytest.SameOnAnyCores(t, func() *Result {
		r := everything(t).Finish(t)
		if len(r.Matchers) != 12 || !reflect.DeepEqual(studytest.Reopened(t, r), r) {
			t.Errorf("%d matchers, or they changed on saving", len(r.Matchers))
		}
		r.Seconds = 0
		for i := range r.Matchers {
			r.Matchers[i].Milliseconds = 0
		}
		return r
	})
}

func TestCancel(t *testing.T) { everything(t).Cancels(t) }

func TestTooLittleMemory(t *testing.T) { everything(t).RefusesLittleMemory(t) }

func TestSnapshots(t *testing.T) {
	everything(t).Watch(t, func(r *Result) {
		m := r.Matchers[len(r.Matchers)-1]
		if !r.Partial || m.FinalRate() < 0.5 {
			t.Errorf("%s %s: partial %t, rate %g", m.Features, m.Measure, r.Partial, m.FinalRate())
		}
	})
}
