package detect

import (
	"slices"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
)

// Best returns the finished detector of a label with the lowest EER, or nil.
func (r *Result) Best(label string) (best *Detector) {
	for i := range r.Detectors {
		d := &r.Detectors[i]
		if d.Label == label && d.Finished && (best == nil || d.EER < best.EER) {
			best = d
		}
	}
	return best
}

// Outcomes judges each tested face at the threshold of the EER. Both classes are as often wrong there,
// so a group's mix of classes does not by itself move its share of errors.
func (r *Result) Outcomes(d *Detector) (outcomes []study.Outcome) {
	for sample, truth := range r.Label(d.Label).Truth {
		if truth != 0 && d.Scored(sample) {
			accepted := float64(d.Scores[sample]) >= d.Threshold
			outcomes = append(outcomes, study.Outcome{Sample: sample, Wrong: accepted != (truth > 0)})
		}
	}
	return outcomes
}

// Kinds counts the false accepts and the false rejects among a detector's outcomes.
func (r *Result) Kinds(d *Detector, outcomes []study.Outcome) (falseAccepts, falseRejects int) {
	truth := r.Label(d.Label).Truth
	for _, o := range outcomes {
		switch {
		case !o.Wrong:
		case truth[o.Sample] > 0:
			falseRejects++
		default:
			falseAccepts++
		}
	}
	return falseAccepts, falseRejects
}

// BrokenDown returns the run with its errors broken down by these columns of its dataset, and by no others.
func (r *Result) BrokenDown(d *dataset.Dataset, columns []string) (*Result, error) {
	changed := *r
	changed.Settings.By = columns
	var err error
	changed.Groupings, err = r.Cohort.GroupBy(d, columns)
	return &changed, err
}

// WithTransfer returns the run with a test on another dataset, in place of any earlier one of the same kind.
func (r *Result) WithTransfer(t *Transfer) *Result {
	changed := *r
	changed.Transfers = slices.DeleteFunc(slices.Clone(r.Transfers), func(old *Transfer) bool {
		return old.Label.Name == t.Label.Name && old.Features == t.Features && old.New.Dataset == t.New.Dataset
	})
	changed.Transfers = append(changed.Transfers, t)
	return &changed
}
