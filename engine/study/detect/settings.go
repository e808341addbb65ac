package detect

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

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

// FeatureSet is one way of describing a face.
type FeatureSet struct {
	Name string // in its one standard spelling
	Bank gabor.Bank
	Filtering
}

var bankName = regexp.MustCompile(`^(?:(gabor|loggabor|wavelet)-?)?(\d{1,4})x(\d{1,4})$|^haar-?(\d{1,4})$`)

// Parse reads a feature set's name.
func (f Filtering) Parse(name string) (FeatureSet, error) {
	set := FeatureSet{Name: strings.NewReplacer("×", "x", " ", "", "log-gabor", "loggabor", "normalized", "normalised").Replace(strings.ToLower(name)), Filtering: f}
	switch set.Name {
	case string(gabor.LogGabor):
		set.Name += "-" + StandardBank
	case string(gabor.Haar):
		set.Name += "-8"
	}
	set.Bank = gabor.NewBank(gabor.Gabor, 8, 8)
	if parts := bankName.FindStringSubmatch(set.Name); parts != nil {
		set.Bank, set.Name = parseBank(parts)
	} else if !slices.Contains([]string{Raw, Learned, Energy, Downsampled, DownsampledNormed}, set.Name) {
		return set, fmt.Errorf("%q is not a feature set: use raw, a bank such as 8x8, loggabor-8x8, haar-8, learned, energy, downsampled or downsampled-normalised", name)
	}
	if set.Bank.Family != gabor.Wavelet {
		set.Bank.Tuning = f.Tuning
	}
	if set.Bank.Orientations == 8 && len(f.Orientations) > 0 {
		set.Bank.Only = f.Orientations
	}
	if min(f.EnergyCell, f.SampleStep) < 2 || max(f.EnergyCell, f.SampleStep) > 64 {
		return set, errors.New("the energy cell and the down-sampling step must be 2 to 64 pixels")
	}
	return set, set.Bank.Check()
}

func parseBank(parts []string) (gabor.Bank, string) {
	number := func(digits string) int { n, _ := strconv.Atoi(digits); return n }
	if parts[4] != "" {
		return gabor.NewBank(gabor.Haar, number(parts[4]), 0), fmt.Sprintf("haar-%d", number(parts[4]))
	}
	family, size := gabor.Family(parts[1]), fmt.Sprintf("%dx%d", number(parts[2]), number(parts[3]))
	if family == "" || family == gabor.Gabor {
		return gabor.NewBank(gabor.Gabor, number(parts[2]), number(parts[3])), size
	}
	return gabor.NewBank(family, number(parts[2]), number(parts[3])), string(family) + "-" + size
}

// Linear reports whether the set is a weighting S of the Fourier domain.
func (s FeatureSet) Linear() bool {
	return s.Name != Energy && s.Name != Downsampled && s.Name != DownsampledNormed
}

// IsBank reports whether the set is the full-resolution responses of its Bank.
func (s FeatureSet) IsBank() bool { return s.Linear() && s.Name != Raw && s.Name != Learned }

// Title is the set's name in a legend.
func (s FeatureSet) Title() string {
	title := fmt.Sprintf("%s %d×%d", s.Bank.Family.Title(), s.Bank.Scales, s.Bank.Orientations)
	switch s.Name {
	case Raw:
		return "Raw pixels"
	case Learned:
		return "Learned S"
	case Energy:
		title = "Gabor energy"
	case Downsampled:
		title = "Down-sampled"
	case DownsampledNormed:
		title = "Down-sampled, normalised"
	}
	if s.Bank.Only != nil {
		title += fmt.Sprintf(" (%d of 8 orientations)", len(s.Bank.Scale(0)))
	}
	return title
}

// extractor returns the set's explicit features, or nil for a Linear set.
func (s FeatureSet) extractor(w, h int) gabor.Extractor {
	switch {
	case s.Linear():
		return nil
	case s.Name == Energy:
		return gabor.NewEnergy(s.Bank, w, h, s.EnergyCell)
	}
	return gabor.NewSampled(s.Bank, w, h, s.SampleStep, s.Name == DownsampledNormed)
}

// length is the number of values that describe a face, and of a detector's weights.
func (s FeatureSet) length(w, h int) int {
	if e := s.extractor(w, h); e != nil {
		return e.Len()
	}
	return w * h
}
