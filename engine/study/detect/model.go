package detect

import (
	"fmt"
	"io"

	"gaborscope/engine/data/face"
	"gaborscope/engine/sys/store"
)

// ModelExtension ends the name of a saved detector.
const ModelExtension = ".model"

var modelFormat = store.Format[Model]{Kind: "detector", Version: 1}

// Model is a saved detector: all that scoring a new photo needs, and nothing about any person.
type Model struct {
	Label     string       `json:"label"`
	Positive  string       `json:"positive"`
	Negative  string       `json:"negative"`
	Features  string       `json:"features"`
	Filtering Filtering    `json:"filtering"`
	Frame     face.Frame   `json:"frame"`
	AsIs      bool         `json:"as_is"` // trained on ready-made crops of W by H
	W         int          `json:"width"`
	H         int          `json:"height"`
	Delta     bool         `json:"delta"`
	Weights   store.Floats `json:"weights"`
	Bias      float32      `json:"bias"`
	Threshold float64      `json:"threshold"`
	EER       float64      `json:"eer"`
}

// Model returns a finished detector in the form that is saved and applied.
func (r *Result) Model(d *Detector) *Model {
	label := r.Label(d.Label)
	return &Model{
		Label: d.Label, Positive: label.Positive, Negative: label.Negative,
		Features: d.Features, Filtering: r.Settings.Filtering,
		Frame: r.Settings.Frame, AsIs: r.Cohort.AsIs, W: r.Cohort.W, H: r.Cohort.H, Delta: r.Settings.Delta,
		Weights: d.Weights, Bias: d.Bias, Threshold: d.Threshold, EER: d.EER,
	}
}

// Accepts is the decision on a score.
func (m *Model) Accepts(score float32) bool { return float64(score) >= m.Threshold }

// Encode writes the model as its file.
func (m *Model) Encode(w io.Writer) error { return modelFormat.Encode(w, m) }

// OpenModel reads a saved detector.
func OpenModel(path string) (*Model, error) {
	m, err := modelFormat.Read(path)
	if err != nil {
		return nil, err
	}
	set, err := m.Filtering.Parse(m.Features)
	if err != nil || min(m.W, m.H) < 1 || max(m.W, m.H) > 4096 || len(m.Weights) != set.Length(m.W, m.H) {
		return nil, fmt.Errorf("%s %w: its weights do not fit its settings", path, store.ErrDamaged)
	}
	return m, nil
}
