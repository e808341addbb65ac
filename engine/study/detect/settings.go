package detect

import (
	"errors"

	"gaborscope/engine/data/face"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/features"
	"gaborscope/engine/vision/crops"
)

// Settings are everything that decides a result.
type Settings struct {
	study.Selection
	study.Validation
	features.Filtering
	Origin       *angles.Origin `json:"origin,omitempty"` // of Orientations, if they were selected on faces
	Labels       []string       `json:"labels" names:"label"`
	Features     []string       `json:"features"`
	C            float64        `json:"c"`
	ChooseC      bool           `json:"choose_c,omitempty"` // inside each training fold, in place of C
	Permutations int            `json:"permutations,omitempty"`
	Seed         uint64         `json:"seed"`
	By           []string       `json:"by,omitempty" names:"label"` // columns by which the errors are broken down
	// MatchOn are columns or circumstances in which the two classes are made alike, by leaving faces out.
	MatchOn []string `json:"match_on,omitempty" names:"label"`
	// ScoresOnly promises that no Model will be made from the result, which spares the record of the training faces.
	ScoresOnly bool `json:"-"`
}

// Defaults are the settings of docs/methods.md, with no label chosen.
func Defaults() Settings {
	return Settings{
		Selection:  study.Selection{Align: crops.Auto, Frame: face.DetectionFrame()},
		Validation: study.Validation{Folds: study.AutoFolds},
		Filtering:  features.DefaultFiltering(),
		Features:   features.Usual(), C: 1, Seed: 1,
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
