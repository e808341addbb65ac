package datafiles

import (
	"slices"
	"strconv"

	"gaborscope/engine/data/table"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study/predict"
	"gaborscope/engine/study/tuning"
	"gaborscope/engine/sys/lists"
)

type predictorSummary struct {
	Label    string   `json:"label"`
	Features string   `json:"features"`
	Controls []string `json:"controls,omitempty"`
	Tested   int      `json:"tested"`
	R        float64  `json:"r"`
	Low      float64  `json:"r_low"`
	High     float64  `json:"r_high"`
	P        float64  `json:"p,omitempty"`
	Ceiling  float64  `json:"ceiling,omitempty"`
}

// SavePrediction writes results.json and scores.csv.
func (f Folder) SavePrediction(r *predict.Result) error {
	results := struct {
		Results []predictorSummary `json:"results"`
		cohortSummary
	}{cohortSummary: summarise(r.Used(), r.Notes)}
	for _, label := range r.Labels {
		for _, set := range r.Settings.Sets() {
			p := r.Find(label.Name, set.Name)
			results.Results = append(results.Results, predictorSummary{
				Label: p.Label, Features: p.Features, Controls: r.Settings.Controls, Tested: len(label.Samples),
				R: p.R, Low: p.Interval.Low, High: p.Interval.High, P: p.P, Ceiling: label.Ceiling,
			})
		}
	}
	err := f.SaveTable("scores.csv", Predictions(r))
	if err != nil {
		return err
	}
	return saveResults(f, results)
}

// Predictions has a row for each tested face, label and feature set.
func Predictions(r *predict.Result) *table.Table {
	t := &table.Table{Header: []string{"file", "subject", "label", "features", "truth", "score"}}
	written := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 32) }
	for _, label := range r.Labels {
		order := lists.UpTo(len(label.Samples))
		slices.SortFunc(order, func(a, b int) int { return label.Samples[a] - label.Samples[b] })
		for _, set := range r.Settings.Sets() {
			predictions := r.Find(label.Name, set.Name).Predictions
			for _, i := range order {
				sample := label.Samples[i]
				t.Rows = append(t.Rows, []string{
					r.Cohort.Files[sample], r.Cohort.Subject(sample), label.Name, set.Name,
					written(label.Values[i]), written(predictions[i]),
				})
			}
		}
	}
	return t
}

// SaveTuning writes results.json.
func (f Folder) SaveTuning(r *tuning.Result) error {
	return saveResults(f, struct {
		Label              string          `json:"label"`
		Controls           []string        `json:"controls,omitempty"`
		Cells              []tuning.Cell   `json:"cells"`
		Regions            []tuning.Region `json:"regions"`
		Threshold          float64         `json:"threshold"`
		HorizontalVertical eval.Contrast   `json:"horizontal_less_vertical"`
		cohortSummary
	}{
		Label: r.Label.Name, Controls: r.Settings.Controls, Cells: r.Cells, Regions: r.Regions,
		Threshold: r.Threshold, HorizontalVertical: r.HorizontalVertical, cohortSummary: summarise(r.Used(), r.Notes),
	})
}
