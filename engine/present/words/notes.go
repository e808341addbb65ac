package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/study"
)

// Notes are all that a reader of a result should be told, the gravest first.
func Notes(r *study.Record) []string {
	return slices.Concat(Confounds(r), Each(r.Cohort.Disputes, Dispute), r.Notes, Each(r.Remarks, Note))
}

// Remark words some notes as one paragraph.
func Remark(notes []study.Note) string { return Paragraph(Each(notes, Note)...) }

// Note words one note.
func Note(n study.Note) string {
	switch n.Kind {
	case study.Prompted:
		return fmt.Sprintf("Values of %s were changed where an earlier run doubted them (%d). "+
			"Only doubted faces were looked at again, so this flatters the result.", n.Label, n.Count)
	case study.LabelSkipped:
		return "Skipped: " + n.With + "."
	case study.GroupSkipped:
		return fmt.Sprintf("Skipped the group %s: %s.", n.Of, n.With)
	case study.RoughDetector:
		return fmt.Sprintf("Training stopped early for %s with %s, so its scores are rough; try a smaller C.",
			n.Label, n.With)
	case study.RoughGroup:
		return "Training stopped early in the group " + n.Of + "; try a smaller C."
	case study.Reduced:
		return fmt.Sprintf("With more than %d faces, features are reduced to %d directions, "+
			"which may lower r a little.", n.Limit, n.Count)
	case study.ControlMissing:
		return fmt.Sprintf("%s leaves out the faces that have no value for a control (%d).", n.Label, n.Count)
	case study.NoEnvelope:
		return "A map's bands have no envelope, so that setting had no effect."
	case study.NotCompared:
		return fmt.Sprintf("%s was not compared with %s, since one of them is empty or was not found in these images.",
			n.Of, n.With)
	case study.CopiedProbes:
		return fmt.Sprintf("Test photos that are near copies of gallery photos, or from a clip in it, were left "+
			"out: %d.", n.Count)
	case study.Strangers:
		return fmt.Sprintf("%d test photos show people who are not in the gallery, and were left out.", n.Count)
	case study.DoubtfulEyes:
		return fmt.Sprintf("Faces with doubtful eyes were left out of the error rates: %d.", n.Count)
	case study.ClassTaken:
		return fmt.Sprintf("In these photos, %s was taken for %q.", cmp.Or(n.With, "every other value"), n.Of)
	case study.GivenAngles:
		return givenAngles(n)
	case study.KnownToTraining:
		return Overlap(n.Overlap)
	case study.PruningLost:
		return pruningLost(n)
	case study.ErrorsAlone:
		return fmt.Sprintf("The joined sets gave %s an equal error rate of %s. %s", n.Label, Percent(n.Value), alone(n))
	case study.CorrelationsAlone:
		return fmt.Sprintf("The joined sets gave %s an r of %s. %s", n.Label, Correlation(n.Value), alone(n))
	}
	return averageNote(n)
}

// Alone says how the parts of a joined feature set did for a label. It is empty if there was none.
func Alone(notes []study.Note, label string) string {
	for _, n := range notes {
		if n.Label == label && len(n.Parts) > 0 {
			return alone(n)
		}
	}
	return ""
}

func alone(n study.Note) string {
	format := Percent
	if n.Kind == study.CorrelationsAlone {
		format = Correlation
	}
	return List(Each(n.Parts, func(p study.Part) string { return p.Title + " alone gave " + format(p.Value) })) + "."
}

func averageNote(n study.Note) string {
	leftOut := "The colour averages leave out " + Count(n.Count, "face")
	switch n.Kind {
	case study.TiedExtremes:
		return fmt.Sprintf("The %s take %d of the %d %s whose %s is %g, by the order of their names.",
			n.Of, n.Count, n.Limit, n.With, n.Label, n.Value)
	case study.FewerRanges:
		return fmt.Sprintf("Equal values of %s stay together, so the ranges are %d, not %d.", n.Label, n.Count, n.Limit)
	case study.Turned:
		return fmt.Sprintf("%s with the head turned over %d° from those kept.", leftOut, n.Limit)
	case study.Shapeless:
		return leftOut + " in which the face's points were not found."
	case study.Unread:
		return leftOut + " that could no longer be read."
	case study.SmallerAverages:
		return fmt.Sprintf("The colour averages are %d × %d pixels, since no photo is larger.", n.Count, n.Limit)
	}
	return "This run has a note that only a later version can show."
}

func givenAngles(n study.Note) string {
	switch {
	case n.With == "":
		return fmt.Sprintf("The orientations %s have no record of where they came from; "+
			"if they were selected on these people, the result is too good.", n.Of)
	case n.Count == 0:
		return fmt.Sprintf("The orientations %s were selected %s, who share no photo or ID with these people.",
			n.Of, n.With)
	}
	return fmt.Sprintf("The orientations %s were selected %s. Those who are here too (%d) "+
		"were tested with sets selected again inside the folds, without them.", n.Of, n.With, n.Count)
}

func pruningLost(n study.Note) string {
	p := n.Pruning
	where := fmt.Sprintf("%d of 8 orientations", n.Count) + If(n.Of != "", ", "+n.Of)
	chance := "Every loss may be chance."
	if p.SurelyLost > 0 {
		chance = fmt.Sprintf("Chance does not explain %d of the losses.", p.SurelyLost)
	}
	return fmt.Sprintf("The HOG rule lost %d of %d comparisons with a search of every set and won %d; "+
		"at worst it scored %.1f%% against %.1f%% (%s). %s",
		p.Lost, p.Tried, p.Won, 100*p.Rule, 100*p.Search, where, chance)
}

// Overlap says what the check against a detector's training found, and what it cannot know.
func Overlap(o study.Overlap) string {
	if o.Vouched {
		return overlapFound(o) + " The people tested are said to be new to the detector."
	}
	return overlapFound(o) + " Another photo of a training person under another ID cannot be noticed, " +
		"and would make the result too good."
}

func overlapFound(o study.Overlap) string {
	switch {
	case !o.Checked:
		return "This detector has no record of its training faces, so these faces cannot be checked against them. " +
			"Train it again to have them checked."
	case o.Faces() == 0 && o.IDsIgnored:
		return "No photo or near copy of one was in training. IDs were not compared."
	case o.Faces() == 0:
		return "No photo, near copy of one, or person's ID was in training."
	}
	var signs []string
	add := func(sign string, faces int) {
		if faces > 0 {
			signs = append(signs, fmt.Sprintf("%s: %d", sign, faces))
		}
	}
	add("the same photo", o.SamePhoto)
	add("a near copy", o.NearCopy)
	add("the same ID", o.SameID)
	add("another photo of those people", o.SamePerson)
	return fmt.Sprintf("People left out of the error rates for having been in training: %d, with %d of the faces (%s).",
		o.People, o.Faces(), strings.Join(signs, "; "))
}
