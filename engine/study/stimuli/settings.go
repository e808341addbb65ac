package stimuli

import (
	"errors"
	"fmt"
	"slices"

	"gaborscope/engine/data/face"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/study"
	"gaborscope/engine/vision/crops"
)

// MostSize is the longest side that a stimulus may have, in pixels.
const MostSize = 2048

// Mask is the shape outside which a stimulus is mid-grey.
type Mask string

// The masks.
const (
	NoMask    Mask = "none"
	Oval      Mask = "oval"
	FaceShape Mask = "face" // each face's own outline
)

// Match is what is made the same in every stimulus.
type Match string

// The kinds of matching. Filtered faces have no mean of their own, so their contrast is always matched.
const (
	NoMatch  Match = "none"
	Contrast Match = "contrast" // and mean luminance
	Spectrum Match = "spectrum" // the amplitude at every frequency and orientation, and so those two as well
)

// Band keeps some frequencies and orientations. Its zero value keeps all.
type Band struct {
	From float64 `json:"from"` // cycles per face; 0 for no lower limit
	To   float64 `json:"to"`   // 0 for no upper limit
	// Angle is the direction of the waves in degrees: 0 keeps vertical stripes, and 90 horizontal ones.
	Angle  float64 `json:"angle"`
	Spread float64 `json:"spread"` // the standard deviation about Angle; 0 keeps every orientation
}

// BankChoice picks filters from a bank. A nil list keeps all, and with both nil the bank acts through its S.
type BankChoice struct {
	Bank         gabor.Bank `json:"bank"`
	Scales       []int      `json:"scales,omitempty"`
	Orientations []int      `json:"orientations,omitempty"`
}

// Settings are everything that decides the pictures.
type Settings struct {
	study.Selection
	Size     int         `json:"size"` // of the longer side; 0 keeps that of the crop
	Mask     Mask        `json:"mask"`
	Band     Band        `json:"band"`
	Bank     *BankChoice `json:"bank,omitempty"` // whose wavelengths are in pixels of the crop
	Match    Match       `json:"match"`
	Contrast float64     `json:"contrast"`          // when matched: the standard deviation, in grey levels
	Compare  string      `json:"compare,omitempty"` // a label with two classes
}

// Defaults give the aligned faces as the detectors see them.
func Defaults() Settings {
	return Settings{
		Selection: study.Selection{Align: crops.Auto, Frame: face.DetectionFrame(), EveryPhoto: true},
		Mask:      NoMask,
		Match:     NoMatch,
		Contrast:  32,
	}
}

// WholeFace is a frame with room for the outline of a face.
func WholeFace() face.Frame { return face.Frame{W: 96, H: 128, EyeDistance: 38, EyeRow: 47} }

// WholeHead is a frame with room for hair and ears too.
func WholeHead() face.Frame { return face.Frame{W: 160, H: 180, EyeDistance: 38, EyeRow: 86} }

// Check refuses settings that cannot run on any data.
func (s Settings) Check() error {
	band := s.Band
	switch {
	case s.Size != 0 && (s.Size < 16 || s.Size > MostSize):
		return fmt.Errorf("a stimulus is 16 to %d pixels on its longer side", MostSize)
	case !slices.Contains([]Mask{NoMask, Oval, FaceShape}, s.Mask):
		return errors.New("the mask is none, oval or face")
	case !slices.Contains([]Match{NoMatch, Contrast, Spectrum}, s.Match):
		return errors.New("what is matched is none, contrast or spectrum")
	case !(s.Contrast >= 1 && s.Contrast <= 80):
		return errors.New("the contrast is 1 to 80 grey levels")
	case !(band.From >= 0 && (band.To == 0 || band.To > band.From)):
		return errors.New("a band runs from fewer cycles per face to more")
	case !(band.Spread == 0 || band.Spread >= 1 && band.Spread <= 90) || !(band.Angle >= -180 && band.Angle <= 180):
		return errors.New("a band's angle is -180 to 180 degrees, and its spread 1 to 90")
	case s.Align == crops.ByShape && (s.Size != 0 || s.Mask == FaceShape):
		return errors.New("faces warped to one shape can be neither enlarged nor cut along their own outline")
	}
	return s.Selection.Check()
}

// Filters reports whether any frequencies are taken out.
func (s Settings) Filters() bool {
	return s.Bank != nil || s.Band.From > 0 || s.Band.To > 0 || s.Band.Spread > 0
}

func (s Settings) matches() bool { return s.Match != NoMatch || s.Filters() }
