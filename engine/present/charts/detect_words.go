package charts

import (
	"fmt"
	"strings"

	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/sys/lists"
)

// protocol is the sentences with which a caption says how the run's detectors for some labels were made.
func protocol(r *detect.Result, labels ...string) string {
	penalty := fmt.Sprintf("C = %g", r.Settings.C)
	if r.Settings.ChooseC {
		penalty = "C chosen within each training fold"
	}
	used := r.Used(labels...)
	tested := ""
	if r.Settings.Split != "" {
		tested = ", with " + words.Faces(r.HeldOut(labels...), study.Selection{}) + " on the test side"
	}
	return words.Paragraph(
		fmt.Sprintf("Linear SVMs (%s) on %s, at %d × %d pixels%s; tested by %s%s.",
			penalty, words.Faces(used, r.Settings.Selection), used.W, used.H,
			words.If(r.Settings.Delta, ", each less the person's neutral face"), r.Validation(), tested),
		r.Use.Note())
}

// unseen says on what the run's detectors were tested.
func unseen(r *detect.Result) string {
	if r.Cohort.SubjectsKnown || r.Cohort.AllDifferent {
		return "people left out of training"
	}
	return "held-out photos, whose people may also be in training"
}

// intervalsFrom says how the run's stored intervals were made.
func intervalsFrom(r *detect.Result) string {
	return "from resampling whole people" + words.If(r.Method != study.EarlierMethod, ", widened where they are few")
}

func (d detection) intervalsNote() string {
	return "Error bars are 95% intervals " + intervalsFrom(d.Result) + "."
}

// positiveName is the class that a label's detectors say yes to.
func positiveName(l *detect.Label) string {
	yes, _ := words.Classes(l.Positive, l.Negative)
	return yes
}

// sought is a label's name together with its positive class, such as "expression = smiling".
func sought(r *detect.Result, label string) string {
	l := r.Label(label)
	switch {
	case l == nil || l.Name != l.Column: // a condition names its class already
		return label
	case l.Cutoff != nil && l.Cutoff.Inclusive:
		return label + " from " + l.Cutoff.String()
	case l.Cutoff != nil:
		return label + " above " + l.Cutoff.String()
	}
	return label + " = " + positiveName(l)
}

// soughtAmong is sought for runs that may have given one label different positive classes.
func soughtAmong(sets []runSet, label string) string {
	var names []string
	for _, e := range sets {
		if e.run.Label(label) != nil {
			names = lists.AppendNew(names, sought(e.run, label))
		}
	}
	return strings.Join(names, " or ")
}

func (d detection) sought(labels []string) []string {
	return words.Each(labels, func(label string) string { return sought(d.Result, label) })
}

// subjectOf names what a figure's detectors look for, briefly enough for a title.
func subjectOf(labels []string) string {
	if len(labels) > 3 {
		return words.Count(len(labels), "label")
	}
	return strings.Join(labels, ", ") // "and" would read as one condition
}
