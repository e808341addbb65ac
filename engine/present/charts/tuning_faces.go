package charts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/raster"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/tuning"
	"gaborscope/engine/sys/lists"
)

// blended spreads the regions' scores over their pixels. Those that are not kept count as zero.
func (t tuned) blended(kept func(tuning.Region) bool) raster.Plane {
	sum := raster.NewPlane(t.Cohort.W, t.Cohort.H)
	total := make([]float32, len(sum.Pix))
	for _, region := range t.Regions {
		window := t.Window(region).Pix
		f32.Add(total, total, window)
		if kept(region) {
			f32.AddScaled(sum.Pix, float32(max(region.Score, 0)), window)
		}
	}
	f32.Div(sum.Pix, sum.Pix, total)
	return sum
}

func (t tuned) places() View {
	face := portrait(t.averageFace()).Photo
	_, survivors := t.Survivors()
	counted := fmt.Sprintf("Beats chance: %d of %d", survivors, len(t.Regions))
	tiles := []figure.Tile{
		{Photo: face, Values: t.blended(func(tuning.Region) bool { return true }), Caption: "Every region"},
		{Photo: face, Values: t.blended(tuning.Region.Survives), Caption: counted},
	}
	if t.Partial {
		tiles = tiles[:1]
	}
	top := max(t.BestRegion().Score, t.Threshold, 0.3)
	maps := facePictures("", figure.Pictures{Tiles: tiles, Map: figure.Sequential, Max: top, Bar: "r in new people"})
	maps.point = t.pointAtRegion
	across, down := t.Grid()
	return compose(figure.Figure{
		Title: "Where the face shows " + t.question(),
		Caption: words.Paragraph(fmt.Sprintf("Scores of %d by %d overlapping regions, each used by itself, blended "+
			"on the average face. The second picture keeps those with %s.", across, down, t.correction()),
			t.protocol()),
	}, maps)
}

func (t tuned) pointAtRegion(hit figure.Hit) (Pick, bool) {
	across, down := t.Grid()
	column := min(int(hit.X)*across/t.Cohort.W, across-1)
	row := min(int(hit.Y)*down/t.Cohort.H, down-1)
	if hit.Tile < 0 || !within(row*across+column, t.Regions) {
		return Pick{}, false
	}
	region := t.Regions[row*across+column]
	return say("This region: %s", evidence(region.Evidence)), !region.Pending
}

// FacesThrough shows the faces at the two ends of a map's label, filtered to one of its bands.
// load gives the faces as the run selected them.
func FacesThrough(r *tuning.Result, f gabor.Filter, load func(context.Context) (*study.Faces, error)) Item {
	const about = "Faces from the two ends of the label, as this band alone shows them. " +
		"The first of each row is the average of that end. Each picture has its own contrast."
	t := tuned{source{credit: r.Cohort.Credit}, r}
	id := fmt.Sprintf("tuning-band-%.0f-%.0f", f.Degrees(), 10*f.Wavelength)
	return t.slowItem(id, "Faces through a band", about, func(ctx context.Context) (View, error) {
		faces, err := load(ctx)
		if err != nil {
			return View{}, err
		}
		return t.facesThrough(ctx, faces, f)
	}).ofIndividuals()
}

// ends returns the two classes, or the top and bottom thirds of a number, the most extreme first.
// The data may have changed since the run, so faces are found again by their files.
func (t tuned) ends(faces *study.Faces) (high, low []int) {
	sampleOf := map[string]int{}
	for sample, file := range faces.Files {
		sampleOf[file] = sample
	}
	values := t.Label.Values
	order := lists.UpTo(len(values))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[b], values[a]) })
	for rank, i := range order {
		sample, found := sampleOf[t.Cohort.Files[t.Label.Samples[i]]]
		middling := t.byThirds() && 3*rank >= len(order) && 3*(rank+1) <= 2*len(order)
		switch {
		case !found || middling:
		case t.byThirds() && 2*rank < len(order), !t.byThirds() && values[i] > 0:
			high = append(high, sample)
		default:
			low = append(low, sample)
		}
	}
	if t.byThirds() {
		slices.Reverse(low)
	}
	return high, low
}

// byThirds reports whether the label's values are numbers, as those of classes are once they are adjusted.
func (t tuned) byThirds() bool { return t.Label.IsNumber() || len(t.Settings.Controls) > 0 }

func (t tuned) facesThrough(ctx context.Context, faces *study.Faces, f gabor.Filter) (View, error) {
	const shown = 5
	high, low := t.ends(faces)
	if len(high) == 0 || len(low) == 0 {
		return View{}, errors.New("the run's faces are no longer in the data: run it again")
	}
	viewer := gabor.NewViewer(faces.W, faces.H)
	through := func(pixels []float32, caption string) figure.Tile {
		even, _ := viewer.Response(f, raster.Plane{W: faces.W, H: faces.H, Pix: pixels})
		return figure.Tile{Values: scaled(even, nearPeak(even)), Caption: caption}
	}
	grid := figure.Pictures{Columns: 1 + shown, Min: -1, Max: 1, RowNames: []string{"High", "Low"}}
	if !t.byThirds() {
		grid.RowNames[0], grid.RowNames[1] = words.Classes(t.Label.Positive, t.Label.Negative)
	}
	for _, end := range [][]int{high, low} {
		mean, err := faces.Mean(ctx, end)
		if err != nil {
			return View{}, err
		}
		row := make([]figure.Tile, grid.Columns)
		row[0] = through(mean, "Average")
		for i, sample := range end[:min(len(end), shown)] {
			row[1+i] = through(faces.NewReader().Pixels(sample), faces.Subject(sample))
		}
		grid.Tiles = append(grid.Tiles, row...)
	}
	degrees := math.Round(10*f.Degrees()) / 10
	band := bandName(tuning.Cell{Angle: degrees, CyclesPerFace: float64(t.Cohort.W) / f.Wavelength})
	return compose(figure.Figure{
		Title:   "Faces by " + t.Label.Name + ", through " + band,
		Caption: "The even response of one Gabor filter, scaled for each picture by itself. " + axesNote,
	}, facePictures("", grid)), nil
}
