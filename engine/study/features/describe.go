package features

import (
	"context"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// Description is every face as a row.
type Description struct {
	X      matrix.Matrix
	Power  []float32 // each column's variance
	Centre []float32 // what was subtracted from every row
}

// Describe returns the faces' packed spectra for a Linear set, and their features otherwise, less their mean.
func Describe(ctx context.Context, faces *study.Faces, set Set,
	progress parallel.Progress) (*Description, error) {
	x, err := set.rows(ctx, faces, progress)
	if err != nil {
		return nil, err
	}
	d := &Description{X: x, Power: make([]float32, x.Cols)}
	share := 1 / float32(x.Rows)
	if d.Centre, err = x.Centre(ctx, lists.UpTo(x.Rows)); err != nil {
		return nil, err
	}
	return d, x.InStrips(ctx, func(first int, strip matrix.Matrix) {
		power := d.Power[first:][:strip.Cols]
		for i := range strip.Rows {
			f32.MulAdd(power, strip.Row(i), strip.Row(i))
		}
		f32.Scale(power, power, share)
	})
}

func (s Set) rows(ctx context.Context, faces *study.Faces, progress parallel.Progress) (matrix.Matrix, error) {
	if s.Name == Shape {
		return faces.Shapes(ctx, progress)
	}
	return faces.Extract(ctx, s.Length(faces.W, faces.H), func() func(dst, pixels []float32) {
		if s.Linear() {
			return fourier.NewPlan(faces.W, faces.H).Hartley
		}
		return s.Extractor(faces.W, faces.H).Extract
	}, progress)
}

// Weighted scales s so that the rows' mean squared distance from their mean is 1,
// which gives C one meaning for every bank.
func (d *Description) Weighted(s []float32) svm.Features {
	length := f32.DotProduct(s, d.Power)
	if length > 0 {
		f32.Scale(s, s, 1/length)
	}
	return svm.Features{X: d.X, S: s, Centred: true}
}

// Through returns the rows as a set sees them: through its S if it is a bank, and otherwise with equal weights.
// Their Gram method gives the inner products.
func (d *Description) Through(ctx context.Context, set Set, w, h int) (svm.Features, error) {
	if !set.IsBank() {
		return d.Weighted(slices.Repeat([]float32{1}, d.X.Cols)), nil
	}
	plane, err := set.Bank.S(ctx, w, h)
	if err != nil {
		return svm.Features{}, err
	}
	return d.Weighted(plane.Pix), nil
}
