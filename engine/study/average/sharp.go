package average

import (
	"context"
	"image"
	"slices"
	"sync"

	"gaborscope/engine/data/pointfile"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/memory"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/head"
	"gaborscope/engine/vision/warp"
)

// Sharp is an average of photos that were warped to their mean shape.
type Sharp struct {
	Picture *image.RGBA // nil if no photo could be used
	Shape   warp.Shape  // in the picture
	Samples []int       // places in the Cohort of the photos that are really in it
	Yaw     float64     // the mean turn of their heads, in degrees; 0 if unknown
}

// Shortfall counts the photos that are in the grey averages but not in the sharp ones.
type Shortfall struct{ Turned, Shapeless, Unread int }

// Notes say so, for each cause.
func (s Shortfall) Notes() []study.Note {
	return slices.DeleteFunc([]study.Note{
		{Kind: study.Turned, Count: s.Turned, Limit: widestTurn},
		{Kind: study.Shapeless, Count: s.Shapeless},
		{Kind: study.Unread, Count: s.Unread},
	}, func(n study.Note) bool { return n.Count == 0 })
}

// Template returns the points and lines of a sharp average.
func (r *Result) Template(s Sharp) pointfile.Template {
	if r.Scheme.Basis == FoundPoints {
		return head.WebMorph(s.Shape)
	}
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
	progress parallel.Progress, show func(*Result)) error {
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
	watched := newPreview(ctx, r, s, chosen, used, show)
	for n, samples := range chosen {
		sharp, err := s.average(ctx, samples, tick, func(sum blend) { watched.update(n, sum) })
		if err != nil {
			return err
		}
		r.Shortfall.Unread += len(samples) - len(sharp.Samples)
		sharp.Samples = placesIn(used, sharp.Samples)
		r.Groups[n].Sharp = sharp
	}
	r.Remarks = slices.Concat(r.Remarks, r.Shortfall.Notes(), sizeNotes(r.Settings.Size, s.picture.size))
	return nil
}

// sizeNotes tell of a size that was asked for and could not be had. The usual and the most ask for no exact size.
func sizeNotes(asked int, made image.Point) []study.Note {
	if max(made.X, made.Y) >= asked || asked == UsualSize || asked == MostSize {
		return nil
	}
	return []study.Note{{Kind: study.SmallerAverages, Count: made.X, Limit: made.Y}}
}

// average reads each photo once. The outline is known only when all have been seen, so they are summed with
// a usual one, and the sum is then bent to the true one. That moves nothing inside the face.
// watch, if not nil, sees the sum after each photo.
func (s sharpener) average(ctx context.Context, samples []int, tick func(), watch func(blend)) (Sharp, error) {
	if len(samples) == 0 {
		return Sharp{}, nil
	}
	shape := s.usualShape(ctx, samples)
	byOutline := s.shapes.Basis == FoundPoints && !s.shapes.areTurned(samples)
	guides := len(shape)
	if s.shapes.Basis == FoundPoints && !byOutline {
		guides = head.FacePoints // from the side, the outline crosses the far cheek and would tear the picture
	}
	mesh := warp.NewMesh(shape[:guides], s.picture.size)
	sum := newBlend(s.picture.size)
	var mutex sync.Mutex
	own := make([]warp.Shape, len(samples))
	err := parallel.For(ctx, len(samples), func(i int) error {
		defer tick()
		if sitter, err := s.sit(samples[i]); err == nil {
			if byOutline { // long hair that was squeezed into the outline would jut out below it
				sitter.Shape = head.Trimmed(sitter.Shape, shape, 1)
			}
			own[i] = sitter.Shape
			warped := mesh.Colour(sitter.Photo, sitter.Shape[:guides])
			mutex.Lock()
			defer mutex.Unlock()
			sum.add(warped, s.shapes.Basis != AsTheyAre)
			if watch != nil {
				watch(sum)
			}
		}
		return nil
	})
	if err != nil {
		return Sharp{}, err
	}
	averaged := lists.Pick(samples, lists.Where(own, func(shape warp.Shape) bool { return shape != nil }))
	if len(averaged) < len(samples) { // the shape, too, must be that of the photos averaged
		return s.average(ctx, averaged, func() {}, watch)
	}
	sharp := Sharp{Picture: sum.picture(), Shape: shape, Samples: slices.Sorted(slices.Values(averaged))}
	sharp.Yaw = s.shapes.meanYaw(averaged)
	if byOutline {
		sharp.Shape = withMiddleOutline(shape, len(own), func(i int) warp.Shape { return own[i] })
		sharp.Picture = warp.NewMesh(sharp.Shape, s.picture.size).Opaque(sharp.Picture, shape)
	}
	return sharp, nil
}

// usualShape is the mean shape of some samples, as far as it is known without reading their photos.
func (s sharpener) usualShape(ctx context.Context, samples []int) warp.Shape {
	shape := s.shapes.mean(ctx, samples, s.picture)
	if s.shapes.Basis != FoundPoints {
		return shape
	}
	usual := func(i int) warp.Shape { return head.Shape(s.shapes.crop(samples[i]).Mesh.Unpack(), nil) }
	return withMiddleOutline(shape, len(samples), usual)
}

// withMiddleOutline returns the face of a shape, within the median outline of so many heads. With the mean, a few
// heads of long hair would pull everyone's jaw out into a bump under each ear.
func withMiddleOutline(shape warp.Shape, count int, headAt func(i int) warp.Shape) warp.Shape {
	outlines := lists.Map(lists.UpTo(count), func(i int) warp.Shape {
		return slices.Clone(head.Carried(head.Onto(headAt(i), shape), shape)[head.FacePoints:])
	})
	return slices.Concat(shape[:head.FacePoints], warp.Median(outlines))
}

// sit fails if the file has vanished since it was aligned, or its points can no longer fit it.
func (s sharpener) sit(sample int) (Sitter, error) {
	if s.shapes.Basis == FoundPoints {
		return Sit(s.faces.Data, s.shapes.set, s.faces.Rows[sample])
	}
	photo, err := Photo(s.faces.Data, s.shapes.set, s.faces.Rows[sample])
	return Sitter{Photo: photo, Shape: s.shapes.inPhoto(sample)}, err
}
