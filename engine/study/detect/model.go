package detect

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/study/features"
	"gaborscope/engine/study/marks"
	"gaborscope/engine/sys/store"
	"gaborscope/engine/vision/crops"
)

// ModelExtension ends the name of a saved detector.
const ModelExtension = ".model"

var modelFormat = store.Format[Model]{Kind: "detector", Version: 2, Migrate: migrateModel}

// Model is a saved detector: all that scoring a new photo needs, and no person's name or picture.
type Model struct {
	Label     string             `json:"label"`
	Positive  string             `json:"positive"`
	Negative  string             `json:"negative"`
	Features  string             `json:"features"`
	Filtering features.Filtering `json:"filtering"`
	Frame     face.Frame         `json:"frame"`
	AsIs      bool               `json:"as_is"` // trained on ready-made crops of W by H
	W         int                `json:"width"`
	H         int                `json:"height"`
	Delta     bool               `json:"delta"`
	Weights   store.Floats       `json:"weights"`
	Bias      float32            `json:"bias"`
	Threshold float64            `json:"threshold"`
	EER       float64            `json:"eer"`

	Recipe   crops.Recipe    `json:"recipe,omitzero"` // zero in format 1
	Column   string          `json:"column"`
	Cutoff   *dataset.Cutoff `json:"cutoff,omitempty"`
	HeldOut  *Performance    `json:"held_out,omitempty"` // nil in format 1
	Training *marks.Register `json:"training,omitempty"` // nil in format 1, or from a run of version 1
}

// migrateModel reads what format 1 kept only in words: the label's column and its cut-off.
func migrateModel(_ int, content []byte, m *Model) error {
	err := json.Unmarshal(content, m)
	m.Column = m.Label
	operator := strings.IndexAny(m.Label, "!=<>")
	if operator > 0 {
		m.Column = m.Label[:operator]
	}
	m.Cutoff = cutoffOf(m.Positive)
	return err
}

// Model returns a finished detector in the form that is saved and applied.
func (r *Result) Model(d *Detector) *Model {
	label := r.Label(d.Label)
	heldOut := measure(trialsOf(d.Scores, label.Truth, r.Cohort.SubjectOf), d.Threshold, r.Bootstrap())
	heldOut.Dataset = r.Cohort.Dataset
	heldOut.Credit = r.Cohort.Credit
	return &Model{
		Label: d.Label, Positive: label.Positive, Negative: label.Negative,
		Features: d.Features, Filtering: r.Settings.Filtering,
		Frame: r.Settings.Frame, AsIs: r.Cohort.AsIs, W: r.Cohort.W, H: r.Cohort.H, Delta: r.Settings.Delta,
		Weights: d.Weights, Bias: d.Bias, Threshold: d.Threshold, EER: d.EER,
		Recipe: r.Cohort.Recipe, Column: label.Column, Cutoff: label.Cutoff, HeldOut: &heldOut, Training: r.training(d),
	}
}

// training records every photo of the people on whom a detector was trained.
func (r *Result) training(d *Detector) *marks.Register {
	if r.Register == nil {
		return nil
	}
	trained := make([]bool, len(r.Cohort.Subjects))
	for sample, truth := range r.Label(d.Label).Truth {
		onlyTested := r.Settings.Split != "" && d.Scored(sample)
		if truth != 0 && !onlyTested {
			trained[r.Cohort.SubjectOf[sample]] = true
		}
	}
	var samples []int
	for sample, person := range r.Cohort.SubjectOf {
		if trained[person] {
			samples = append(samples, sample)
		}
	}
	return r.Register.Subset(samples)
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
	if m.Training != nil && !m.Training.Whole() || m.HeldOut != nil && !m.HeldOut.Curve.whole() {
		return nil, fmt.Errorf("%s %w: its record of training is incomplete", path, store.ErrDamaged)
	}
	return m, nil
}
