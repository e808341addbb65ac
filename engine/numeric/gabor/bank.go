package gabor

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Family is a kind of filter.
type Family string

// The families.
const (
	Gabor    Family = "gabor"    // the margin paper's equation 1
	LogGabor Family = "loggabor" // Gaussian in log frequency and in angle, with no DC
	Haar     Family = "haar"     // vertical, horizontal and chequered steps
	Wavelet  Family = "wavelet"  // the orientation paper's equation 1
)

// Title is the family's name in a sentence.
func (f Family) Title() string {
	switch f {
	case Gabor:
		return "Gabor"
	case LogGabor:
		return "Log-Gabor"
	case Haar:
		return "Haar"
	case Wavelet:
		return "Gabor wavelet"
	}
	return ""
}

// MaxBankSide is the most scales, and the most orientations, that a bank may have.
const MaxBankSide = 128

const haarKinds = 3

// Tuning places a bank's filters in frequency.
type Tuning struct {
	Shortest float64 `json:"shortest"` // wavelength, in pixels
	Longest  float64 `json:"longest"`
	Width    float64 `json:"width"` // the envelope's sigma, in wavelengths
}

// MarginTuning covers 2 to 32 pixels, with sigma = π / ω.
func MarginTuning() Tuning { return Tuning{Shortest: 2, Longest: 32, Width: 0.5} }

// WaveletTuning gives five scales k_max = π/2, f = √2 and σ = 2π.
func WaveletTuning() Tuning { return Tuning{Shortest: 4, Longest: 16, Width: 1} }

// Bank is a grid of filters: scales by orientations.
type Bank struct {
	Family       Family
	Scales       int
	Orientations int
	Tuning       Tuning
	Only         []int // the orientations to keep; nil keeps all
}

// NewBank returns a bank with its paper's tuning.
func NewBank(family Family, scales, orientations int) Bank {
	b := Bank{Family: family, Scales: scales, Orientations: orientations, Tuning: MarginTuning()}
	switch family {
	case Wavelet:
		b.Tuning = WaveletTuning()
	case Haar:
		b.Orientations = haarKinds
	}
	return b
}

// Check refuses a bank that is too large, or that no picture could carry.
func (b Bank) Check() error {
	t := b.Tuning
	narrowest := 0.1
	if b.Family == Wavelet {
		narrowest = 0.9
	}
	switch {
	case min(b.Scales, b.Orientations) < 1 || max(b.Scales, b.Orientations) > MaxBankSide:
		return fmt.Errorf("a bank has 1 to %d scales and 1 to %[1]d orientations", MaxBankSide)
	case !(t.Shortest >= 2 && t.Longest >= t.Shortest && t.Longest <= 1024):
		return errors.New("wavelengths must rise from at least 2 to at most 1024 pixels")
	case !(t.Width >= narrowest && t.Width <= 8):
		return fmt.Errorf("the filter width must be %g to 8 wavelengths", narrowest)
	case b.Only != nil && (len(b.Only) == 0 || slices.Min(b.Only) < 0 || slices.Max(b.Only) >= b.Orientations):
		return fmt.Errorf("choose at least one orientation, numbered from 0 to %d", b.Orientations-1)
	}
	return nil
}

// Filter is one member of a bank.
type Filter struct {
	Family     Family
	Wavelength float64 // pixels
	Angle      float64 // radians, from 0 up to π
	Sigma      float64 // pixels
}

// Filter returns the filter of one scale and orientation, both counted from 0.
func (b Bank) Filter(scale, orientation int) Filter {
	position := (float64(scale) + 0.5) / float64(b.Scales)
	if b.Family == Wavelet { // its scales include both ends of the range
		position = float64(scale) / float64(max(b.Scales-1, 1))
	}
	angle := math.Pi * float64(orientation) / float64(b.Orientations)
	if b.Family == Haar {
		angle = math.Pi / 4 * float64(orientation)
	}
	wavelength := b.Tuning.Shortest * math.Pow(b.Tuning.Longest/b.Tuning.Shortest, position)
	return Filter{Family: b.Family, Wavelength: wavelength, Angle: angle, Sigma: b.Tuning.Width * wavelength}
}

// Scale returns the kept filters of one scale.
func (b Bank) Scale(scale int) []Filter {
	filters := make([]Filter, 0, b.Orientations)
	for o := range b.Orientations {
		if b.Only == nil || slices.Contains(b.Only, o) {
			filters = append(filters, b.Filter(scale, o))
		}
	}
	return filters
}

// Filters returns every kept filter, scale first.
func (b Bank) Filters() []Filter {
	var filters []Filter
	for s := range b.Scales {
		filters = append(filters, b.Scale(s)...)
	}
	return filters
}

// Len is the number of kept filters.
func (b Bank) Len() int { return b.Scales * len(b.Scale(0)) }

// Degrees is the filter's angle in degrees.
func (f Filter) Degrees() float64 { return f.Angle * 180 / math.Pi }

func (f Filter) omega() float64 { return 2 * math.Pi / f.Wavelength }
