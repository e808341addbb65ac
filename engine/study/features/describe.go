package features

import (
	"context"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
)

// Description is every face as a row.
type Description struct {
	X        *matrix.Compact
	weighted matrix.Rounded // scratch space
}

// Describe returns the faces' packed spectra for a Linear set, and their features otherwise.
func Describe(ctx context.Context, faces *study.Faces, set Set, progress parallel.Progress) (*Description, error) {
	newSource, err := set.kind.reading.open(ctx, set, faces, progress)
	if err != nil {
		return nil, err
	}
	x, err := matrix.Compress(ctx, faces.Len(), set.Length(faces.W, faces.H), newSource)
	return &Description{X: x}, err
}

// Normalise scales the weights of columns with these variances so that the rows' mean squared distance
// from their mean is 1, which gives C one meaning for every bank.
func Normalise(weights, variances []float32) {
	length := f32.DotProduct(weights, variances)
	if length > 0 {
		f32.Scale(weights, weights, 1/length)
	}
}

// Weighted returns the rows under s, which it normalises.
func (d *Description) Weighted(s []float32) svm.Features {
	Normalise(s, d.X.Variance)
	return svm.Features{X: d.X, S: s}
}

// Through returns the rows as a set sees them: each bank through its S, and all else with equal weights.
// Each part of a join is normalised by itself, so it keeps the weight that it would have alone.
func (d *Description) Through(ctx context.Context, set Set, w, h int) (svm.Features, error) {
	var all []float32
	for _, part := range set.Parts() {
		weights := slices.Repeat([]float32{1}, part.Length(w, h))
		if part.IsBank() {
			plane, err := part.Bank.S(ctx, w, h)
			if err != nil {
				return svm.Features{}, err
			}
			weights = plane.Pix
		}
		Normalise(weights, d.X.Variance[len(all):][:len(weights)])
		if set.alone != "" && set.alone != part.Name {
			clear(weights)
		}
		all = append(all, weights...)
	}
	return svm.Features{X: d.X, S: all}, nil
}

// Gram returns the solver for these rows under some weighting. It is for one goroutine at a time.
func (d *Description) Gram(ctx context.Context, rows svm.Features, progress parallel.Progress) (*svm.Gram, error) {
	return rows.Gram(ctx, &d.weighted, progress)
}
