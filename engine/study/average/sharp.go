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
	// Samples lack the photos that have no points, or have changed or vanished since they were aligned.
	Samples []int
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
	shapes, err := newShaper(ctx, faces, used, r.Settings.Align, progress.Part(0, finding))
	if err != nil {
		return err
	}
	r.Scheme = shapes.Scheme
	lacksShape := func(sample int) bool { return !shapes.has(sample) }
	shaped := slices.DeleteFunc(slices.Clone(used), lacksShape)
	s := sharpener{faces: faces, shapes: shapes, picture: shapes.frame(shaped, r.Settings)}
	r.WholeHead = s.picture.shown.left == wholeHead.left && s.picture.shown.right == wholeHead.right
	const perGroup, perWorker, forSums = 4, 24, 32 // bytes a pixel
	pixels := s.picture.size.X * s.picture.size.Y
	err = memory.Afford(pixels*(perGroup*len(groups)+perWorker*parallel.Workers()+forSums), "choose a smaller size")
	if err != nil {
		return err
	}
	tick := progress.Part(finding, 1).Counter("Averaging the photos", len(shaped))
	averaged := 0
	for n, g := range groups {
		sharp, err := s.average(ctx, slices.DeleteFunc(slices.Clone(g.Samples), lacksShape), tick)
		if err != nil {
			return err
		}
		averaged += len(sharp.Samples)
		sharp.Samples = placesIn(used, sharp.Samples)
		r.Groups[n].Sharp = sharp
	}
	r.noteShortfalls(len(used)-len(shaped), len(shaped)-averaged, s.picture.size)
	return nil
}

func (r *Result) noteShortfalls(shapeless, unread int, size image.Point) {
	if shapeless > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Photos left out of the colour averages because "+
			"the face's points could not be found: %d.", shapeless))
	}
	if unread > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Photos left out of the colour averages because "+
			"they could no longer be read: %d.", unread))
	}
	if max(size.X, size.Y) < r.Settings.Size && r.Settings.Size != UsualSize && r.Settings.Size != MostSize {
		r.Notes = append(r.Notes, fmt.Sprintf("The colour averages are %d × %d pixels, since no photo is larger.",
			size.X, size.Y))
	}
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
