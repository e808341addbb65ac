package detect

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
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
		if eer, _ := rank(scores, y, v.faces.SubjectOf).Curve().EER(); eer < lowest {
			best, lowest = c, eer
		}
	}
	return best, nil
}

// permute repeats the whole validation on shuffled labels, and counts how often chance does as well.
func (r *run) permute(ctx context.Context, d *Detector, l learner, tick func()) error {
	var asGood atomic.Int64
	err := parallel.For(ctx, r.Settings.Permutations, func(n int) error {
		y := shuffled(r.Label(d.Label).Truth, r.faces.SubjectOf, rand.New(rand.NewPCG(r.Settings.Seed, uint64(n))))
		folds, err := r.faces.FoldsFor(r.Settings.Validation, y)
		if err != nil {
			return err
		}
		v, scores := r.newValidation(ctx, l, y, folds), unscored(len(y))
		for fold := range folds.Count {
			solution, err := v.holdOut(fold)
			if err != nil {
				return err
			}
			v.collect(scores, solution, fold)
			tick()
		}
		if eer, _ := rank(scores, y, r.faces.SubjectOf).Curve().EER(); !(eer > d.EER) {
			asGood.Add(1)
		}
		return nil
	})
	d.P = float64(1+asGood.Load()) / float64(1+r.Settings.Permutations)
	return err
}

// shuffled permutes labels at the level at which they vary. Subjects of one class throughout,
// as with gender, exchange their classes; the others have their own faces shuffled.
func shuffled(y []int8, subjectOf []int32, random *rand.Rand) []int8 {
	var bySubject [][]int
	for sample, subject := range subjectOf {
		for int(subject) >= len(bySubject) {
			bySubject = append(bySubject, nil)
		}
		if y[sample] != 0 {
			bySubject[subject] = append(bySubject[subject], sample)
		}
	}
	result := make([]int8, len(y))
	var uniform [][]int
	for _, samples := range bySubject {
		mixed := false
		for i, from := range random.Perm(len(samples)) {
			result[samples[i]], mixed = y[samples[from]], mixed || y[samples[from]] != y[samples[0]]
		}
		if !mixed && len(samples) > 0 {
			uniform = append(uniform, samples)
		}
	}
	for i, from := range random.Perm(len(uniform)) {
		for _, sample := range uniform[i] {
			result[sample] = y[uniform[from][0]]
		}
	}
	return result
}
