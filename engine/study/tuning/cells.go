package tuning

import (
	"context"
	"slices"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/sys/parallel"
)

func (r *run) layOutCells() {
	for i, f := range r.Settings.Bank().Filters() {
		r.Cells = append(r.Cells, Cell{
			Angle:         180 * float64(i%r.Settings.Orientations) / float64(r.Settings.Orientations),
			Wavelength:    f.Wavelength,
			CyclesPerFace: float64(r.Cohort.W) / f.Wavelength,
			Evidence:      Evidence{Pending: true},
		})
	}
}

// bands returns each cell's filter as a weighting S of the spectra.
func (r *run) bands(ctx context.Context) ([]part, error) {
	bands := make([]part, len(r.Cells))
	return bands, parallel.For(ctx, len(bands), func(i int) error {
		alone := r.Settings.Bank()
		alone.Scales = 1
		alone.Only = []int{i % alone.Orientations}
		wavelength := r.Cells[i].Wavelength
		alone.Tuning = gabor.Tuning{Shortest: wavelength, Longest: wavelength, Width: alone.Tuning.Width}
		s, err := alone.S(ctx, r.Cohort.W, r.Cohort.H)
		if err == nil {
			bands[i] = r.partOf(s.Pix)
		}
		return err
	})
}

func (r *run) scoreCells(ctx context.Context, bands []part, progress parallel.Progress) error {
	paired := make([]eval.Paired, len(bands))
	tick := progress.Counter("Testing each band", len(bands))
	err := parallel.With(ctx, len(bands), newScratch, func(scratch *matrix.Matrix, i int) (err error) {
		defer tick()
		paired[i], err = r.score(ctx, bands[i], scratch, &r.Cells[i].Evidence)
		return err
	})
	if err != nil {
		return err
	}
	r.summarise(paired)
	r.live.Flush()
	return nil
}

// summarise takes the means of the map's rows and columns, and sets the horizontal column against the vertical.
func (r *run) summarise(cells []eval.Paired) {
	s := r.Settings
	evenly := func(n int, total float64) []float64 { return slices.Repeat([]float64{total / float64(n)}, n) }
	columns := make([][]eval.Paired, s.Orientations)
	for row := range slices.Chunk(cells, s.Orientations) {
		r.ByScale = append(r.ByScale, eval.Contrasted(row, evenly(s.Orientations, 1), s.Design()))
		for orientation, cell := range row {
			columns[orientation] = append(columns[orientation], cell)
		}
	}
	for _, column := range columns {
		r.ByOrientation = append(r.ByOrientation, eval.Contrasted(column, evenly(s.Scales, 1), s.Design()))
	}
	both := slices.Concat(columns[r.Horizontal()], columns[Vertical])
	signs := slices.Concat(evenly(s.Scales, 1), evenly(s.Scales, -1))
	r.HorizontalVertical = eval.Contrasted(both, signs, s.Design())
}
