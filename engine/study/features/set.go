package features

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/vision/mesh"
)

// Set is one way of describing a face.
type Set struct {
	Name string // in its one standard spelling
	Bank gabor.Bank
	Filtering
}

var bankName = regexp.MustCompile(`^(?:(gabor|loggabor|wavelet)-?)?(\d{1,4})x(\d{1,4})$|^haar-?(\d{1,4})$`)

var standardSpelling = strings.NewReplacer("×", "x", " ", "", "log-gabor", "loggabor", "normalized", "normalised")

func spelled(name string) string { return standardSpelling.Replace(strings.ToLower(name)) }

// Parse reads a feature set's name.
func (f Filtering) Parse(name string) (Set, error) {
	set := Set{Name: spelled(name), Filtering: f}
	switch set.Name {
	case string(gabor.LogGabor):
		set.Name += "-" + StandardBank
	case string(gabor.Haar):
		set.Name += "-8"
	}
	set.Bank = gabor.NewBank(gabor.Gabor, 8, 8)
	parts := bankName.FindStringSubmatch(set.Name)
	if parts != nil {
		set.Bank, set.Name = parseBank(parts)
	} else if !slices.Contains([]string{Raw, Learned, Energy, Shape, Downsampled, DownsampledNormed}, set.Name) {
		return set, fmt.Errorf("%q is not a feature set: use raw, a bank such as 8x8, loggabor-8x8, haar-8, "+
			"learned, energy, shape, downsampled or downsampled-normalised", name)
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
	family := gabor.Family(parts[1])
	size := fmt.Sprintf("%dx%d", number(parts[2]), number(parts[3]))
	if family == "" || family == gabor.Gabor {
		return gabor.NewBank(gabor.Gabor, number(parts[2]), number(parts[3])), size
	}
	return gabor.NewBank(family, number(parts[2]), number(parts[3])), string(family) + "-" + size
}

// Linear reports whether the set is a weighting S of the Fourier domain.
func (s Set) Linear() bool {
	return !slices.Contains([]string{Energy, Shape, Downsampled, DownsampledNormed}, s.Name)
}

// IsBank reports whether the set is the full-resolution responses of its Bank.
func (s Set) IsBank() bool { return s.Linear() && s.Name != Raw && s.Name != Learned }

// Title is the set's name in a legend.
func (s Set) Title() string {
	title := fmt.Sprintf("%s %d×%d", s.Bank.Family.Title(), s.Bank.Scales, s.Bank.Orientations)
	switch s.Name {
	case Raw:
		return "Raw pixels"
	case Shape:
		return "Shape"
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

// Extractor returns the set's explicit features of the pixels; nil for a Linear set and for Shape.
func (s Set) Extractor(w, h int) gabor.Extractor {
	switch {
	case s.Linear() || s.Name == Shape:
		return nil
	case s.Name == Energy:
		return gabor.NewEnergy(s.Bank, w, h, s.EnergyCell)
	}
	return gabor.NewSampled(s.Bank, w, h, s.SampleStep, s.Name == DownsampledNormed)
}

// Length is the number of values that describe a face, and of a detector's weights.
func (s Set) Length(w, h int) int {
	if s.Name == Shape {
		return mesh.ShapeLength
	}
	e := s.Extractor(w, h)
	if e != nil {
		return e.Len()
	}
	return w * h
}

// Restricted reports whether the set filters with only some of its bank's orientations.
func (s Set) Restricted() bool {
	return s.Bank.Only != nil && s.Name != Raw && s.Name != Learned && s.Name != Shape
}

// Fits refuses crops that are too small for the set.
func (s Set) Fits(w, h int) error {
	if s.Name == Energy && min(w, h) < 2*s.EnergyCell {
		return fmt.Errorf("energy cells of %d pixels are too large for crops of %d by %d: "+
			"make them smaller, or leave out energy", s.EnergyCell, w, h)
	}
	return nil
}
