package average

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync"

	"gaborscope/engine/data/pointfile"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/memory"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/warp"
)

// Sharp is an average of photos that were warped to their mean shape.
type Sharp struct {
	Picture *image.RGBA // nil if no photo could be used
	Shape   warp.Shape  // in the picture
	Samples []int       // places in the Cohort of the photos that are really in it
}

// Shortfall counts the photos that are in the grey averages but not in the sharp ones.
type Shortfall struct{ Turned, Shapeless, Unread int }

// Notes say so, in a sentence for each cause.
func (s Shortfall) Notes() (notes []string) {
	add := func(count int, cause string) {
		switch {
		case count == 1:
			notes = append(notes, fmt.Sprintf("The colour averages leave out 1 photo %s.", cause))
		case count > 1:
			notes = append(notes, fmt.Sprintf("The colour averages leave out %d photos %s.", count, cause))
		}
	}
	add(s.Turned, fmt.Sprintf("with the head turned over %d° from those kept", widestTurn))
	add(s.Shapeless, "in which the face's points were not found")
	add(s.Unread, "that could no longer be read")
	return notes
}

// Template returns the points and lines of a sharp average.
func (r *Result) Template(s Sharp) pointfile.Template {
	return pointfile.Template{Points: s.Shape, Lines: r.Scheme.Lines}
}

// sharpener makes the sharp averages of one result.
type sharpener struct {
	faces   *study.Faces
	shapes  shaper
	picture framing
}

// sharpen adds a sharp average to each group. used are all the groups' samples, in order.
func (r *Result) sharpen(ctx context.Context, faces *study.Faces, groups []study.Group, used []int,
	progress parallel.Progress) error {
	finding := 0.0
	if !faces.Crops.HasMeshes() {
		finding = 0.5
	}
	shapes, err := newShaper(ctx, faces, r.Settings, progress.Part(0, finding))
	if err != nil {
		return err
	}
	chosen := make([][]int, len(groups))
	for n, g := range groups {
		chosen[n] = shapes.facingAlike(g.Samples)
		r.Shortfall.Turned += len(g.Samples) - len(chosen[n])
	}
	shapes.Scheme = shapes.bestScheme(faces, slices.Concat(chosen...))
	r.Scheme = shapes.Scheme
	for n, samples := range chosen {
		chosen[n] = slices.DeleteFunc(slices.Clone(samples), shapes.lacks)
		r.Shortfall.Shapeless += len(samples) - len(chosen[n])
	}
	all := slices.Concat(chosen...)
	s := sharpener{faces: faces, shapes: shapes, picture: shapes.frame(all, r.Settings)}
	r.WholeHead = s.picture.shown.left == wholeHead.left && s.picture.shown.right == wholeHead.right
	const perGroup, perWorker, forSums = 4, 24, 32 // bytes a pixel
	pixels := s.picture.size.X * s.picture.size.Y
	err = memory.Afford(pixels*(perGroup*len(groups)+perWorker*parallel.Workers()+forSums), "choose a smaller size")
	if err != nil {
		return err
	}
	tick := progress.Part(finding, 1).Counter("Averaging the photos", len(all))
	for n, samples := range chosen {
		sharp, err := s.average(ctx, samples, tick)
		if err != nil {
			return err
		}
		r.Shortfall.Unread += len(samples) - len(sharp.Samples)
		sharp.Samples = placesIn(used, sharp.Samples)
		r.Groups[n].Sharp = sharp
	}
	r.Notes = slices.Concat(r.Notes, r.Shortfall.Notes(), sizeNotes(r.Settings.Size, s.picture.size))
	return nil
}

// sizeNotes tell of a size that was asked for and could not be had. The usual and the most ask for no exact size.
func sizeNotes(asked int, made image.Point) []string {
	if max(made.X, made.Y) >= asked || asked == UsualSize || asked == MostSize {
		return nil
	}
	return []string{fmt.Sprintf("The colour averages are %d × %d pixels, since no photo is larger.", made.X, made.Y)}
}

func (s sharpener) average(ctx context.Context, samples []int, tick func()) (Sharp, error) {
	if len(samples) == 0 {
		return Sharp{}, nil
	}
	shape := s.shapes.mean(ctx, samples, s.picture)
	mesh := warp.NewMesh(shape, s.picture.size)
	sum := newBlend(s.picture.size)
	var mutex sync.Mutex
	var averaged []int
	err := parallel.For(ctx, len(samples), func(i int) error {
		defer tick()
		photo := s.photo(samples[i])
		if photo == nil {
			return nil
		}
		warped := mesh.Colour(photo, s.shapes.inPhoto(samples[i]))
		mutex.Lock()
		defer mutex.Unlock()
		sum.add(warped, s.shapes.Basis != AsTheyAre)
		averaged = append(averaged, samples[i])
		return nil
	})
	if err != nil {
		return Sharp{}, err
	}
	slices.Sort(averaged)
	if len(averaged) < len(samples) { // the shape, too, must be that of the photos averaged
		return s.average(ctx, averaged, func() {})
	}
	return Sharp{Picture: sum.picture(), Shape: shape, Samples: averaged}, nil
}

// photo is nil if the file has vanished since it was aligned, or its points can no longer fit it.
func (s sharpener) photo(sample int) image.Image {
	photo, err := crops.Photo(s.faces.Data, s.faces.Rows[sample])
	if err != nil || photo.Bounds().Size() != s.shapes.crop(sample).Hash.Size {
		return nil
	}
	return photo
}
