package orient

import (
	"reflect"
	"slices"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/numeric/lgbp"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/sys/parallel"
)

var boldStripes = studytest.Recipe{People: 18, Photos: 2, W: 32, H: 29, Contrast: 1.5}

func quick() Settings {
	s := Defaults()
	s.Label, s.Folds, s.Grid = "striped", 3, 3
	return s
}

func everything(t *testing.T) studytest.Job[Result] {
	s := quick()
	s.By = "half"
	s.IMED, s.Unpruned = true, true
	s.Manual = angles.SetOf(2, 6)
	s.Mapping = lgbp.LDA
	return studytest.NewJob(Run, studytest.AsTheyAre(t, studytest.Synthetic(t, boldStripes), s.Selection), s)
}

func runOn(t *testing.T, d *dataset.Dataset, s Settings) (*Result, error) {
	return Run(t.Context(), studytest.AsTheyAre(t, d, s.Selection), s, parallel.Silent, nil)
}

func rates(o *Outcome) (rates []float64) {
	for _, a := range o.Accuracy {
		rates = append(rates, a.Rate)
	}
	return rates
}

func TestAccuracyMatchesThePeer(t *testing.T) {
	s := Defaults()
	s.Label, s.Where, s.Baselines = "female", []string{"view=front"}, false
	r := studytest.Must(runOn(t, studytest.Real(t, "crops-128"), s))(t)
	studytest.Near(t, "front", 0.03, rates(r.Groups[0].Main()), 0.775, 0.838, 0.863, 0.853, 0.887, 0.873, 0.882, 0.887)
}

func TestTheStripesOrientationIsChosen(t *testing.T) {
	s := quick()
	s.Manual = angles.SetOf(6) // at right angles to them
	o := studytest.Must(runOn(t, studytest.Synthetic(t, boldStripes), s))(t).Groups[0].Main()
	degrees := angles.Degrees(o.Best[0].List()[0])
	if degrees != studytest.Degrees || o.Accuracy[0].Rate < 0.9 || o.Manual.Rate > 0.7 || o.Random[0] > 0.8 {
		t.Errorf("chose %v at %g; the wrong one gives %g and a random one %g",
			o.Best[0], o.Accuracy[0].Rate, o.Manual.Rate, o.Random[0])
	}
	for _, ranked := range o.Ranking {
		if ranked.InOmega != (ranked.Set.Strength(o.Strengths) > 0.125-1e-9) {
			t.Errorf("the HOG rule is wrong about %v", ranked.Set)
		}
	}
}

func TestShuffledLabelsGiveChanceAfterSelection(t *testing.T) {
	const shuffles = 10
	d := studytest.Synthetic(t, studytest.Recipe{People: 40, Photos: 2, W: 24, H: 24})
	s, honest, flattering := quick(), 0.0, 0.0
	for _, s.Label = range studytest.ShuffledLabels(d, shuffles) {
		o := studytest.Must(runOn(t, d, s))(t).Groups[0].Main()
		honest += (o.Accuracy[1].Rate + o.Accuracy[2].Rate + o.Accuracy[3].Rate) / 3 / shuffles
		flattering += o.Ranking[0].Accuracy / shuffles
	}
	t.Logf("held out %.3f, by the figure that chose the set %.3f", honest, flattering)
	if honest < 0.44 || honest > 0.55 || flattering < honest+0.08 {
		t.Error("only the figure that chose the set should be above chance")
	}
}

func TestAFoldPlaysNoPartInItsOwnChoice(t *testing.T) {
	firstChooser := func(d *dataset.Dataset) *chooser {
		r := &run{Result: &Result{Settings: quick()}, faces: studytest.AsTheyAre(t, d, quick().Selection)}
		p := studytest.Must(r.plan())(t)[0]
		if err := r.extract(t.Context(), p.samples, func([]float32) {}, parallel.Silent); err != nil {
			t.Fatal(err)
		}
		s := studytest.Must(r.newSearch(t.Context(), p, new(*Outcome)))(t)
		if err := s.run(t.Context(), parallel.Silent); err != nil {
			t.Fatal(err)
		}
		return s.outers[0]
	}
	d := studytest.Synthetic(t, studytest.Small())
	before := firstChooser(d)
	inFold := func(face int) bool { return face/4%3 == 0 } // flipping keeps each person's share, and so their fold
	studytest.SetLabel(d, "striped", func(face int) bool { return face%2 == 1 != inFold(face) })
	for face, f := range d.Faces {
		if inFold(face) {
			slices.Reverse(f.Pixels[len(f.Pixels)-200:])
		}
	}
	after := firstChooser(d)
	if !slices.Equal(before.strengths, after.strengths) || !slices.Equal(before.ranked(true), after.ranked(true)) {
		t.Error("changing a fold's photos and labels changed the choice that it is tested on")
	}
}

func TestThePapersProtocolBalancesTheTrainingSet(t *testing.T) {
	d, s := studytest.Synthetic(t, studytest.Recipe{People: 40, Photos: 2, W: 24, H: 24}), quick()
	studytest.SetLabel(d, "rare", func(face int) bool { return face < 20 })
	s.Label, s.Paper = "rare", true
	g := studytest.Must(runOn(t, d, s))(t).Groups[0]
	balanced := g.Train.Positive == 12 && g.Train.Negative == 12
	if !balanced || g.Test != (Census{8, 24, 16}) || g.Test.LargerShare() != 0.75 {
		t.Errorf("training %+v, test %+v", g.Train, g.Test)
	}
}

func TestBadInput(t *testing.T) {
	for cause, c := range map[string]struct {
		spoil func(*dataset.Dataset, *Settings)
		fix   string
	}{
		"only one value": {func(_ *dataset.Dataset, s *Settings) {
			s.Where = []string{"striped=1"}
		}, "choose another label"},
		"one subject":      {func(d *dataset.Dataset, _ *Settings) { d.Faces = d.Faces[:2] }, "add more people"},
		"at least 3 folds": {func(d *dataset.Dataset, _ *Settings) { d.Faces = d.Faces[:4] }, "add more people"},
		"does not suit":    {func(_ *dataset.Dataset, s *Settings) { s.Grid = 30 }, "choose"},
	} {
		d, s := studytest.Synthetic(t, boldStripes), quick()
		c.spoil(d, &s)
		_, err := runOn(t, d, s)
		studytest.Refused(t, err, cause, c.fix)
	}
}

func TestAResultIsTheSameOnAnyCoresAndAfterSaving(t *testing.T) {
	studytest.SameOnAnyCores(t, func() *Result {
		r := everything(t).Finish(t)
		if len(r.Groups) != 2 || !r.Groups[1].IMED.Finished || !reflect.DeepEqual(studytest.Reopened(t, r), r) {
			t.Error("a group is missing, or the result changed on saving")
		}
		r.Seconds, r.Milliseconds = 0, [angles.Orientations]float64{}
		return r
	})
}

func TestCancel(t *testing.T) { everything(t).Cancels(t) }

func TestTooLittleMemory(t *testing.T) { everything(t).RefusesLittleMemory(t) }

func TestSnapshots(t *testing.T) {
	everything(t).Watch(t, func(r *Result) {
		for _, g := range r.Groups {
			o := g.Main()
			if !r.Partial || len(o.Ranking) == 0 || o.Finished != (r.Selected(g).Len() == quick().Size) {
				t.Errorf("group %s: %d sets ranked, %v selected", g.Name, len(o.Ranking), r.Selected(g))
			}
		}
	})
}
