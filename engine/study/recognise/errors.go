package recognise

import (
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study"
)

// Bootstrap is the resampling behind every interval of the run.
func (r *Result) Bootstrap() eval.Bootstrap { return r.Cohort.Bootstrap(r.Settings.Seed) }

// Outcomes says which probes a matcher took for someone else.
func (r *Result) Outcomes(m Matcher) []study.Outcome {
	outcomes := make([]study.Outcome, len(r.Probes))
	for p, probe := range r.Probes {
		outcomes[p] = study.Outcome{Sample: probe, Wrong: r.Cohort.SubjectOf[probe] != r.Cohort.SubjectOf[m.Nearest[p]]}
	}
	return outcomes
}

// BrokenDown returns the run with its errors broken down by these columns of its dataset, and by no others.
func (r *Result) BrokenDown(d *dataset.Dataset, columns []string) (*Result, error) {
	changed := *r
	changed.Settings.By = columns
	var err error
	changed.Groupings, err = r.Cohort.GroupBy(d, columns)
	return &changed, err
}
