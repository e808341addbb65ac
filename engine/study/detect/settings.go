package detect

import (
	"errors"
	"slices"

	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/vision/crops"
)

// The feature sets that are not a linear bank.
const (
	Raw               = "raw"
	Learned           = "learned"
	Energy            = "energy"
	Downsampled       = "downsampled"
	DownsampledNormed = "downsampled-normalised"
)

// StandardBank is the bank that the papers compare against, and that energy and down-sampling start from.
const StandardBank = "8x8"

// BankSizes are the banks of the paper's Figure 3.
func BankSizes() []string { return []string{"4x4", "8x8", "16x16", "32x32", "64x64", "128x128"} }

// PaperFeatures are all the feature sets that the paper's figures need.
func PaperFeatures() []string {
	return slices.Concat([]string{Raw}, BankSizes(), []string{Downsampled, DownsampledNormed})
}

// Filtering holds the constants of the feature sets.
type Filtering struct {
	Tuning       gabor.Tuning `json:"tuning"`
	Orientations []int        `json:"orientations,omitempty"` // keeps only these, in every bank of eight
	EnergyCell   int          `json:"energy_cell"`
	SampleStep   int          `json:"sample_step"`
}

// Settings are everything that decides a result.
type Settings struct {
	study.Selection
	study.Validation
	Filtering
	Origin       *angles.Origin `json:"origin,omitempty"` // of Orientations, if they were selected on faces
	Labels       []string       `json:"labels"`
	Features     []string       `json:"features"`
	C            float64        `json:"c"`
	ChooseC      bool           `json:"choose_c,omitempty"` // inside each training fold, in place of C
	Permutations int            `json:"permutations,omitempty"`
	Seed         uint64         `json:"seed"`
}

// Defaults are the settings of docs/methods.md, with no label chosen.
func Defaults() Settings {
	return Settings{
		Selection:  study.Selection{Align: crops.Auto, Frame: face.DetectionFrame()},
		Validation: study.Validation{Folds: study.AutoFolds},
		Filtering:  Filtering{Tuning: gabor.MarginTuning(), EnergyCell: 5, SampleStep: 8},
		Features:   []string{Raw, StandardBank, Energy}, C: 1, Seed: 1,
	}
}

// Check refuses settings that cannot run on any data.
func (s Settings) Check() error {
	switch {
	case len(s.Labels) == 0:
		return errors.New("choose at least one label to detect")
	case len(s.Features) == 0:
		return errors.New("choose at least one feature set")
	case s.Permutations < 0 || s.Permutations > 100_000:
		return errors.New("the number of permutations must be from 0 to 100000")
	}
	for _, name := range s.Features {
		if _, err := s.Parse(name); err != nil {
			return err
		}
	}
	if err := study.CheckC(s.C); err != nil {
		return err
	}
	return s.Selection.Check()
}
