package words

import (
	"fmt"
	"math"
	"strings"

	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study"
	"gaborscope/engine/study/compare"
	"gaborscope/engine/study/similar"
	"gaborscope/engine/study/subset"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/vision/measure"
)

// ColumnTitle is a label as the user spelled it, or a measure in words.
func ColumnTitle(c compare.Column) string {
	if m, isMeasure := measure.Named(c.Name); isMeasure && c.Measured {
		return strings.ToLower(m.Title[:1]) + m.Title[1:]
	}
	return c.Name
}

// Compared is the answer to a comparison, with a caveat if there is a confound.
func Compared(r *compare.Result) string {
	switch {
	case r.Correlation != nil:
		return Paragraph(correlated(r), Caveats(r.Confounds))
	case r.Gaps != nil:
		return Paragraph(differed(r), Caveats(r.Confounds))
	}
	return fmt.Sprintf("%s of %s. %s", UnitIn(&r.Cohort).Count(len(r.Samples)), Count(r.People, "person"), untested(r))
}

func untested(r *compare.Result) string {
	switch r.Untested {
	case compare.NoNumber:
		return "Neither column is a number, so nothing is tested."
	case compare.UnknownPeople:
		return "Nothing is tested until it is known who is in each photo, since tests count people."
	case compare.OwnAxis:
		return "Nothing is tested, since the one column is made from the other. A detector can test that."
	case compare.NoSpread:
		return "Nothing is tested, since everyone has the same value."
	case compare.OverTime:
		return "Each line is a clip, and breaks where the face was lost or turned too far. Nothing is tested over time."
	case compare.ManyGroups:
		return fmt.Sprintf("Nothing is tested between more than %d groups.", compare.MostGroups)
	}
	if r.X.Groups == nil {
		return fmt.Sprintf("A correlation needs at least %d people.", compare.FewestForR)
	}
	return fmt.Sprintf("A test needs two groups of at least %d people each.", compare.FewestPeople)
}

func correlated(r *compare.Result) string {
	c := r.Correlation
	verdict := "There is no clear link between %s and %s"
	switch {
	case c.P < 0.05 && c.Value > 0:
		verdict = "The higher the %s, the higher the %s"
	case c.P < 0.05:
		verdict = "The higher the %s, the lower the %s"
	}
	counted := Count(r.People, "person")
	switch {
	case r.People == len(r.Samples):
	case c.OfMeans:
		counted = "the means of " + counted
	default:
		counted = UnitIn(&r.Cohort).Count(len(r.Samples)) + ", counted as " + counted
	}
	return fmt.Sprintf(verdict+": r = %s (95%% interval %s, %s; %s).", ColumnTitle(r.X), ColumnTitle(r.Y),
		Correlation(c.Value), CorrelationRange(c.Interval), Chance(c.P), counted)
}

// differed tells of the clearest gap, from the lower group to the higher.
func differed(r *compare.Result) string {
	g := r.Gaps[0]
	low, high, gap, interval := r.X.Groups[g.From], r.X.Groups[g.To], g.Gap, g.Interval
	if gap < 0 {
		low, high, gap, interval = high, low, -gap, eval.Interval{Low: -interval.High, High: -interval.Low}
	}
	size := fmt.Sprintf("%s is %s higher where %s is %s than where it is %s", ColumnTitle(r.Y), Signed(gap), r.X.Name,
		high, low)
	test := fmt.Sprintf("(95%% interval %s; %s, %s", SignedRange(interval), GapTest(g), Chance(g.Corrected))
	if len(r.Gaps) == 1 {
		return fmt.Sprintf("On average %s%s %s).", size, If(!g.Real(), ", which could be chance"), test)
	}
	clear := lists.Count(r.Gaps, compare.Gap.Real)
	opening := fmt.Sprintf("The groups differ in %d of %d pairs. Most clearly,", clear, len(r.Gaps))
	if clear == 0 {
		opening = "No two groups clearly differ. Nearest to it,"
	}
	return fmt.Sprintf("%s %s %s after Holm's correction).", opening, size, test)
}

// SignedRange writes an interval of any numbers.
func SignedRange(i eval.Interval) string {
	if math.IsNaN(i.Low) {
		return Absent
	}
	return Signed(i.Low) + " to " + Signed(i.High)
}

// GapTest names the test of a gap, and counts its people.
func GapTest(g compare.Gap) string {
	people := Count(g.People, "person")
	switch g.Design {
	case compare.Paired:
		return "paired t-test of " + people + If(g.Unpaired > 0,
			fmt.Sprintf(", without %d in only one group", g.Unpaired))
	case compare.Mixed:
		return "t-test of " + people + ", some in both groups"
	}
	return "Welch's t-test of " + people
}

// Basis names what faces are compared by.
func Basis(b similar.Basis) string {
	return map[similar.Basis]string{
		similar.Jets: "Gabor jets", similar.Shape: "shape", similar.Pixels: "pixels", similar.Photos: "whole photos",
	}[b]
}

// Split counts the photos and people on each side.
func Split(faces *study.Faces, sides []subset.Side) string {
	on := func(side subset.Side) []int { return lists.Where(sides, func(s subset.Side) bool { return s == side }) }
	counted := func(samples []int) string {
		return Count(len(samples), "photo") + " of " + Count(len(faces.Subset(samples).Subjects), "person")
	}
	neither := len(on(subset.Neither))
	return Paragraph(fmt.Sprintf("The split has %s for training, and %s for testing.", counted(on(subset.Train)),
		counted(on(subset.Test))), If(neither > 0, "On neither side: "+Count(neither, "photo")+" of nobody known."))
}
