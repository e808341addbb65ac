package words

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
)

// Dispute says what was done about a label's unsettled disagreements.
func Dispute(d study.Dispute) string {
	done := "They kept the label that they had: the sheet's, or else the coders' commonest."
	if d.Ruling == study.Omit {
		done = "They were left out."
	}
	return fmt.Sprintf("Disagreements about %s were not settled for %s. %s", d.Label, Count(d.Faces, "face"), done)
}

// Allowance names a column, or a circumstance in plain words.
func Allowance(name string) string {
	if !study.IsCircumstance(name) {
		return name
	}
	thing, _ := circumstance(study.Circumstance(strings.ToLower(name)))
	return thing
}

func circumstance(c study.Circumstance) (thing, unit string) {
	switch c {
	case study.Yaw:
		return "the head's turn", "°"
	case study.Pitch:
		return "the head's nod", "°"
	case study.Roll:
		return "the head's tilt", "°"
	case study.FaceSize:
		return "the face's size in the photo", " pixels between the eyes"
	case study.Brightness:
		return "brightness", " grey levels"
	case study.SideLight:
		return "light from the side", "% brighter on the left"
	}
	return "light from above", "% brighter at the top"
}

// Tie names what a label goes with.
func Tie(c study.Confound) string {
	if c.Measured {
		return Allowance(c.With)
	}
	return c.With
}

func confounded(all []study.Confound) []string {
	return lists.AppendNew(nil, Each(all, func(c study.Confound) string { return c.Label })...)
}

// Confounds gives a warning for each label that goes with something else.
func Confounds(r *study.Record) []string {
	return Each(confounded(r.Confounds), func(label string) string {
		own := ConfoundsOf(r.Confounds, label)
		if label == study.Identity {
			return fmt.Sprintf("Each person's photos are alike in %s, so people may be recognised by how they were "+
				"photographed. Photos from different sittings would show whether they are.", List(Each(own, Tie)))
		}
		also := If(len(own) > 1, "It also goes with "+someTies(own[1:])+".")
		return Paragraph(Confound(&r.Cohort, own[0]), also, "The result may come from that.")
	})
}

// ConfoundsOf picks those of one label.
func ConfoundsOf(all []study.Confound, label string) []study.Confound {
	return slices.DeleteFunc(slices.Clone(all), func(c study.Confound) bool { return c.Label != label })
}

// Caveat is the short form of a label's warning, to follow its finding. It is empty if there is none.
func Caveat(all []study.Confound, label string) string {
	own := ConfoundsOf(all, label)
	if label == study.Identity {
		return If(len(own) > 0, "Each person's photos are also alike in "+someTies(own)+".")
	}
	return If(len(own) > 0, "Note that "+spokenLabel(label)+" also goes with "+someTies(own)+".")
}

// Caveats are those of every label.
func Caveats(all []study.Confound) string {
	return Paragraph(Each(confounded(all), func(label string) string { return Caveat(all, label) })...)
}

func someTies(confounds []study.Confound) string {
	const mostNamed = 3
	return List(AtMost(Each(confounds, Tie), mostNamed, "%d more"))
}

// Confound gives the numbers behind one tie.
func Confound(cohort *study.Cohort, c study.Confound) string {
	group := "where " + cmp.Or(c.Column, c.Label) + " is high"
	if c.Group != "" {
		group = "where " + c.Column + " is " + cohort.Spoken(c.Column, c.Group)
	}
	opening := fmt.Sprintf("%s goes with %s", spokenLabel(c.Label), Tie(c))
	if t := c.Trait; t != nil {
		counted := UnitIn(cohort).Plural()
		if t.People {
			counted = "people"
		}
		return fmt.Sprintf("%s: it is %s for %d of the %d %s %s, and %d of the other %d.",
			opening, cohort.Spoken(c.With, t.Value), t.Inside.With, t.Inside.Of, counted, group, t.Rest.With, t.Rest.Of)
	}
	unit := ""
	means := c.Means
	if c.Measured {
		means = [2]float64{math.Round(10*means[0]) / 10, math.Round(10*means[1]) / 10}
		_, unit = circumstance(study.Circumstance(c.With))
	}
	return fmt.Sprintf("%s: on average %s%s %s, against %s%s in the rest.",
		opening, Signed(means[0]), unit, group, Signed(means[1]), If(unit == "°", unit))
}

// spokenLabel puts a label such as face_eth=white or age>30 into words.
func spokenLabel(label string) string {
	if _, operator, _ := dataset.ConditionParts(label); operator == "" {
		return label
	}
	return "“" + Conditions(&study.Cohort{}, []string{label}, true)[0] + "”"
}

// Signed is Rounded with a true minus sign.
func Signed(number float64) string { return strings.Replace(Rounded(number), "-", "−", 1) }
