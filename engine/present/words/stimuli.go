package words

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gaborscope/engine/study/stimuli"
	"gaborscope/engine/sys/lists"
)

// Amount writes that of a change.
func Amount(percent float64) string {
	return fmt.Sprintf("%s%g%%", If(percent < 0, "−"), math.Abs(percent))
}

// StimuliCredit goes wherever the stimuli do, and names a second dataset too.
func StimuliCredit(r *stimuli.Result) string {
	credits := lists.Map(r.Averages, func(o stimuli.Origin) string { return o.Credit })
	return strings.Join(lists.AppendNew(nil, append([]string{r.Cohort.Credit}, credits...)...), "; ")
}

// stimuliLeftOut counts, for each reason, the faces that were aligned but gave no stimuli.
func stimuliLeftOut(r *stimuli.Result) []string {
	faults := lists.AppendNew(nil, Each(r.Series, func(s stimuli.Series) string { return s.Fault })...)
	return Each(faults, func(fault string) string {
		lost := lists.Keep(r.Series, func(s stimuli.Series) bool { return s.Fault == fault })
		return fmt.Sprintf("Left out %s: %s.", someOf(r, lost), fault)
	})
}

// someOf names one face, or counts several and names the first.
func someOf(r *stimuli.Result, faces []stimuli.Series) string {
	first := r.Cohort.Files[faces[0].Source]
	if len(faces) == 1 {
		return first
	}
	return fmt.Sprintf("%s, such as %s", UnitIn(&r.Cohort).Count(len(faces)), first)
}

func clipping(r *stimuli.Result) []string {
	isClipped := func(share float64) bool { return share > stimuli.MostClipped }
	faces := lists.Keep(r.Made(), func(s stimuli.Series) bool { return slices.ContainsFunc(s.Clipped, isClipped) })
	if len(faces) == 0 {
		return nil
	}
	steps := lists.Keep(lists.UpTo(len(r.Amounts)), func(step int) bool {
		return slices.ContainsFunc(faces, func(s stimuli.Series) bool { return isClipped(s.Clipped[step]) })
	})
	amounts := AtMost(Each(lists.Pick(r.Amounts, steps), Amount), 3, "%d more")
	return []string{fmt.Sprintf("At %s, colours are clipped in %s. %s", List(amounts), someOf(r, faces),
		AgainstClipping)}
}

// StimuliCautions warn of faces that were left out, and of what may spoil the stimuli.
func StimuliCautions(r *stimuli.Result) []string {
	s := r.Settings
	notes := slices.Concat(stimuliLeftOut(r), clipping(r))
	short := lists.Keep(r.Made(), func(s stimuli.Series) bool { return s.IsShort })
	if len(short) > 0 && s.Mask != stimuli.FaceShape {
		notes = append(notes, fmt.Sprintf("The frame reaches beyond %s. Show less of the head, or use a mask.",
			someOf(r, short)))
	}
	const fewPeople = 10
	for _, o := range r.Averages {
		if s.Change.Kind == stimuli.Along && o.People < fewPeople {
			notes = append(notes, fmt.Sprintf("The group %s has only %s, so the change carries their own looks too.",
				o.Name, Count(o.People, "person")))
		}
	}
	if max(r.Size.X, r.Size.Y) < s.Size {
		notes = append(notes, fmt.Sprintf("The stimuli are %d × %d pixels, since no photo is larger.", r.Size.X,
			r.Size.Y))
	}
	if !r.IsMeasured && (s.Band.From > 0 || s.Band.To > 0) {
		notes = append(notes, "The faces' width could not be measured, so cycles are counted across the picture.")
	}
	if r.NotCompared != "" {
		notes = append(notes, "Nothing was compared: "+r.NotCompared+".")
	}
	if len(r.Confounds) > 0 {
		ties := someTies(r.Confounds)
		notes = append(notes, "The two groups also differ in "+ties+", so the change may carry that too.")
	}
	return notes
}

// AgainstClipping is the advice for a change of colour that goes beyond black or white.
const AgainstClipping = "Use a smaller amount, or change the shape alone."

// StimuliChange says what was done to the faces.
func StimuliChange(r *stimuli.Result) string {
	c := r.Settings.Change
	in := map[stimuli.Aspect]string{
		stimuli.ShapeAndColour: "shape and colour", stimuli.ShapeOnly: "shape alone",
		stimuli.ColourOnly: "colour alone",
	}[c.In]
	moved := fmt.Sprintf("Each face was moved, in %s, by %s of ", in, List(lists.Map(r.Amounts, Amount)))
	of := func(o stimuli.Origin) string {
		return fmt.Sprintf("%s (%s of %s)", o.Name, Count(o.Photos, "photo"), Count(o.People, "person"))
	}
	switch c.Kind {
	case stimuli.Along:
		return moved + fmt.Sprintf("the difference from the average of %s to that of %s. Colour was changed "+
			"by the ratio of the two, and within the face only.", of(r.Averages[0]), of(r.Averages[1]))
	case stimuli.Average:
		return moved + "the way to the average of " + of(r.Averages[0]) + "."
	case stimuli.Symmetric:
		return moved + "the way to the mean of itself and its mirror image."
	case stimuli.Morph:
		steps := r.Distances[1:]
		return fmt.Sprintf("The %d pictures morph %s into %s, in %s, at %s. The Gabor-jet distance between "+
			"neighbours is %.3g to %.3g.", c.Steps, c.First, c.Last, in,
			If(c.EqualSteps, "steps chosen to be equal in Gabor-jet distance")+If(!c.EqualSteps,
				"equal steps in per cent"),
			slices.Min(steps), slices.Max(steps))
	}
	return ""
}
