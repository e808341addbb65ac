package detect

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/fourier"
	"gaborscope/engine/kernel"
	"gaborscope/engine/parallel"
	"gaborscope/engine/study"
	"gaborscope/engine/svm"
)

// The bands of a learned S: octaves of wavelength from 2 pixels up, by sectors of orientation.
const (
	octaves = 6
	sectors = 4
	bands   = octaves * sectors
)

// bandLearner learns S as one weight for each band.
//
// In the SVM's objective S is the prior variance of the weights (equation 14). Where the classes
// differ by d and the faces vary by σ², the best linear weight is d/σ², so a band gets
// S = mean d² / (mean σ²)². d² is estimated from products between different subjects, which
// noise and identity do not inflate.
type bandLearner struct {
	*description
	bandOf    []int
	variance  [bands]float64 // summed over each band; it uses no labels
	width     [bands]float64
	bySubject [][]int
	grams     []kernel.Matrix // by band; nil when they would not fit
	scratch   sync.Pool
}

func bandsOf(w, h int) []int {
	bandOf := make([]int, w*h)
	for i := range bandOf {
		// f and −f must share a band, also on the Nyquist lines, where they are not opposite.
		f := min(i, fourier.Mirror(i/w, h)*w+fourier.Mirror(i%w, w))
		u, v := fourier.Frequency(f%w, w), fourier.Frequency(f/w, h)
		octave := int(min(max(math.Log2(math.Pi/math.Hypot(u, v)), 0), octaves-1))
		bandOf[i] = octave*sectors + int(math.Round(math.Atan2(v, u)/math.Pi*sectors)+2*sectors)%sectors
	}
	return bandOf
}

func newBandLearner(ctx context.Context, d *description, faces *study.Faces, progress parallel.Progress) (*bandLearner, error) {
	l := &bandLearner{description: d, bandOf: bandsOf(faces.W, faces.H), bySubject: make([][]int, len(faces.Subjects))}
	l.scratch.New = func() any { return new(svm.Gram) }
	mean := make([]float32, d.x.Cols)
	for sample, subject := range faces.SubjectOf {
		l.bySubject[subject] = append(l.bySubject[subject], sample)
		f32.AddScaled(mean, 1/float32(d.x.Rows), d.x.Row(sample))
	}
	for f, band := range l.bandOf {
		l.variance[band] += float64(max(d.power[f]-mean[f]*mean[f], 0))
		l.width[band]++
	}
	if bands*gramBytes(d.x.Rows) > min(2<<30, study.Budget()-8*len(d.x.Data)) {
		return l, nil
	}
	var columns kernel.Matrix
	for band := range bands {
		progress("Comparing faces", float64(band)/bands)
		members := slices.DeleteFunc(study.Count(d.x.Cols), func(f int) bool { return l.bandOf[f] != band })
		columns.Reshape(d.x.Rows, len(members))
		for i := range d.x.Rows {
			from, to := d.x.Row(i), columns.Row(i)
			for j, f := range members {
				to[j] = from[f]
			}
		}
		l.grams = append(l.grams, kernel.NewMatrix(d.x.Rows+1, d.x.Rows+1))
		if err := kernel.Gram(ctx, l.grams[band], columns, nil, parallel.Silent); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// differences returns, for each frequency, an unbiased measure of the squared class difference.
func (l *bandLearner) differences(y []int8) []float32 {
	var count [3]float32
	for _, label := range y {
		count[label+1]++
	}
	n := l.x.Cols
	mean, total, own, squares := make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)
	for sample, label := range y {
		if label != 0 {
			f32.AddScaled(mean, 1/(count[0]+count[2]), l.x.Row(sample))
		}
	}
	for _, samples := range l.bySubject {
		clear(own)
		var balance float32
		for _, sample := range samples {
			if label := y[sample]; label != 0 {
				share := float32(label) / count[label+1]
				f32.AddScaled(own, share, l.x.Row(sample))
				balance += share
			}
		}
		f32.AddScaled(own, -balance, mean)
		f32.Add(total, total, own)
		f32.MulAdd(squares, own, own)
	}
	f32.Mul(total, total, total)
	f32.Sub(total, total, squares)
	return total
}

func (l *bandLearner) features(y []int8) svm.Features {
	var ratio [bands]float64 // of signal to variance
	for f, d := range l.differences(y) {
		if band := l.bandOf[f]; l.variance[band] > 0 {
			ratio[band] += float64(d) / l.variance[band]
		}
	}
	floor := max(slices.Max(ratio[:])/1000, 1e-9) // with no sign of signal, S only evens out the bands
	s := make([]float32, l.x.Cols)
	for f, band := range l.bandOf {
		if variance := l.variance[band] / l.width[band]; variance > 1e-9 {
			s[f] = float32(max(ratio[band], floor) / variance)
		}
	}
	return l.weighted(s)
}

// Solve starts cold, since a solution under another S says little about this one.
func (l *bandLearner) Solve(ctx context.Context, y []int8, c float32, _ *svm.Solution) (*svm.Solution, error) {
	rows := l.features(y)
	if l.grams == nil {
		return rows.Solve(ctx, y, c, nil)
	}
	gram := l.scratch.Get().(*svm.Gram)
	defer l.scratch.Put(gram)
	gram.Reset(l.x.Rows)
	var weights [bands]float32
	for f, band := range l.bandOf {
		weights[band] = rows.S[f]
	}
	for i := range l.x.Rows {
		for band, part := range l.grams {
			f32.AddScaled(gram.Products().Row(i), weights[band], part.Row(i)[:l.x.Rows])
		}
	}
	gram.Finish(1)
	return gram.Solve(ctx, y, c, nil)
}
