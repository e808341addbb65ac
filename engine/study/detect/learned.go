package detect

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/svm"
	"gaborscope/engine/study/features"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
)

// The bands of a learned S: octaves of wavelength from 2 pixels up, by sectors of orientation.
const (
	octaves = 6
	sectors = 4
	bands   = octaves * sectors
)

// learningSteps stops the learning early. Run to its end it would stake everything on a few bands.
const learningSteps = 2

// bandLearner learns S as one weight for each band, by multiple kernel learning.
//
// The SVM minimises Σ w²/S (equation 14) plus its loss. Among all S that keep the faces' mean squared
// distance from their mean at 1, the best for a given w is ‖w‖/√power in each band. So S starts flat, and training and
// reweighting take turns.
type bandLearner struct {
	*features.Description
	bandOf []int
	powers [][bands]float32 // of each face
	// grams has for each face a row for each band: its products with the faces up to it. It is nil when too large.
	grams   []matrix.Matrix
	flat    *svm.Gram // the first step's, which no label has shaped
	scratch sync.Pool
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

func newBandLearner(ctx context.Context, d *features.Description, w, h int, withGrams bool,
	progress parallel.Progress) (*bandLearner, error) {
	n := d.X.Rows
	l := &bandLearner{Description: d, bandOf: bandsOf(w, h), powers: make([][bands]float32, n)}
	l.scratch.New = func() any { return svm.NewGram(n) }
	newRow := func() []float32 { return make([]float32, d.X.Cols) }
	err := parallel.With(ctx, n, newRow, func(row []float32, i int) error {
		d.X.Centred(row, i)
		l.powers[i] = l.bandPowers(row)
		return nil
	})
	if err != nil || !withGrams {
		return l, err
	}
	for i := range n {
		l.grams = append(l.grams, matrix.New(bands, i+1))
	}
	spectrum := newRow()
	var columns, gram matrix.Matrix
	for band := range bands {
		progress("Comparing faces", float64(band)/bands)
		members := slices.DeleteFunc(lists.UpTo(d.X.Cols), func(f int) bool { return l.bandOf[f] != band })
		columns.Reshape(n, len(members))
		for i := range n {
			d.X.Centred(spectrum, i)
			to := columns.Row(i)
			for j, f := range members {
				to[j] = spectrum[f]
			}
		}
		gram.Reshape(n, n)
		if err := matrix.Gram(ctx, gram, columns, nil, parallel.Silent); err != nil {
			return nil, err
		}
		for i, products := range l.grams {
			copy(products.Row(band), gram.Row(i))
		}
	}
	l.flat = svm.NewGram(n)
	l.sum(l.flat, l.weighting(flatWeights()))
	return l, nil
}

func flatWeights() []float32 { return slices.Repeat([]float32{1}, bands) }

func (l *bandLearner) weighting(weights []float32) svm.Features {
	s := make([]float32, len(l.bandOf))
	for f, band := range l.bandOf {
		s[f] = weights[band]
	}
	return l.Weighted(s)
}

func (l *bandLearner) bandPowers(spectrum []float32) (powers [bands]float32) {
	for f, band := range l.bandOf {
		powers[band] += spectrum[f] * spectrum[f]
	}
	return powers
}

// train ignores any warm start, since that was reached under an S that saw other faces.
func (l *bandLearner) train(ctx context.Context, lessons ...lesson) ([]trained, error) {
	flat := l.weighting(flatWeights())
	machines := lists.Map(lessons, func(one lesson) trained { return trained{c: one.c, rows: flat} })
	for step := 0; ; step++ {
		err := l.solve(ctx, step, machines, lessons)
		if err != nil || step == learningSteps {
			return machines, err
		}
		scorers, err := scorersOf(ctx, machines)
		if err != nil {
			return nil, err
		}
		for i, scorer := range scorers {
			machines[i].rows = l.reweighted(scorer.Weights, lessons[i].y)
		}
	}
}

// reweighted returns the rows under the best S for a machine's weights.
func (l *bandLearner) reweighted(w []float32, y []int8) svm.Features {
	var power [bands]float32
	for i, label := range y {
		if label != 0 {
			f32.Add(power[:], power[:], l.powers[i][:])
		}
	}
	least := max(1e-9*f32.Sum(power[:]), 1e-30)
	weights := make([]float32, bands)
	for band, square := range l.bandPowers(w) {
		weights[band] = float32(math.Sqrt(float64(square / (power[band] + least))))
	}
	return l.weighting(weights)
}

func (l *bandLearner) solve(ctx context.Context, step int, machines []trained, lessons []lesson) (err error) {
	if l.grams == nil {
		return solveOnFeatures(ctx, machines, lessons)
	}
	gram := l.flat
	if step > 0 {
		gram = l.scratch.Get().(*svm.Gram)
		defer l.scratch.Put(gram)
	}
	for i := 0; err == nil && i < len(machines); i++ {
		if step > 0 {
			l.sum(gram, machines[i].rows)
		}
		machines[i].Solution, err = gram.Solve(ctx, lessons[i].y, float32(lessons[i].c), nil)
	}
	return err
}

// sum makes gram that of the weighted rows.
func (l *bandLearner) sum(gram *svm.Gram, rows svm.Features) {
	weights := make([]float32, bands)
	for f, band := range l.bandOf {
		weights[band] = rows.S[f]
	}
	for i, products := range l.grams {
		row := gram.Products().Row(i)[:i+1]
		clear(row)
		for band, weight := range weights {
			f32.AddScaled(row, weight, products.Row(band))
		}
	}
	matrix.Mirror(gram.Products())
	gram.Finish(1)
}
