package detect

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"gaborscope/engine/sys/parallel"
)

// permute repeats the whole validation on shuffled labels, and counts how often chance does as well.
func (r *run) permute(ctx context.Context, d *Detector, l learner, tick func()) error {
	var asGood atomic.Int64
	err := parallel.For(ctx, r.Settings.Permutations, func(n int) error {
		y := shuffled(r.Label(d.Label).Truth, r.faces.SubjectOf, rand.New(rand.NewPCG(r.Settings.Seed, uint64(n))))
		folds, err := r.faces.FoldsFor(r.Settings.Validation, y)
		if err != nil {
			return err
		}
		v := r.newValidation(ctx, l, y, folds)
		scores := unscored(len(y))
		for fold := range folds.Count {
			solution, err := v.holdOut(fold)
			if err != nil {
				return err
			}
			v.collect(scores, solution, fold)
			tick()
		}
		eer, _ := rank(scores, y, r.faces.SubjectOf).Curve().EER()
		if !(eer > d.EER) {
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
			result[samples[i]] = y[samples[from]]
			mixed = mixed || y[samples[from]] != y[samples[0]]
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
