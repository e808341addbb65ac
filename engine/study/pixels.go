package study

import (
	"context"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// Reader gives the pixels of samples. Each goroutine needs its own.
type Reader struct {
	faces           *Faces
	pixels, neutral []float32
}

// NewReader returns a reader of f.
func (f *Faces) NewReader() *Reader {
	return &Reader{faces: f, pixels: make([]float32, f.W*f.H), neutral: make([]float32, f.W*f.H)}
}

// Pixels returns a sample, normalised, and less its neutral for delta features. It is valid until the next call.
func (r *Reader) Pixels(sample int) []float32 {
	f, i := r.faces, r.faces.Rows[sample]
	f.Crops.Normalised(r.pixels, i)
	if f.neutrals != nil {
		f.Crops.Normalised(r.neutral, f.neutrals[i])
		f32.Sub(r.pixels, r.pixels, r.neutral)
	}
	return r.pixels
}

// Sources returns a maker of sources of the samples' features, for one pass over them.
// newExtractor is called once for each source.
func (f *Faces) Sources(newExtractor func() func(dst, pixels []float32),
	progress parallel.Progress) func() matrix.RowSource {
	tick := progress.Counter("Filtering faces", f.Len())
	return func() matrix.RowSource {
		reader := f.NewReader()
		extract := newExtractor()
		return func(dst []float32, sample int) {
			extract(dst, reader.Pixels(sample))
			tick()
		}
	}
}

// Extract returns a row of length features for each sample. newExtractor is called once in each goroutine.
func (f *Faces) Extract(ctx context.Context, length int, newExtractor func() func(dst, pixels []float32),
	progress parallel.Progress) (matrix.Matrix, error) {
	x := matrix.New(f.Len(), length)
	return x, f.ExtractInto(ctx, x, lists.UpTo(f.Len()), newExtractor, progress)
}

// ExtractInto is Extract for the given samples, into the rows of x in their order.
func (f *Faces) ExtractInto(ctx context.Context, x matrix.Matrix, samples []int,
	newExtractor func() func(dst, pixels []float32), progress parallel.Progress) error {
	newSource := f.Sources(newExtractor, progress)
	return parallel.With(ctx, len(samples), newSource, func(source matrix.RowSource, i int) error {
		source(x.Row(i), samples[i])
		return nil
	})
}

// Mean returns the average of the normalised faces, never of their deltas. Nil samples means all.
func (f *Faces) Mean(ctx context.Context, samples []int) ([]float32, error) {
	if samples == nil {
		samples = lists.UpTo(f.Len())
	}
	sums := matrix.New(4, f.W*f.H) // a fixed split, so the mean does not depend on the cores
	err := parallel.For(ctx, sums.Rows, func(part int) error {
		one := make([]float32, sums.Cols)
		for i := part; i < len(samples) && ctx.Err() == nil; i += sums.Rows {
			f.Crops.Normalised(one, f.Rows[samples[i]])
			f32.Add(sums.Row(part), sums.Row(part), one)
		}
		return nil
	})
	mean := make([]float32, sums.Cols)
	for part := range sums.Rows {
		f32.AddScaled(mean, 1/float32(max(len(samples), 1)), sums.Row(part))
	}
	return mean, err
}
