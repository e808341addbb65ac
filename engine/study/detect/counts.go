package detect

import (
	"slices"

	"gaborscope/engine/study"
)

// Tally counts the faces of each class, and the people whom they show.
type Tally struct {
	Positives int `json:"positives"`
	Negatives int `json:"negatives"`
	People    int `json:"people"`
}

// Faces is the number in both classes.
func (t Tally) Faces() int { return t.Positives + t.Negatives }

func (t *Tally) count(positive bool) {
	if positive {
		t.Positives++
	} else {
		t.Negatives++
	}
}

// Tested counts the faces behind a detector's rates: those with a label and a held-out score.
func (r *Result) Tested(d *Detector) (t Tally) {
	seen := map[int32]bool{}
	for sample, truth := range r.Label(d.Label).Truth {
		if truth == 0 || !d.Scored(sample) {
			continue
		}
		t.count(truth > 0)
		seen[r.Cohort.SubjectOf[sample]] = true
	}
	t.People = len(seen)
	return t
}

// Used is the cohort of the faces that were trained or tested on for any of these labels, or with none given for any.
func (r *Result) Used(labels ...string) study.Cohort {
	return r.cohortOf(labels, func(l *Label, sample int) bool { return l.Truth[sample] != 0 })
}

// HeldOut is the part of Used that has been tested. What was lost is not known by side, so it has no Losses.
func (r *Result) HeldOut(labels ...string) study.Cohort {
	first := map[string]*Detector{}
	for _, l := range r.Labels {
		first[l.Name] = r.Find(l.Name, r.Sets()[0].Name)
	}
	tested := r.cohortOf(labels, func(l *Label, sample int) bool {
		return first[l.Name] != nil && first[l.Name].Scored(sample)
	})
	tested.Losses = nil
	return tested
}

func (r *Result) cohortOf(labels []string, has func(l *Label, sample int) bool) study.Cohort {
	chosen := slices.DeleteFunc(slices.Clone(r.Labels), func(l Label) bool {
		return len(labels) > 0 && !slices.Contains(labels, l.Name)
	})
	var samples []int
	for sample := range r.Cohort.Files {
		if slices.ContainsFunc(chosen, func(l Label) bool { return has(&l, sample) }) {
			samples = append(samples, sample)
		}
	}
	return r.Cohort.Subset(samples)
}
