package detect

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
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

// description is every face as a row.
type description struct {
	x      matrix.Matrix
	power  []float32 // each column's variance
	centre []float32 // what was subtracted from every row
}

// describe returns the faces' packed spectra for a Linear set, and their features otherwise, less their mean.
func describe(ctx context.Context, faces *study.Faces, set FeatureSet,
	progress parallel.Progress) (*description, error) {
	x, err := faces.Extract(ctx, set.length(faces.W, faces.H), func() func(dst, pixels []float32) {
		if set.Linear() {
			return fourier.NewPlan(faces.W, faces.H).Hartley
		}
		return set.extractor(faces.W, faces.H).Extract
	}, progress)
	if err != nil {
		return nil, err
	}
	d := &description{x: x, power: make([]float32, x.Cols)}
	share := 1 / float32(x.Rows)
	if d.centre, err = x.Centre(ctx, lists.UpTo(x.Rows)); err != nil {
		return nil, err
	}
	return d, x.InStrips(ctx, func(first int, strip matrix.Matrix) {
		power := d.power[first:][:strip.Cols]
		for i := range strip.Rows {
			f32.MulAdd(power, strip.Row(i), strip.Row(i))
		}
		f32.Scale(power, power, share)
	})
}

// weighted scales s so that the rows' mean squared distance from their mean is 1,
// which gives C one meaning for every bank.
func (d *description) weighted(s []float32) svm.Features {
	length := f32.DotProduct(s, d.power)
	if length > 0 {
		f32.Scale(s, s, 1/length)
	}
	return svm.Features{X: d.x, S: s, Centred: true}
}

// wantsGram weighs so many Gram matrices against solving each fold on the features. A solve on the
// features costs about as much as 600 rows of a matrix, and more in step with a penalty above 1.
func (r *run) wantsGram(x matrix.Matrix, matrices int) bool {
	quicker := float64(x.Rows) <= 600*float64(r.solves())*max(r.Settings.C, 1)
	room := min(2<<30, memory.Budget()-4*len(x.Data))
	return quicker && matrices*gramBytes(x.Rows) <= room
}

func gramBytes(n int) int { return 4 * (n + 1) * matrix.Padded(n+1) }

func (r *run) newLearner(ctx context.Context, d *description, set FeatureSet,
	progress parallel.Progress) (learner, error) {
	if set.Name == Learned {
		return newBandLearner(ctx, d, r.faces.W, r.faces.H, r.wantsGram(d.x, bands), progress)
	}
	s := make([]float32, d.x.Cols)
	f32.AddScalar(s, s, 1)
	if set.IsBank() {
		plane, err := set.Bank.S(ctx, r.faces.W, r.faces.H)
		if err != nil {
			return nil, err
		}
		s = plane.Pix
	}
	rows := d.weighted(s)
	if !r.wantsGram(d.x, 1) {
		return fixed{rows, rows}, nil
	}
	gram, err := rows.Gram(ctx, progress)
	return fixed{gram, rows}, err
}
