package features

import (
	"slices"

	"gaborscope/engine/numeric/gabor"
)

// The feature sets that are not a linear bank.
const (
	Raw               = "raw"
	Learned           = "learned"
	Energy            = "energy"
	Downsampled       = "downsampled"
	DownsampledNormed = "downsampled-normalised"
	Shape             = "shape" // the face's points, and none of its pixels
)

// StandardBank is the bank that the papers compare against, and that energy and down-sampling start from.
const StandardBank = "8x8"

// BankSizes are the banks of the paper's Figure 3.
func BankSizes() []string { return []string{"4x4", "8x8", "16x16", "32x32", "64x64", "128x128"} }

// Paper are all the feature sets that the paper's figures need.
func Paper() []string {
	return slices.Concat([]string{Raw}, BankSizes(), []string{Downsampled, DownsampledNormed})
}

// Filtering holds the constants of the feature sets.
type Filtering struct {
	Tuning       gabor.Tuning `json:"tuning"`
	Orientations []int        `json:"orientations,omitempty"` // keeps only these, in every bank of eight
	EnergyCell   int          `json:"energy_cell"`
	SampleStep   int          `json:"sample_step"`
}

// DefaultFiltering holds the constants of docs/methods.md.
func DefaultFiltering() Filtering {
	return Filtering{Tuning: gabor.MarginTuning(), EnergyCell: 5, SampleStep: 8}
}

// Usual are the feature sets that a study compares unless told otherwise.
func Usual() []string { return []string{Raw, StandardBank, Energy} }

// Offered are the feature sets that a user can pick without typing a name.
func Offered() []string {
	others := []string{"loggabor-8x8", "haar-8", Learned, Downsampled, DownsampledNormed}
	return slices.Concat([]string{Raw, Energy, Shape}, BankSizes(), others)
}

// NeedMeshes reports whether any of these sets is made of the faces' points, for a study.Selection's Meshes.
func NeedMeshes(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return spelled(name) == Shape })
}
