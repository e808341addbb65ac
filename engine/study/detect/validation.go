package detect

import (
	"context"
	"sync"

	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study"
)

// The nested choice of C.
const innerFolds = 3

var penalties = [...]float64{0.1, 1, 10, 100}

// warmFolds is the number of folds from which starting at the whole set's solution saves
// more than waiting for it costs.
const warmFolds = 8

// validation cross-validates one label with one learner.
type validation struct {
	*run
	ctx     context.Context
	learner learner
	y       []int8
	folds   study.Folds
	whole   func() (trained, error) // the machine trained on every face that may be trained on
}

func (r *run) newValidation(ctx context.Context, l learner, y []int8, folds study.Folds) *validation {
	v := &validation{run: r, ctx: ctx, learner: l, y: y, folds: folds}
	v.whole = sync.OnceValues(func() (trained, error) { return v.fit(folds.Training(y, v.neverTrained()...), nil) })
	return v
}

// neverTrained is the test side of a fixed split.
func (v *validation) neverTrained() []int {
	if v.folds.Fixed() {
		return []int{0}
	}
	return nil
}

func (v *validation) holdOut(fold int) (trained, error) {
	if v.folds.Fixed() {
		return v.whole()
	}
	if v.folds.Count < warmFolds {
		return v.fit(v.folds.Training(v.y, fold), nil)
	}
	whole, err := v.whole()
	if err != nil {
		return whole, err
	}
	return v.fit(v.folds.Training(v.y, fold), &whole)
}

func (v *validation) fit(y []int8, warm *trained) (t trained, err error) {
	c := v.Settings.C
	if v.Settings.ChooseC {
		if c, err = v.chooseC(y); err != nil {
			return t, err
		}
	}
	var start *svm.Solution
	if warm != nil && warm.c == c {
		start = warm.Solution
	}
	return v.learner.train(v.ctx, y, c, start)
}

func (v *validation) collect(scores []float32, t trained, fold int) {
	collect(scores, t.Solution, v.y, v.folds, fold)
}

func collect(scores []float32, solution *svm.Solution, y []int8, folds study.Folds, fold int) {
	for sample, home := range folds.Of {
		if home == fold && y[sample] != 0 {
			scores[sample] = solution.Scores[sample]
		}
	}
}

// chooseC returns the penalty with the lowest EER over folds of the training faces; ties go to the smaller.
func (v *validation) chooseC(y []int8) (float64, error) {
	inner := study.Inner(y, v.faces.SubjectOf, innerFolds)
	best, lowest := v.Settings.C, 2.0
	for _, c := range penalties {
		scores := unscored(len(y))
		for fold := range inner.Count {
			t, err := v.learner.train(v.ctx, inner.Training(y, fold), c, nil)
			if err != nil {
				return 0, err
			}
			collect(scores, t.Solution, y, inner, fold)
		}
		eer, _ := rank(scores, y, v.faces.SubjectOf).Curve().EER()
		if eer < lowest {
			best, lowest = c, eer
		}
	}
	return best, nil
}
