package detect

import (
	"math"
	"slices"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study"
)

// Choice is a column with several values, each of which has a detector.
type Choice struct {
	Column string
	Labels []*Label
}

// IsValue reports whether the label asks for one value of its column, as in emotion=happy.
func (l *Label) IsValue() bool { return l.Name == l.Column+"="+l.Positive }

// Choices lists the columns of which the run detects two or more values.
func (r *Result) Choices() (choices []Choice) {
	for i := range r.Labels {
		label := &r.Labels[i]
		if !label.IsValue() {
			continue
		}
		at := slices.IndexFunc(choices, func(c Choice) bool { return c.Column == label.Column })
		if at < 0 {
			at = len(choices)
			choices = append(choices, Choice{Column: label.Column})
		}
		choices[at].Labels = append(choices[at].Labels, label)
	}
	return slices.DeleteFunc(choices, func(c Choice) bool { return len(c.Labels) < 2 })
}

// Confusion is what one feature set takes each value for.
type Confusion struct {
	Column   string   `json:"label"`
	Features string   `json:"features"`
	Values   []string `json:"values"`
	Counts   [][]int  `json:"counts"` // by labelled value, then by chosen value
	Accuracy float64  `json:"accuracy"`
	Low      float64  `json:"accuracy_low"`
	High     float64  `json:"accuracy_high"`
	// Balanced is the mean of the values' own accuracies, for which guessing gives one in len(Values).
	Balanced  float64 `json:"balanced_accuracy"`
	Commonest float64 `json:"commonest_share"` // the accuracy of always saying the commonest value
	Others    int     `json:"other_faces"`     // tested faces whose value has no detector, which are not counted
}

// Interval is that of the accuracy.
func (c Confusion) Interval() eval.Interval { return eval.Interval{Low: c.Low, High: c.High} }

// Confusion is not ok until all the values' detectors have finished.
func (r *Result) Confusion(choice Choice, features string) (c Confusion, ok bool) {
	chosen := r.Chosen(choice, features)
	if chosen == nil {
		return c, false
	}
	c = Confusion{Column: choice.Column, Features: features}
	for _, label := range choice.Labels {
		c.Values = append(c.Values, label.Positive)
		c.Counts = append(c.Counts, make([]int, len(choice.Labels)))
	}
	var outcomes []study.Outcome
	for sample, value := range chosen {
		labelled := slices.IndexFunc(choice.Labels, func(l *Label) bool { return l.Truth[sample] > 0 })
		switch {
		case value < 0:
		case labelled < 0:
			c.Others++
		default:
			c.Counts[labelled][value]++
			outcomes = append(outcomes, study.Outcome{Sample: sample, Wrong: value != labelled})
		}
	}
	errors := r.Cohort.Errors(outcomes, r.Bootstrap())
	c.Accuracy = 1 - errors.Rate
	c.Low = 1 - errors.High
	c.High = 1 - errors.Low
	for value := range c.Values {
		faces := float64(c.Faces(value))
		c.Balanced += float64(c.Counts[value][value]) / max(faces, 1) / float64(len(c.Values))
		c.Commonest = max(c.Commonest, faces/float64(errors.Faces))
	}
	return c, true
}

// Faces counts those that are labelled with a value.
func (c Confusion) Faces(value int) (faces int) {
	for _, count := range c.Counts[value] {
		faces += count
	}
	return faces
}

// Chosen returns for each face the value whose detector scores it highest, or -1 if it was not tested.
// Each detector's scores are first divided by their root mean square, which uses no label and keeps the weak
// scores of a rare value from always losing. It is nil until the detectors have finished.
func (r *Result) Chosen(choice Choice, features string) []int {
	chosen := slices.Repeat([]int{-1}, len(r.Cohort.Files))
	highest := slices.Repeat([]float64{math.Inf(-1)}, len(chosen))
	for value, label := range choice.Labels {
		d := r.Find(label.Name, features)
		if d == nil || !d.Finished {
			return nil
		}
		spread := d.rootMeanSquare()
		for sample, score := range d.Scores {
			standard := float64(score) / spread
			if standard > highest[sample] {
				highest[sample] = standard
				chosen[sample] = value
			}
		}
	}
	return chosen
}

func (d *Detector) rootMeanSquare() float64 {
	var squares, count float64
	for sample, score := range d.Scores {
		if d.Scored(sample) {
			squares += float64(score * score)
			count++
		}
	}
	return math.Sqrt(squares/count) + 1e-30
}
