package project

import (
	"fmt"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/study/average"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/orient"
	"gaborscope/engine/study/recognise"
	"gaborscope/engine/vision/crops"
)

// State is all that the user has chosen or corrected. Its slices and maps are replaced,
// never written to, so a copy can be handed to another goroutine.
type State struct {
	Name   string          `json:"name"`
	IsCopy bool            `json:"is_copy,omitempty"` // opening its photos leads to the original project
	Source Source          `json:"source"`
	Import dataset.Options `json:"import"`
	Edits  dataset.Edits   `json:"edits"`
	Align  crops.Mode      `json:"align"`

	Averages  average.Settings   `json:"averages"`
	Bank      Bank               `json:"bank"`
	Detect    detect.Settings    `json:"detect"`
	Orient    orient.Settings    `json:"orient"`
	Recognise recognise.Settings `json:"recognise"`

	Shown   Shown   `json:"shown"`
	Figures Figures `json:"figures"`
}

// Bank is the bank on the Filters page.
type Bank struct {
	Family       gabor.Family `json:"family"`
	Scales       int          `json:"scales"`
	Orientations int          `json:"orientations"`
}

// FeatureName is the bank as a feature set for detection.
func (b Bank) FeatureName() string {
	if b.Family == gabor.Haar {
		return fmt.Sprintf("%s-%d", b.Family, b.Scales)
	}
	return fmt.Sprintf("%s-%dx%d", b.Family, b.Scales, b.Orientations)
}

// Shown holds the numbers of the runs on display. One that is not found stands for the latest run.
type Shown struct {
	Detect    int   `json:"detect,omitempty"`
	Orient    int   `json:"orient,omitempty"`
	Recognise int   `json:"recognise,omitempty"`
	Overlaid  []int `json:"overlaid,omitempty"`
	// Difference names the two groups whose averages are compared.
	Difference [2]string `json:"difference"`
}

// NewState returns the state of a project in which nothing has been changed.
func NewState(name string, source Source) State {
	return State{
		Name: name, Source: source, Align: crops.Auto, Bank: Bank{gabor.Gabor, 8, 8},
		Averages: average.Defaults(), Detect: detect.Defaults(), Orient: orient.Defaults(), Recognise: recognise.Defaults(),
		Figures: Figures{Style: figure.Slide(false)},
	}
}

// Aligned returns the state with one alignment in every study.
func (s State) Aligned(mode crops.Mode) State {
	s.Align, s.Averages.Align, s.Detect.Align, s.Orient.Align, s.Recognise.Align = mode, mode, mode, mode, mode
	return s
}

// FilterBank returns the bank on the Filters page, tuned as its study would tune it.
func (s State) FilterBank() gabor.Bank {
	bank := gabor.NewBank(s.Bank.Family, s.Bank.Scales, s.Bank.Orientations)
	if bank.Tuning = s.Detect.Tuning; bank.Family == gabor.Wavelet {
		bank.Tuning = s.Orient.Tuning
	}
	return bank
}
