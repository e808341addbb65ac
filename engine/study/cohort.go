package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gaborscope/engine/dataset"
	"gaborscope/engine/eval"
)

// Cohort records who was in a study, so that a result stands without its dataset.
type Cohort struct {
	Dataset       string     `json:"dataset"`
	Credit        string     `json:"credit,omitempty"`
	Files         []string   `json:"files"`
	Subjects      []string   `json:"subjects"`   // in natural order
	SubjectOf     []int32    `json:"subject_of"` // for each file, a place in Subjects
	SubjectsKnown bool       `json:"subjects_known"`
	W             int        `json:"width"`
	H             int        `json:"height"`
	AsIs          bool       `json:"as_is"`
	Alignment     string     `json:"alignment"` // in words
	LeftOut       []Omission `json:"left_out,omitempty"`
}

// Omission is a photo that was selected but could not be used.
type Omission struct {
	File   string `json:"file"`
	Reason string `json:"reason"` // opens with a kind and a colon
}

func (f *Faces) describe() {
	d, set := f.Data, f.Crops
	f.Dataset, f.Credit, f.SubjectsKnown = d.Name, d.Credit, d.SubjectFrom != ""
	f.W, f.H, f.AsIs, f.Alignment = set.W, set.H, set.AsIs, set.How
	places := map[string]int32{}
	for _, i := range f.Rows {
		places[d.Faces[i].Subject] = 0
	}
	f.Subjects = slices.SortedFunc(maps.Keys(places), dataset.Compare)
	for place, subject := range f.Subjects {
		places[subject] = int32(place)
	}
	for _, i := range f.Rows {
		f.Files, f.SubjectOf = append(f.Files, d.Faces[i].File), append(f.SubjectOf, places[d.Faces[i].Subject])
	}
}

// Bootstrap resamples the cohort's subjects.
func (c *Cohort) Bootstrap(seed uint64) eval.Bootstrap {
	return eval.Bootstrap{Subjects: len(c.Subjects), Seed: seed}
}

// fewPeople is the number below which resampling them says little.
const fewPeople = 8

// Doubtful reports whether the Summary holds a warning.
func (c *Cohort) Doubtful() bool { return !c.SubjectsKnown || len(c.Subjects) < fewPeople }

// Subject is who a sample shows; empty if nothing says.
func (c *Cohort) Subject(sample int) string {
	if subject := c.Subjects[c.SubjectOf[sample]]; subject != c.Files[sample] {
		return subject
	}
	return ""
}

// Summary says in a sentence or two how many faces took part and how many did not.
func (c *Cohort) Summary() string {
	text := fmt.Sprintf("%d faces of %d people.", len(c.Files), len(c.Subjects))
	if !c.SubjectsKnown {
		text = fmt.Sprintf("%d faces. No subject column is known, so each photo counts as a different person; "+
			"if anyone appears twice, the results are too good.", len(c.Files))
	}
	if len(c.Subjects) < fewPeople {
		text += " With so few people, intervals are too narrow to trust; if there should be more, check the subject column."
	}
	if len(c.LeftOut) == 0 {
		return text
	}
	counts := map[string]int{}
	for _, o := range c.LeftOut {
		kind, _, _ := strings.Cut(o.Reason, ":")
		counts[kind]++
	}
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		kinds = append(kinds, fmt.Sprintf("%s: %d", kind, counts[kind]))
	}
	return fmt.Sprintf("%s %d left out (%s).", text, len(c.LeftOut), strings.Join(kinds, ", "))
}
