package detect

import (
	"slices"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study"
	"gaborscope/engine/study/features"
)

// Comparison sets two feature sets against each other, on one label and the same people.
type Comparison struct {
	Label    string `json:"label" names:"label"`
	Features string `json:"features"`
	Against  string `json:"against"`
	// Difference is that of the EERs. In a current run, its p-values are those of Separation.
	eval.Difference
	// Separation is the first set's less the second's; see eval.CompareSeparation. Earlier runs did not test it.
	Separation *eval.Contrast `json:"separation,omitempty"`
	Finished   bool           `json:"-"`
}

// mostInEveryPair is the most feature sets of which every pair is compared.
const mostInEveryPair = 3

// pairs lists every pair of a few feature sets, and sets each of many against the standard bank or else the first.
func (r *Result) pairs() (pairs [][2]string) {
	var names []string
	for _, set := range r.Sets() {
		names = append(names, set.Name)
	}
	reference := names[max(slices.Index(names, features.StandardBank), 0)]
	for i, name := range names {
		if len(names) <= mostInEveryPair {
			for _, earlier := range names[:i] {
				pairs = append(pairs, [2]string{name, earlier})
			}
		} else if name != reference {
			pairs = append(pairs, [2]string{name, reference})
		}
	}
	return pairs
}

func (r *Result) compare(c *Comparison, first, second *Detector) {
	design := r.Settings.Design()
	c.Difference = eval.CompareEERs(r.Ranking(first), r.Ranking(second), design)
	if r.Method < study.ThirdMethod {
		return
	}
	trials := func(d *Detector) []eval.Trial { return trialsOf(d.Scores, r.Label(d.Label).Truth, r.Cohort.SubjectOf) }
	separation := eval.CompareSeparation(trials(first), trials(second), (first.EER+second.EER)/2, design)
	c.Separation = &separation
	c.P = separation.P
}

// Comparisons lists the run's comparisons by label, corrected for the number of them all.
func (r *Result) Comparisons() []Comparison {
	var all []Comparison
	pairs := r.pairs()
	for _, label := range r.Labels {
		for _, pair := range pairs {
			c := Comparison{Label: label.Name, Features: pair[0], Against: pair[1], Difference: eval.Difference{P: 1}}
			first, second := r.Find(label.Name, pair[0]), r.Find(label.Name, pair[1])
			c.Finished = first != nil && second != nil && first.Finished && second.Finished
			if c.Finished {
				r.compare(&c, first, second)
			}
			all = append(all, c)
		}
	}
	family := make([]*eval.Difference, len(all))
	for i := range all {
		family[i] = &all[i].Difference
	}
	eval.Holm(family)
	return all
}
