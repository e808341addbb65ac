package detect

import (
	"context"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study/features"
	"gaborscope/engine/sys/memory"
	"gaborscope/engine/sys/parallel"
)

// learner trains one feature set on the terms of svm.Solver.
// Whatever it chooses, it chooses from the labelled rows alone.
type learner interface {
	train(ctx context.Context, y []int8, c float64, warm *svm.Solution) (trained, error)
}

// trained is a solution, with the penalty and the weighted rows that gave it.
type trained struct {
	*svm.Solution
	c    float64
	rows svm.Features
}

// fixed is a feature set whose weighting does not depend on the labels.
type fixed struct {
	solver svm.Solver
	rows   svm.Features
}

func (f fixed) train(ctx context.Context, y []int8, c float64, warm *svm.Solution) (trained, error) {
	solution, err := f.solver.Solve(ctx, y, float32(c), warm)
	return trained{solution, c, f.rows}, err
}

// wantsGram weighs so many Gram matrices against solving each fold on the features. A solve on the
// features costs about as much as 600 rows of a matrix, and more in step with a penalty above 1.
func (r *run) wantsGram(x matrix.Matrix, matrices int) bool {
	quicker := float64(x.Rows) <= 600*float64(r.solves())*max(r.Settings.C, 1)
	room := min(2<<30, memory.Budget()-4*len(x.Data))
	return quicker && matrices*gramBytes(x.Rows) <= room
}

func gramBytes(n int) int { return 4 * (n + 1) * matrix.Padded(n+1) }

func (r *run) newLearner(ctx context.Context, d *features.Description, set FeatureSet,
	progress parallel.Progress) (learner, error) {
	if set.Name == Learned {
		return newBandLearner(ctx, d, r.faces.W, r.faces.H, r.wantsGram(d.X, bands), progress)
	}
	rows, err := d.Through(ctx, set, r.faces.W, r.faces.H)
	if err != nil {
		return nil, err
	}
	if !r.wantsGram(d.X, 1) {
		return fixed{rows, rows}, nil
	}
	gram, err := rows.Gram(ctx, progress)
	return fixed{gram, rows}, err
}
