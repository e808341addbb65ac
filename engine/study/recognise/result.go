package recognise

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/sys/store"
	"gaborscope/engine/vision/crops"
)

// The feature sets that can be asked for. Chosen orientations add one more, such as 5x4.
const (
	FullBank   = "5x8"
	Eigenfaces = "raw"
)

// Measure is a distance between faces.
type Measure string

// The measures.
const (
	L1          Measure = "l1"
	L2          Measure = "l2"
	Cosine      Measure = "cosine"
	Mahalanobis Measure = "mahalanobis"
)

// Measures lists them all.
func Measures() []Measure { return []Measure{L1, L2, Cosine, Mahalanobis} }

// Title is the measure's name in a legend.
func (m Measure) Title() string { return strings.ToUpper(string(m[:1])) + string(m[1:]) }

// Settings are everything that decides a result.
type Settings struct {
	study.Selection
	Train        int            `json:"train"`                         // gallery photos each; 0 takes half
	Random       bool           `json:"random"`                        // draw them, in place of taking the first
	Split        string         `json:"split,omitempty" names:"label"` // a column that gives the gallery instead
	Features     []string       `json:"features"`
	Orientations angles.Set     `json:"orientations,omitempty"`
	Origin       *angles.Origin `json:"origin,omitempty"` // of Orientations
	Measures     []Measure      `json:"measures"`
	Components   int            `json:"components"` // at most
	Cell         int            `json:"cell"`
	Tuning       gabor.Tuning   `json:"tuning"`
	Seed         uint64         `json:"seed"`
	By           []string       `json:"by,omitempty" names:"label"` // columns by which the errors are broken down
}

// Defaults are the settings of docs/methods.md.
func Defaults() Settings {
	return Settings{
		Selection: study.Selection{Align: crops.Auto, Frame: face.SquareFrame()},
		Features:  []string{FullBank, Eigenfaces},
		Random:    true, Measures: Measures(), Components: 400, Cell: 8, Tuning: gabor.WaveletTuning(), Seed: 1,
	}
}

// SelectedName is the feature set of the chosen orientations; empty when there are none.
func (s Settings) SelectedName() string {
	if s.Orientations == 0 || s.Orientations == angles.All {
		return ""
	}
	return fmt.Sprintf("%dx%d", angles.Scales, s.Orientations.Len())
}

// Sets returns the feature sets to run, without repeats.
func (s Settings) Sets() []string {
	return slices.DeleteFunc([]string{FullBank, s.SelectedName(), Eigenfaces}, func(name string) bool {
		return name == "" || name != s.SelectedName() && !slices.Contains(s.Features, name)
	})
}

// Check refuses settings that cannot run on any data.
func (s Settings) Check() error {
	for _, name := range s.Features {
		if !slices.Contains(s.Sets(), name) {
			return fmt.Errorf("%q is not a feature set for recognition: use 5x8 or raw; "+
				"chosen orientations add their own, such as 5x4", name)
		}
	}
	for _, m := range s.Measures {
		if !slices.Contains(Measures(), m) {
			return fmt.Errorf("%q is not a distance: use l1, l2, cosine or mahalanobis", m)
		}
	}
	switch {
	case len(s.Sets()) == 0 || len(s.Measures) == 0:
		return errors.New("choose at least one feature set and one distance")
	case s.Train < 0:
		return errors.New("the gallery needs at least one photo a person")
	case s.Components < 1 || s.Components > 1000:
		return errors.New("the number of components must be 1 to 1000")
	case s.Cell < 2 || s.Cell > 64:
		return errors.New("blocks must be 2 to 64 pixels wide")
	}
	if err := angles.Wavelets(s.Tuning, angles.All).Check(); err != nil {
		return err
	}
	return s.Selection.Check()
}

// Enrolled says which faces are in the gallery, as a phrase.
func (r *Result) Enrolled() string {
	s, files := r.Settings, "photos"
	if r.Cohort.HasFrames() {
		files = "clips or photos"
	}
	switch {
	case s.Split != "":
		return fmt.Sprintf("the %s marked for training in the column %s", files, s.Split)
	case s.Random:
		return fmt.Sprintf("a random %d of each person's %s", s.Train, files)
	}
	return fmt.Sprintf("the first %d of each person's %s", s.Train, files)
}

// Title is a feature set's name in a legend.
func Title(features string) string {
	switch features {
	case Eigenfaces:
		return "Eigenfaces"
	case FullBank:
		return "Gabor 5×8"
	}
	return "Selected " + strings.Replace(features, "x", "×", 1)
}

// Result is a finished run, or a snapshot of one. It is never changed once reported.
type Result struct {
	study.Record
	Settings Settings    `json:"settings"`
	Gallery  []int       `json:"gallery"` // places in the cohort
	Probes   []int       `json:"probes"`
	Matchers []Matcher   `json:"matchers"`
	Use      *angles.Use `json:"orientation_use,omitempty"` // of the chosen orientations

	Groupings []study.Grouping `json:"groupings,omitempty"` // for Settings.By
}

// Matcher is the outcome of one feature set with one measure. All but Rate use every component.
type Matcher struct {
	Features     string         `json:"features"`
	Measure      Measure        `json:"measure"`
	Filters      int            `json:"filters"`
	Length       int            `json:"length"`
	Milliseconds float64        `json:"milliseconds"` // to describe one face on one core
	Rate         []float64      `json:"rate"`         // with 1, 2 ... components
	Interval     eval.Interval  `json:"interval"`
	Cumulative   []float64      `json:"cumulative"` // the right person is among the nearest 1, 2 ...
	Nearest      []int          `json:"nearest"`    // each probe's match, as a place in the cohort
	FAR          store.Floats   `json:"far"`        // of verification: is this the person claimed?
	FRR          store.Floats   `json:"frr"`
	EER          float64        `json:"eer"`
	EERInterval  *eval.Interval `json:"eer_interval,omitempty"` // nil in runs of version 1
}

// FinalRate is the rate with every component.
func (m Matcher) FinalRate() float64 { return m.Rate[len(m.Rate)-1] }
