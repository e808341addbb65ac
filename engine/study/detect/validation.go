package detect

import (
	"context"
	"slices"
	"sync"

	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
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
	// machines has the one that is kept, at the place for nobody. The folds' own are there too if keepsAll is set.
	machines []trained
	keepsAll bool
	earlier  []trained // those machines of a like feature set, if they can be started from
}

func (r *run) newValidation(ctx context.Context, l learner, y []int8, folds study.Folds) *validation {
	v := &validation{run: r, ctx: ctx, learner: l, y: y, folds: folds, machines: make([]trained, folds.Count+1)}
	v.whole = sync.OnceValues(func() (trained, error) {
		machines, err := v.fit(trained{}, v.nobody())
		if err != nil {
			return trained{}, err
		}
		return machines[0], nil
	})
	return v
}

// nobody is the fold after the last. Holding it out gives the machine that is kept.
func (v *validation) nobody() int { return v.folds.Count }

// needsWhole reports whether the folds wait for the machine trained on every face.
func (v *validation) needsWhole() bool { return v.folds.Fixed() || v.folds.Count >= warmFolds }

// turns groups every fold, and nobody, for training so many together.
func (v *validation) turns(together int) [][]int {
	if v.needsWhole() {
		return slices.AppendSeq([][]int{{v.nobody()}}, slices.Chunk(lists.UpTo(v.folds.Count), together))
	}
	return slices.Collect(slices.Chunk(lists.UpTo(v.folds.Count+1), together))
}

// holdOut returns a machine trained without each of some folds.
func (v *validation) holdOut(folds []int) ([]trained, error) {
	var whole trained
	if v.needsWhole() {
		var err error
		whole, err = v.whole()
		if err != nil || v.folds.Fixed() || folds[0] == v.nobody() {
			return []trained{whole}, err
		}
	}
	return v.fit(whole, folds...)
}

// fit trains a machine without each fold. It starts from the fold's earlier machine, or else from the whole one.
func (v *validation) fit(whole trained, folds ...int) ([]trained, error) {
	lessons := make([]lesson, len(folds))
	for i, fold := range folds {
		y := v.folds.Training(v.y, fold)
		if v.folds.Fixed() {
			y = v.folds.Training(v.y, 0) // the test side is never trained on
		}
		c, err := v.chooseC(y)
		if err != nil {
			return nil, err
		}
		lessons[i] = lesson{y: y, c: c}
		warm := whole
		if v.earlier != nil {
			warm = v.earlier[fold]
		}
		if warm.c == c {
			lessons[i].warm = warm.Solution
		}
	}
	return v.learner.train(v.ctx, lessons...)
}

func collect(scores []float32, solution *svm.Solution, y []int8, folds study.Folds, fold int) {
	for sample, home := range folds.Of {
		if home == fold && y[sample] != 0 {
			scores[sample] = solution.Scores[sample]
		}
	}
}

// chooseC returns the given penalty, or if asked the one with the lowest EER over folds of the training faces.
// Ties go to the smaller.
func (v *validation) chooseC(y []int8) (float64, error) {
	if !v.Settings.ChooseC {
		return v.Settings.C, nil
	}
	inner := study.Inner(y, v.faces.SubjectOf, innerFolds)
	best, lowest := v.Settings.C, 2.0
	for _, c := range penalties {
		lessons := make([]lesson, inner.Count)
		for fold := range lessons {
			lessons[fold] = lesson{y: inner.Training(y, fold), c: c}
		}
		machines, err := v.learner.train(v.ctx, lessons...)
		if err != nil {
			return 0, err
		}
		scores := unscored(len(y))
		for fold, m := range machines {
			collect(scores, m.Solution, y, inner, fold)
		}
		eer, _ := rank(scores, y, v.faces.SubjectOf).Curve().EER()
		if eer < lowest {
			best, lowest = c, eer
		}
	}
	return best, nil
}
