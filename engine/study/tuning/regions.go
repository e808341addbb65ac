package tuning

import (
	"context"
	"math"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/raster"
	"gaborscope/engine/sys/parallel"
)

// Grid is the number of regions across and down, which makes them nearly square.
func (r *Result) Grid() (across, down int) {
	across = r.Settings.Regions
	down = int(math.Round(float64(across*r.Cohort.H) / float64(r.Cohort.W)))
	return across, min(max(down, 1), 2*mostCellsEachWay)
}

func (r *run) layOutRegions() {
	across, down := r.Grid()
	for i := range across * down {
		r.Regions = append(r.Regions, Region{
			X:        (float64(i%across) + 0.5) * float64(r.Cohort.W) / float64(across),
			Y:        (float64(i/across) + 0.5) * float64(r.Cohort.H) / float64(down),
			Evidence: Evidence{Pending: true},
		})
	}
}

// Window returns each pixel's weight in a region: 1 at its centre, falling to 0 at the centres of its neighbours.
func (r *Result) Window(region Region) raster.Plane {
	across, down := r.Grid()
	tent := func(pixel int, centre float64, regions, pixels int) float64 {
		return max(1-math.Abs(float64(pixel)+0.5-centre)*float64(regions)/float64(pixels), 0)
	}
	window := raster.NewPlane(r.Cohort.W, r.Cohort.H)
	for y := range window.H {
		height := tent(y, region.Y, down, window.H)
		for x := 0; height > 0 && x < window.W; x++ {
			window.Row(y)[x] = float32(height * tent(x, region.X, across, window.W))
		}
	}
	return window
}

func (r *run) scoreRegions(ctx context.Context, bands []part, progress parallel.Progress) error {
	err := r.toPixels(ctx, bands)
	if err != nil {
		return err
	}
	tick := progress.Counter("Testing each region", len(r.Regions))
	return parallel.With(ctx, len(r.Regions), newScratch, func(scratch *matrix.Matrix, i int) error {
		defer tick()
		window := r.Window(r.Regions[i])
		_, err := r.score(ctx, r.partOf(window.Pix), scratch, &r.Regions[i].Evidence)
		return err
	})
}

// toPixels turns the spectra into pictures in which every band has the same variance.
// In plain pixels, coarse shading would drown whatever fine detail a region holds.
func (r *run) toPixels(ctx context.Context, bands []part) error {
	x := r.rows
	gain := make([]float32, x.Cols)
	for _, band := range bands {
		for i, column := range band.columns {
			gain[column] += band.weights[i]
		}
	}
	f32.Sqrt(gain, gain)
	newPlan := func() *fourier.Plan { return fourier.NewPlan(r.Cohort.W, r.Cohort.H) }
	err := parallel.With(ctx, x.Rows, newPlan, func(plan *fourier.Plan, i int) error {
		f32.Mul(x.Row(i), x.Row(i), gain)
		plan.Hartley(x.Row(i), x.Row(i))
		return nil
	})
	power := r.variances
	clear(power)
	for i := range x.Rows {
		f32.MulAdd(power, x.Row(i), x.Row(i))
	}
	f32.Scale(power, power, 1/float32(x.Rows))
	return err
}
