package detect

import (
	"cmp"
	"math"
	"slices"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/features"
	"gaborscope/engine/study/marks"
	"gaborscope/engine/sys/store"
)

// Result is a finished run, or a snapshot of one. It is never changed once reported.
type Result struct {
	study.Record
	Settings  Settings     `json:"settings"`
	Use       *angles.Use  `json:"orientation_use,omitempty"` // of the orientations to which the banks were kept
	Average   store.Floats `json:"average"`
	Labels    []Label      `json:"labels"`
	Detectors []Detector   `json:"detectors"` // by feature set, then by label

	Groupings []study.Grouping `json:"groupings,omitempty"` // for Settings.By
	Register  *marks.Register  `json:"register,omitempty"`  // of every sample; nil in version 1, or if ScoresOnly
	Transfers []*Transfer      `json:"transfers,omitempty"` // tests of its detectors on other datasets
}

// Detector is the outcome of one label with one feature set.
type Detector struct {
	Label    string       `json:"label" names:"label"`
	Features string       `json:"features"`
	Scores   store.Floats `json:"scores"` // held-out scores; NaN for a face that has none
	Finished bool         `json:"finished"`

	EER       float64       `json:"eer"`
	Interval  eval.Interval `json:"interval"`
	AUC       float64       `json:"auc"`
	Threshold float64       `json:"threshold"`   // at the EER
	P         float64       `json:"p,omitempty"` // of the permutation test, if there was one
	Converged bool          `json:"converged"`

	// The rest describes the detector trained on all the training faces.
	C       float64      `json:"c"`
	Weights store.Floats `json:"weights"`     // on pixels, for a Linear feature set
	Bias    float32      `json:"bias"`        // makes the training faces' mean score 0
	S       store.Floats `json:"s,omitempty"` // when it was learned
}

// Label returns the label of that name, or nil.
func (r *Result) Label(name string) *Label {
	i := slices.IndexFunc(r.Labels, func(l Label) bool { return l.Name == name })
	if i >= 0 {
		return &r.Labels[i]
	}
	return nil
}

// Find returns a detector, or nil if there is none yet.
func (r *Result) Find(label, features string) *Detector {
	for i := range r.Detectors {
		d := &r.Detectors[i]
		if d.Label == label && d.Features == features {
			return d
		}
	}
	return nil
}

// Sets returns the run's feature sets, without repeats.
func (r *Result) Sets() []features.Set {
	var sets []features.Set
	for _, name := range r.Settings.Features {
		set := r.Set(name)
		if !slices.ContainsFunc(sets, func(s features.Set) bool { return s.Name == set.Name }) {
			sets = append(sets, set)
		}
	}
	return sets
}

// Set returns one of the run's feature sets.
func (r *Result) Set(name string) features.Set {
	set, _ := r.Settings.Parse(name) // checked before the run
	return set
}

// Scored reports whether a face has a held-out score.
func (d *Detector) Scored(sample int) bool { return !math.IsNaN(float64(d.Scores[sample])) }

// BeatsChance reports whether the whole interval of a finished detector's EER is better than guessing.
func (d *Detector) BeatsChance() bool { return d.Interval.High < 0.5 }

// Ranking orders a detector's held-out scores.
func (r *Result) Ranking(d *Detector) eval.Ranking {
	return rank(d.Scores, r.Label(d.Label).Truth, r.Cohort.SubjectOf)
}

func rank(scores []float32, y []int8, subjectOf []int32) eval.Ranking {
	return eval.Rank(trialsOf(scores, y, subjectOf))
}

func trialsOf(scores []float32, y []int8, subjectOf []int32) []eval.Trial {
	trials := make([]eval.Trial, 0, len(y))
	for i, score := range scores {
		if y[i] != 0 && !math.IsNaN(float64(score)) {
			trials = append(trials, eval.Trial{Score: score, Positive: y[i] > 0, Subject: subjectOf[i]})
		}
	}
	return trials
}

// Bootstrap is the resampling behind every interval of the run.
func (r *Result) Bootstrap() eval.Bootstrap {
	b := r.Cohort.Bootstrap(r.Settings.Seed)
	b.Design = r.Settings.Design()
	return b
}

// MeanEER averages a feature set's EER over the labels. It is not ok until every label has finished.
func (r *Result) MeanEER(features string) (mean float64, interval eval.Interval, ok bool) {
	var rankings []eval.Ranking
	for _, label := range r.Labels {
		d := r.Find(label.Name, features)
		if d == nil || !d.Finished {
			return 0, interval, false
		}
		mean += d.EER / float64(len(r.Labels))
		rankings = append(rankings, r.Ranking(d))
	}
	return mean, r.Bootstrap().EER(rankings...), true
}

// Validation is how the run's faces were held out.
func (r *Result) Validation() study.Validation { return r.Settings.For(len(r.Cohort.Subjects)) }

// Mistakes returns the faces on the wrong side of a threshold, the worst first.
func (r *Result) Mistakes(d *Detector, threshold float64) (falseAccepts, falseRejects []int) {
	for sample, truth := range r.Label(d.Label).Truth {
		score := float64(d.Scores[sample])
		switch {
		case truth < 0 && score >= threshold:
			falseAccepts = append(falseAccepts, sample)
		case truth > 0 && score < threshold:
			falseRejects = append(falseRejects, sample)
		}
	}
	rising := func(a, b int) int { return cmp.Compare(d.Scores[a], d.Scores[b]) }
	slices.SortFunc(falseAccepts, func(a, b int) int { return rising(b, a) })
	slices.SortFunc(falseRejects, rising)
	return falseAccepts, falseRejects
}
