package tuning

import (
	"context"
	"slices"
	"time"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/ridge"
	"gaborscope/engine/study"
	"gaborscope/engine/study/features"
	"gaborscope/engine/study/regress"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/memory"
	"gaborscope/engine/sys/parallel"
)

// size is smaller than for one prediction, since a map is more than a hundred fits, each on a part of the face.
var size = ridge.Size{Exact: 640, Rank: 256}

type run struct {
	*Result
	test      *regress.Test
	rows      matrix.Matrix // the faces' spectra, and later their pixels, less the mean
	variances []float32     // of the columns
	best      []float64     // for each shuffle, its highest score anywhere
	live      study.Live[Result]
}

// Run scores every band and region by itself. show, if not nil, is given snapshots as they finish,
// and must return quickly.
func Run(ctx context.Context, faces *study.Faces, s Settings, progress parallel.Progress,
	show func(*Result)) (*Result, error) {
	start := time.Now()
	r, err := newRun(ctx, faces, s, progress.Part(0, 0.05))
	if err != nil {
		return nil, err
	}
	r.live.Snapshot = r.snapshot
	r.live.Show = show
	bands, err := r.bands(ctx)
	if err != nil {
		return nil, err
	}
	err = r.scoreCells(ctx, bands, progress.Part(0.05, 0.6))
	if err != nil {
		return nil, err
	}
	err = r.scoreRegions(ctx, bands, progress.Part(0.6, 1))
	if err != nil {
		return nil, err
	}
	for i, cell := range r.Cells {
		r.Cells[i].P = regress.P(cell.Score, r.best)
	}
	for i, region := range r.Regions {
		r.Regions[i].P = regress.P(region.Score, r.best)
	}
	r.Threshold = regress.Threshold(r.best)
	r.Seconds = time.Since(start).Seconds()
	return r.Result, nil
}

func newRun(ctx context.Context, faces *study.Faces, s Settings, progress parallel.Progress) (*run, error) {
	err := s.Check()
	if err != nil {
		return nil, err
	}
	workers := parallel.Workers()
	needed := 4*faces.Len()*faces.W*faces.H*(1+workers) + regress.Bytes(faces.Len(), s.Settings, workers)
	err = memory.Afford(needed, "use fewer faces or permutations, or a smaller crop")
	if err != nil {
		return nil, err
	}
	label, err := regress.NumberOrClasses(faces, s.Label)
	if err != nil {
		return nil, err
	}
	test, err := regress.NewTest(ctx, faces, label, s.Settings, size)
	if err != nil {
		return nil, err
	}
	r := &run{
		Result: &Result{Record: study.NewRecord(faces.Cohort), Settings: s, Label: test.Tested},
		test:   test,
		best:   slices.Repeat([]float64{-1}, s.Permutations),
	}
	r.Notes = test.Notes
	if size.Reduces(len(test.Rows()), faces.W*faces.H) {
		r.Rank = size.Rank
	}
	r.layOutCells()
	r.layOutRegions()
	r.Average, err = faces.Mean(ctx, test.Rows())
	if err != nil {
		return nil, err
	}
	spectra, err := features.Describe(ctx, faces, features.Set{Name: features.Raw}, progress)
	if err != nil {
		return nil, err
	}
	r.rows = spectra.X.Pick(lists.UpTo(faces.Len()))
	r.variances = spectra.X.Variance
	return r, nil
}

func (r *run) snapshot() *Result {
	copied := *r.Result
	copied.Partial = true
	copied.Cells = slices.Clone(r.Cells)
	copied.Regions = slices.Clone(r.Regions)
	return &copied
}

// part is some of the columns of the faces' rows, with their weights.
type part struct {
	columns []int
	weights []float32
}

// score fits one part of the rows, and enters what it finds. scratch is the goroutine's own.
func (r *run) score(ctx context.Context, p part, scratch *matrix.Matrix, into *Evidence) (eval.Paired, error) {
	scratch.Reshape(len(r.test.Rows()), len(p.columns))
	for i, sample := range r.test.Rows() {
		from := r.rows.Row(sample)
		to := scratch.Row(i)
		for j, column := range p.columns {
			to[j] = from[column]
		}
	}
	fit, err := r.test.Fit(ctx, *scratch, p.weights)
	if err != nil {
		return nil, err
	}
	r.live.Update(func() {
		*into = Evidence{Score: fit.R}
		for shuffle, score := range fit.Chance {
			r.best[shuffle] = max(r.best[shuffle], score)
		}
	})
	return fit.Paired, nil
}

// partOf scales the weights so that the penalty means the same for every part, and leaves out the columns that
// together hold under a thousandth of its variance.
func (r *run) partOf(weights []float32) (p part) {
	negligible := 1e-3 / float32(len(weights))
	features.Normalise(weights, r.variances)
	for column, weight := range weights {
		if weight*r.variances[column] > negligible {
			p.columns = append(p.columns, column)
			p.weights = append(p.weights, weight)
		}
	}
	return p
}

func newScratch() *matrix.Matrix { return new(matrix.Matrix) }
