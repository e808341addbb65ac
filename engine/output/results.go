package output

import (
	"encoding/json"
	"io"
	"path/filepath"

	"gaborscope/engine/detect"
	"gaborscope/engine/orient"
	"gaborscope/engine/recognise"
	"gaborscope/engine/safefile"
	"gaborscope/engine/study"
)

// The types here are the documented form of results.json, on which scripts rely.

type cohortSummary struct {
	Dataset   string           `json:"dataset"`
	Faces     int              `json:"faces"`
	Subjects  int              `json:"subjects"`
	Alignment string           `json:"alignment"`
	LeftOut   []study.Omission `json:"left_out,omitempty"`
	Notes     []string         `json:"notes,omitempty"`
}

func summarise(c study.Cohort, notes []string) cohortSummary {
	if c.Doubtful() {
		notes = append([]string{c.Summary()}, notes...)
	}
	return cohortSummary{c.Dataset, len(c.Files), len(c.Subjects), c.Alignment, c.LeftOut, notes}
}

type detectorSummary struct {
	Label     string  `json:"label"`
	Features  string  `json:"features"`
	Positive  string  `json:"positive"`
	EER       float64 `json:"eer"`
	Low       float64 `json:"eer_low"`
	High      float64 `json:"eer_high"`
	AUC       float64 `json:"auc"`
	Threshold float64 `json:"threshold"`
	P         float64 `json:"p,omitempty"`
	C         float64 `json:"c"`
	Converged bool    `json:"converged"`
}

// SaveDetection writes results.json and scores.csv.
func (f Folder) SaveDetection(r *detect.Result) error {
	results := struct {
		Results []detectorSummary `json:"results"`
		cohortSummary
	}{cohortSummary: summarise(r.Cohort, r.Notes)}
	for _, label := range r.Labels {
		for _, set := range r.Sets() {
			d := r.Find(label.Name, set.Name)
			results.Results = append(results.Results, detectorSummary{d.Label, d.Features, label.Positive,
				d.EER, d.Interval.Low, d.Interval.High, d.AUC, d.Threshold, d.P, d.C, d.Converged})
		}
	}
	if err := f.SaveTable("scores.csv", Scores(r)); err != nil {
		return err
	}
	return saveResults(f, results)
}

// SaveModels writes each detector as models/LABEL-FEATURES.model.
func (f Folder) SaveModels(r *detect.Result) error {
	taken := safefile.Names{}
	for _, label := range r.Labels {
		name := taken.Next(label.Name)
		for _, set := range r.Sets() {
			path := filepath.Join(f.Path, "models", name+"-"+set.Name+detect.ModelExtension)
			if err := r.Model(r.Find(label.Name, set.Name)).Save(path); err != nil {
				return err
			}
		}
	}
	return nil
}

type groupSummary struct {
	Name        string    `json:"name"`
	Accuracy    []float64 `json:"accuracy"`
	Low         []float64 `json:"accuracy_low"`
	High        []float64 `json:"accuracy_high"`
	Balanced    []float64 `json:"balanced_accuracy"`
	LargerShare float64   `json:"larger_class_share"`
	Selected    []int     `json:"selected"`
	BySize      [][]int   `json:"selected_by_size"`
	Strengths   []float64 `json:"strengths"`
	WithoutIMED []float64 `json:"accuracy_without_imed,omitempty"`
	Random      []float64 `json:"accuracy_random,omitempty"`
	Unpruned    []float64 `json:"accuracy_unpruned,omitempty"`
	Manual      *float64  `json:"accuracy_given_set,omitempty"`
}

func summariseGroup(r *orient.Result, g orient.Group) groupSummary {
	o := g.Main()
	s := groupSummary{Name: g.Name, Accuracy: rates(o.Accuracy[:]), LargerShare: g.Test.LargerShare(), Selected: r.Selected(g).List(),
		Strengths: o.Strengths, Random: o.Random, Unpruned: rates(o.Unpruned)}
	for k, a := range o.Accuracy {
		s.Low, s.High, s.Balanced = append(s.Low, a.Interval.Low), append(s.High, a.Interval.High), append(s.Balanced, a.Balanced)
		s.BySize = append(s.BySize, o.Best[k].List())
	}
	if g.IMED != nil {
		s.WithoutIMED = rates(g.Plain.Accuracy[:])
	}
	if o.Manual != nil {
		s.Manual = &o.Manual.Rate
	}
	return s
}

func rates(accuracies []orient.Accuracy) (rates []float64) {
	for _, a := range accuracies {
		rates = append(rates, a.Rate)
	}
	return rates
}

// SaveOrientations writes results.json, and each group's selected set as GROUP.orientations.
func (f Folder) SaveOrientations(r *orient.Result) error {
	results := struct {
		Groups   []groupSummary `json:"groups"`
		Label    string         `json:"label"`
		Positive string         `json:"positive"`
		cohortSummary
	}{nil, r.Label, r.Positive, summarise(r.Cohort, r.Notes)}
	taken := safefile.Names{}
	for _, g := range r.Groups {
		results.Groups = append(results.Groups, summariseGroup(r, g))
		if err := r.Selected(g).Save(filepath.Join(f.Path, taken.Next(g.Name)+orient.SetExtension)); err != nil {
			return err
		}
	}
	return saveResults(f, results)
}

type matcherSummary struct {
	Features   string            `json:"features"`
	Measure    recognise.Measure `json:"measure"`
	Rate       []float64         `json:"rate"`
	Low        float64           `json:"rate_low"`
	High       float64           `json:"rate_high"`
	Cumulative []float64         `json:"cumulative"`
	EER        float64           `json:"eer"`
}

// SaveRecognition writes results.json and matches.csv.
func (f Folder) SaveRecognition(r *recognise.Result) error {
	results := struct {
		Results []matcherSummary `json:"results"`
		Gallery int              `json:"gallery"`
		Probes  int              `json:"probes"`
		cohortSummary
	}{nil, len(r.Gallery), len(r.Probes), summarise(r.Cohort, r.Notes)}
	for _, m := range r.Matchers {
		results.Results = append(results.Results, matcherSummary{m.Features, m.Measure, m.Rate, m.Interval.Low, m.Interval.High, m.Cumulative, m.EER})
	}
	if err := f.SaveTable("matches.csv", Matches(r)); err != nil {
		return err
	}
	return saveResults(f, results)
}

func saveResults[Results any](f Folder, results Results) error {
	return safefile.Write(filepath.Join(f.Path, "results.json"), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(results)
	})
}
