// Package average makes the average face of a set, or of each of its groups.
package average

import (
	"context"
	"image"
	"image/draw"
	"slices"
	"sync"

	"gaborscope/engine/numeric/raster"
	"gaborscope/engine/vision/align"

	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/hog"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/picture"
)

const (
	examples      = 6
	colourScaling = 4 // 512 pixels for the usual frame
)

// Settings are everything that decides a result.
type Settings struct {
	study.Selection
	By     string       `json:"by,omitempty"`
	HOG    hog.Settings `json:"hog"`
	Colour bool         `json:"colour,omitempty"` // also average the photos themselves, which reads them all again
}

// Defaults are the settings of docs/methods.md.
func Defaults() Settings {
	return Settings{Selection: study.Selection{Align: crops.Auto, Frame: face.SquareFrame()}, HOG: hog.Defaults()}
}

// Result is never changed once made.
type Result struct {
	study.Record
	Settings Settings `json:"settings"`
	Groups   []Group  `json:"groups"`
}

// Group is the average of some faces.
type Group struct {
	Name      string
	Count     int
	Mean      raster.Plane
	Gradients hog.Gradients
	Histogram hog.Histogram
	Examples  []Example
	Samples   []int       // places in the Cohort
	Colour    image.Image // nil unless asked for
	// InColour are the samples in the Colour average, which lacks the photos that have vanished since they were aligned.
	InColour []int
}

// Example is one of a group's faces.
type Example struct {
	Subject string
	Crop    image.Image
}

// NewGroup describes an average face.
func NewGroup(name string, count int, mean raster.Plane, s hog.Settings) Group {
	gradients := hog.Sobel(mean)
	return Group{Name: name, Count: count, Mean: mean, Gradients: gradients, Histogram: gradients.Histogram(s)}
}

// Run averages each group.
func Run(ctx context.Context, faces *study.Faces, s Settings, progress parallel.Progress) (*Result, error) {
	if err := s.HOG.Check(); err != nil {
		return nil, err
	}
	groups, err := faces.Groups(s.By)
	if err != nil {
		return nil, err
	}
	var used []int // a face with no value in the column is in no group
	for _, g := range groups {
		used = append(used, g.Samples...)
	}
	slices.Sort(used)
	r := &Result{Settings: s, Record: study.NewRecord(faces.CountingLosses(s.By).Subset(used)), Groups: make([]Group, len(groups))}
	inCohort := func(samples []int) (places []int) {
		for _, sample := range samples {
			place, _ := slices.BinarySearch(used, sample)
			places = append(places, place)
		}
		return places
	}
	err = parallel.For(ctx, len(groups), func(n int) error {
		members := groups[n].Samples
		mean, err := faces.MeanContext(ctx, members)
		if err != nil {
			return err
		}
		g := NewGroup(groups[n].Name, len(members), raster.Plane{W: faces.W, H: faces.H, Pix: mean}, s.HOG)
		for i := range min(examples, len(members)) {
			sample := members[i*len(members)/min(examples, len(members))]
			g.Examples = append(g.Examples, Example{faces.Subjects[faces.SubjectOf[sample]], faces.Crops.Image(faces.Rows[sample])})
		}
		g.Samples = inCohort(members)
		r.Groups[n] = g
		return nil
	})
	tick := progress.Counter("Averaging in colour", faces.Len())
	for n := 0; err == nil && s.Colour && n < len(groups); n++ {
		var averaged []int
		r.Groups[n].Colour, averaged, err = inColour(ctx, faces, groups[n].Samples, s.Frame.Scaled(colourScaling), tick)
		r.Groups[n].InColour = inCohort(averaged)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func inColour(ctx context.Context, faces *study.Faces, samples []int, frame face.Frame, tick func()) (image.Image, []int, error) {
	if faces.AsIs {
		frame.W, frame.H = faces.W, faces.H
	}
	mean := image.NewRGBA(image.Rect(0, 0, frame.W, frame.H))
	var mutex sync.Mutex
	var averaged []int
	sums := make([]uint32, len(mean.Pix))
	err := parallel.For(ctx, len(samples), func(i int) error {
		defer tick()
		if aligned := alignedColour(faces, faces.Rows[samples[i]], frame); aligned != nil {
			mutex.Lock()
			defer mutex.Unlock()
			for j, v := range aligned.Pix {
				sums[j] += uint32(v)
			}
			averaged = append(averaged, samples[i])
		}
		return nil
	})
	slices.Sort(averaged)
	count := uint32(len(averaged))
	for j, sum := range sums {
		mean.Pix[j] = uint8((sum + count/2) / max(count, 1))
	}
	return mean, averaged, err
}

// alignedColour is nil for a photo that has vanished since it was loaded.
func alignedColour(faces *study.Faces, row int, frame face.Frame) *image.RGBA {
	photo, err := crops.Photo(faces.Data, row)
	if err != nil {
		return nil
	}
	if !faces.AsIs {
		return align.Colour(photo, faces.Crops.Faces[row].Eyes, frame)
	}
	aligned := image.NewRGBA(image.Rect(0, 0, frame.W, frame.H))
	photo = picture.Shrink(photo, max(frame.W, frame.H))
	draw.Draw(aligned, aligned.Rect, photo, photo.Bounds().Min, draw.Src)
	return aligned
}

// Find returns the group of that name, or nil.
func (r *Result) Find(name string) *Group {
	if i := slices.IndexFunc(r.Groups, func(g Group) bool { return g.Name == name }); i >= 0 {
		return &r.Groups[i]
	}
	return nil
}
