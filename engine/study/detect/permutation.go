package detect

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// permute repeats the whole validation on shuffled labels, and counts how often chance does as well.
func (r *run) permute(ctx context.Context, d *Detector, l learner, together int, tick func()) error {
	var asGood atomic.Int64
	err := parallel.For(ctx, r.Settings.Permutations, func(n int) error {
		y := shuffled(r.Label(d.Label).Truth, r.faces.SubjectOf, rand.New(rand.NewPCG(r.Settings.Seed, uint64(n))))
		folds, err := r.faces.FoldsFor(r.Settings.Validation, y)
		if err != nil {
			return err
		}
		v := r.newValidation(parallel.Shared(ctx, r.Settings.Permutations), l, y, folds)
		scores := unscored(len(y))
		for turn := range slices.Chunk(lists.UpTo(folds.Count), together) {
			machines, err := v.holdOut(turn)
			if err != nil {
				return err
			}
			for i, m := range machines {
				collect(scores, m.Solution, y, folds, turn[i])
				tick()
			}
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

// shuffled permutes the known labels at the level at which they vary.
func shuffled(y []int8, subjectOf []int32, random *rand.Rand) []int8 {
	known := func(sample int) bool { return y[sample] != 0 }
	result := make([]int8, len(y))
	for sample, source := range study.Shuffle(y, known, subjectOf, random) {
		result[sample] = y[source]
	}
	return result
}
