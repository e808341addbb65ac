package importer

import (
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// claimRaters is borne out unless a few raters give fractions where all others give whole numbers, as a row of means
// does, or numbers that are beyond the others' scale.
func (in *interpretation) claimRaters(l *rated) []claim {
	if l.Summary != dataset.Mean || in.raters == nil {
		return nil
	}
	numbers := make([][]float64, len(in.raters))
	for _, a := range l.sample.answers {
		numbers[a.Rater] = append(numbers[a.Rater], l.sample.numbers[a.Text])
	}
	tops := lists.Map(lists.Keep(numbers, func(own []float64) bool { return own != nil }), slices.Max)
	slices.Sort(tops)
	usualTop := max(tops[len(tops)/2], fewestOnScale)
	isBeyond := func(number float64) bool { return number > 2*usualTop }
	var odd []string
	for rater, own := range numbers {
		if 2*lists.Count(own, hasFraction) > len(own) || 2*lists.Count(own, isBeyond) > len(own) {
			odd = append(odd, in.raters[rater])
		}
	}
	if odd == nil || 2*len(odd) > len(tops) {
		return nil
	}
	return []claim{{sign: "raters with fractions", example: cell.ListOf(odd, 3), no: leavingOut(odd),
		unshown: "Some raters (%s) give fractions or large numbers where the rest do not, " +
			"and may be means or have had another scale."}}
}

func leavingOut(raters []string) remedy {
	return remedy{verb: "leave out", name: cell.ListOf(raters, 3), table: func(t *reading.Table) {
		t.WithoutRaters = lists.AppendNew(slices.Clone(t.WithoutRaters), raters...)
	}}
}

// claimRowsAreRaters is about a table with a column for each face, whose first column has a word for each row.
// It is borne out if that is headed as the raters, and none has a bare word where the others have numbers.
func (in *interpretation) claimRowsAreRaters() []claim {
	header := in.Header[0]
	hasOtherUse := slices.Contains(slices.Concat(in.table.AnswerColumns(), in.table.Question), header)
	if in.table.Rows != reading.Raters || hasOtherUse {
		return nil
	}
	isLeftOut := cell.Tally(in.table.WithoutRaters)
	rows := slices.DeleteFunc(in.countedRows(), func(r int) bool { return isLeftOut[in.view.RaterOf(r)] > 0 })
	first := in.view.Named(header)
	named := lists.Keep(rows, func(r int) bool {
		return isWords(first.At(r)) && !strings.ContainsAny(first.At(r), "0123456789")
	})
	words := first.Among(named)
	c := claim{sign: "rows named by words", example: examplesOf(words),
		unshown: "Each row is taken for a rater, but some may be a question or a fact about the faces: %s."}
	switch {
	case len(named) == 0 || len(words) < len(named):
		return nil
	case 4*len(named) <= len(rows):
		c.no = leavingOut(lists.Map(named, in.view.RaterOf))
	case len(named) > 1 && in.table.Rater == nil && cell.NameKey(header) != "name":
		c.no = remedy{verb: "a label for each", name: "row", table: divider{Column: first}.asQuestion}
	default:
		return nil
	}
	return []claim{c}
}

// claimOnePanel is about raters who were asked different things, though no column says so. Studies give out their
// conditions in turn or one after the other, so it is borne out if the raters agree across both of those divides.
func (in *interpretation) claimOnePanel(l *rated) (open []claim) {
	const fewestRaters = 6
	if l.Raters < fewestRaters || in.table.Rows == reading.Photos {
		return nil
	}
	raters := lists.Map(l.sample.answers, func(a trials.Answer) int32 { return a.Rater })
	raters = slices.Compact(slices.Sorted(slices.Values(raters)))
	inHalves := func(place int) int { return 2 * place / len(raters) }
	inTurn := func(place int) int { return place % 2 }
	for _, sideOf := range []func(place int) int{inHalves, inTurn} {
		sides := &trials.Column{Values: make([]string, 2), Of: make([]int32, len(in.Rows))}
		for _, a := range l.sample.answers {
			place, _ := slices.BinarySearch(raters, a.Rater)
			sides.Of[a.Row] = int32(sideOf(place))
		}
		if !l.sample.changeWith(sides, overwhelmingEvidence) {
			continue
		}
		var names [2][]string
		for place, rater := range raters {
			names[sideOf(place)] = append(names[sideOf(place)], in.raters[rater])
		}
		for _, side := range names {
			no := leavingOut(side)
			no.isOneOf = true
			open = append(open, claim{sign: "two panels in " + l.Label, example: cell.ListOf(names[0], 3), no: no,
				unshown: "Half of the raters (%s) answer unlike the other half, as if they were asked something else."})
		}
		return open
	}
	return nil
}
