package orient

import (
	"gaborscope/engine/study/angles"
)

// The paper's bank.
const (
	Scales       = angles.Scales
	Orientations = angles.Orientations
	All          = angles.All
)

// Set is a choice among the eight orientations.
type Set = angles.Set

// SetOf is angles.SetOf.
func SetOf(orientations ...int) Set { return angles.SetOf(orientations...) }

// Degrees is angles.Degrees.
func Degrees(o int) float64 { return angles.Degrees(o) }
