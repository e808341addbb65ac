package svm

import (
	"context"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

// Features are rows with the inner product xᵀ·diag(S)·y. That is training on √S-weighted rows.
type Features struct {
	X *matrix.Compact
	S []float32
}

// Gram returns the Gram solver for the same rows. weighted is scratch space.
func (f Features) Gram(ctx context.Context, weighted *matrix.Rounded, progress parallel.Progress) (*Gram, error) {
	g := NewGram(f.X.Rows)
	err := f.X.Weighted(f.X.Mean, f.S).Gram(ctx, g.Products(), weighted, progress)
	g.Finish(1)
	return g, err
}

// Trained is a solution, with the rows that gave it.
type Trained struct {
	*Solution
	Rows Features
}

// Scorer scores a row, as it was before it was compressed, as Weights·x + Offset.
type Scorer struct {
	Weights []float32
	Offset  float32
}

// Scorers returns w = S·Σβ(x − μ) (equation 16) and the offset −w·μ for machines whose rows share one X.
func Scorers(ctx context.Context, machines ...Trained) ([]Scorer, error) {
	found := make([]*sums, len(machines))
	for i, m := range machines {
		if m.weights == nil {
			found[i] = m.Rows.newSums(m.y, m.Beta)
		}
	}
	err := complete(ctx, slices.DeleteFunc(slices.Clone(found), func(s *sums) bool { return s == nil }))
	if err != nil {
		return nil, err
	}
	scorers := make([]Scorer, len(machines))
	for i, m := range machines {
		w, offset := slices.Clone(m.weights), m.offset
		if found[i] != nil {
			w = found[i].weights()
			offset = -f32.DotProduct(w, found[i].mean)
		}
		scorers[i] = Scorer{Weights: w, Offset: offset - f32.DotProduct(w, m.Rows.X.Origin)}
	}
	return scorers, nil
}

// sums gathers μ, the mean of the labelled rows, and Σβx.
type sums struct {
	Features
	y              []int8
	beta           []float32
	bySubtraction  bool // μ follows from the mean of all the rows, and the few that are not labelled
	share          float32
	mean, combined []float32
}

func (f Features) newSums(y []int8, beta []float32) *sums {
	count := max(labelled(y), 1)
	s := &sums{Features: f, y: y, beta: beta, bySubtraction: count > len(y)/2, share: 1 / float32(count)}
	s.mean = make([]float32, f.X.Cols)
	s.combined = make([]float32, f.X.Cols)
	if s.bySubtraction {
		f32.Scale(s.mean, f.X.Mean, float32(len(y))*s.share)
		s.share = -s.share
	}
	return s
}

func (s *sums) isInMean(i int) bool { return (s.y[i] == 0) == s.bySubtraction }

// complete adds every row to sums that share one X.
func complete(ctx context.Context, all []*sums) error {
	const cached = 1 << 17 // columns of all the sums together
	if len(all) == 0 {
		return nil
	}
	cols := all[0].X.Cols
	width := matrix.Padded(min(cols/parallel.WorkersOf(ctx), cached/len(all)) + 1)
	return parallel.For(ctx, (cols+width-1)/width, func(n int) error {
		addRows(all, n*width, min((n+1)*width, cols))
		return nil
	})
}

// addRows completes the columns from first up to end.
func addRows(all []*sums, first, end int) {
	x := all[0].X
	row := make([]float32, end-first)
	for i := range x.Rows {
		if !slices.ContainsFunc(all, func(s *sums) bool { return s.isInMean(i) || s.beta[i] != 0 }) {
			continue
		}
		x.Unpack(row, i, first)
		for _, s := range all {
			if s.isInMean(i) {
				f32.AddScaled(s.mean[first:end], s.share, row)
			}
			if s.beta[i] != 0 {
				f32.AddScaled(s.combined[first:end], s.beta[i], row)
			}
		}
	}
}

// weights returns S·Σβ(x − μ), once every row has been added.
func (s *sums) weights() []float32 {
	w := slices.Clone(s.combined)
	f32.AddScaled(w, -f32.Sum(s.beta), s.mean)
	f32.Mul(w, w, s.S)
	return w
}
