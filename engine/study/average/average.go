package average

import (
	"context"
	"image"
	"slices"

	"gaborscope/engine/numeric/raster"

	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/hog"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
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
	// InColour are the samples in the Colour average, which lacks photos that have vanished since they were aligned.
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
	cohort := faces.CountingLosses(s.By).Subset(used)
	r := &Result{Settings: s, Record: study.NewRecord(cohort), Groups: make([]Group, len(groups))}
	inCohort := func(samples []int) (places []int) {
		for _, sample := range samples {
			place, _ := slices.BinarySearch(used, sample)
			places = append(places, place)
		}
		return places
	}
	err = parallel.For(ctx, len(groups), func(n int) error {
		members := groups[n].Samples
		mean, err := faces.Mean(ctx, members)
		if err != nil {
			return err
		}
		g := NewGroup(groups[n].Name, len(members), raster.Plane{W: faces.W, H: faces.H, Pix: mean}, s.HOG)
		for i := range min(examples, len(members)) {
			sample := members[i*len(members)/min(examples, len(members))]
			subject := faces.Subjects[faces.SubjectOf[sample]]
			g.Examples = append(g.Examples, Example{Subject: subject, Crop: faces.Crops.Image(faces.Rows[sample])})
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

// Find returns the group of that name, or nil.
func (r *Result) Find(name string) *Group {
	i := slices.IndexFunc(r.Groups, func(g Group) bool { return g.Name == name })
	if i >= 0 {
		return &r.Groups[i]
	}
	return nil
}
