package stimuli

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Kind is the way in which faces are warped.
type Kind string

// The kinds of change, with what an amount of 100% does.
const (
	Unchanged Kind = "none"
	Along     Kind = "along"     // adds the whole difference between two groups
	Average   Kind = "average"   // gives the average face
	Symmetric Kind = "symmetric" // gives the mean of the face and its mirror image
	Morph     Kind = "morph"     // gives the second of two faces
)

// Aspect is what a change acts on.
type Aspect string

// The aspects.
const (
	ShapeAndColour Aspect = "both"
	ShapeOnly      Aspect = "shape"
	ColourOnly     Aspect = "colour"
)

// The limits of a change.
const (
	MostAmount = 300 // per cent, either way
	MostSteps  = 201 // and amounts
)

// Change says how faces are warped. Each kind reads only its own fields.
type Change struct {
	Kind    Kind      `json:"kind"`
	In      Aspect    `json:"in"`
	Amounts []float64 `json:"amounts"` // per cent
	Groups  Groups    `json:"groups,omitzero"`

	First      End  `json:"first,omitzero"`
	Last       End  `json:"last,omitzero"`
	Steps      int  `json:"steps"`                 // pictures, with both ends
	EqualSteps bool `json:"equal_steps,omitempty"` // in Gabor-jet distance, and not in per cent
}

// Groups are the two sets of faces whose difference a transform follows.
type Groups struct {
	// Along is a condition that the faces at the positive end meet, or a column of numbers.
	Along    string `json:"along,omitempty" names:"label"`
	Against  string `json:"against,omitempty" names:"label"` // a condition; empty for all that fail Along
	Extremes int    `json:"extremes,omitempty"`              // of a column of numbers; 0 takes a third at each end
	Dataset  string `json:"dataset,omitempty"`               // the path of another dataset to draw them from
	// Where narrows both. Empty, it is the conditions of the stimuli, but for those on the column of Along.
	Where []string `json:"where,omitempty" names:"label"`
}

// End is a photo or, if none is named, the average of the chosen faces that meet a condition.
type End struct {
	Photo     string `json:"photo,omitempty" names:"file"`
	AverageOf string `json:"average_of,omitempty" names:"label"` // Everyone takes all the chosen faces
}

// Everyone is the AverageOf all the chosen faces.
const Everyone = "all"

func (e End) String() string {
	switch {
	case e.Photo != "":
		return e.Photo
	case e.AverageOf == Everyone:
		return "the average of all the chosen faces"
	}
	return "the average of " + e.AverageOf
}

// Hybrid gives every face the coarse bands of another.
type Hybrid struct {
	With End     `json:"with,omitzero"` // zero for no hybrid
	At   float64 `json:"at"`            // the cycles per face at which each gives half
}

func (c Change) check() error {
	isTooFar := func(amount float64) bool { return !(amount >= -MostAmount && amount <= MostAmount) }
	switch {
	case !slices.Contains([]Kind{Unchanged, Along, Average, Symmetric, Morph}, c.Kind):
		return errors.New("the change is none, along, average, symmetric or morph")
	case !slices.Contains([]Aspect{ShapeAndColour, ShapeOnly, ColourOnly}, c.In):
		return errors.New("a change is in shape, colour or both")
	case c.Kind == Unchanged:
		return nil
	case c.Kind == Morph && (c.First == End{} || c.Last == End{}):
		return errors.New("choose the two faces to morph between")
	case c.Kind == Morph && (c.Steps < 2 || c.Steps > MostSteps):
		return fmt.Errorf("a morph has 2 to %d steps", MostSteps)
	case c.Kind == Morph:
		return nil
	case len(c.Amounts) == 0 || len(c.Amounts) > MostSteps || slices.ContainsFunc(c.Amounts, isTooFar):
		return fmt.Errorf("give 1 to %d amounts, each from -%d to %[2]d per cent", MostSteps, MostAmount)
	case len(slices.Compact(slices.Sorted(slices.Values(c.Amounts)))) < len(c.Amounts):
		return errors.New("an amount is given twice")
	case c.Kind == Along && c.Groups.Along == "":
		return errors.New("choose the group that the faces are to move towards")
	case c.Kind == Along && c.Groups.Along == c.Groups.Against:
		return errors.New("choose two different groups")
	case c.Groups.Extremes < 0:
		return errors.New("the lowest and the highest must be at least 1 each")
	}
	return nil
}

// amounts are those of each source's pictures, in order.
func (c Change) amounts() []float64 {
	switch c.Kind {
	case Unchanged:
		return []float64{0}
	case Morph:
		amounts := make([]float64, c.Steps)
		for i := range amounts {
			amounts[i] = roundAmount(100 * float64(i) / float64(c.Steps-1))
		}
		return amounts
	}
	return c.Amounts
}

// roundAmount keeps an amount as a table gives it.
func roundAmount(amount float64) float64 { return math.Round(100*amount) / 100 }
