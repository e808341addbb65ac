package importer

import (
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// claimSeparateColumns is about columns on one scale, or with one numbered name, that may each be a rater's.
// It is borne out if they are few, and do not agree as raters do.
func (in *interpretation) claimSeparateColumns(facts []fact) (open []claim) {
	const fewestRaters, leastShare, chance = 3, 0.2, 1e-3
	votes := cell.Tally(in.votes(facts))
	facts = lists.Keep(facts, func(f fact) bool {
		return f.areNumbers() && votes[f.name] == 0 && !cell.ActionUnit.MatchString(f.name)
	})
	groups := slices.Concat(byScale(facts), bySeries(facts))
	slices.SortStableFunc(groups, func(a, b []fact) int { return len(b) - len(a) })
	for _, group := range groups {
		if len(group) < fewestRaters {
			continue
		}
		share, p := scoresAcross(group).explained(together, byItem)
		areMany := len(group) >= manyValues && slices.ContainsFunc(group, func(f fact) bool { return f.top() > 1 })
		if !areMany && (share <= leastShare || p >= chance) {
			continue
		}
		for _, f := range group {
			c := claim{sign: "columns that go together", example: f.name,
				unshown: "The columns %s would each be a label, but are alike, " +
					"as raters' answers or a program's numbers are."}
			c.no = remedy{verb: "they are raters; take the mean of", name: f.name, isAllOrNone: true}
			c.no.table = func(t *reading.Table) {
				own := reading.Answer{Column: f.name, Label: trials.UsualName, Rater: f.name}
				t.Answers = reading.Plus(t.Answers, own)
			}
			unwanted := c
			unwanted.no = dropping(f.name)
			unwanted.no.isAllOrNone = true
			open = append(open, c, unwanted)
		}
		return open
	}
	return nil
}

func (f fact) top() float64 { return max(slices.Max(f.numbers), -slices.Min(f.numbers)) }

// bySeries groups the columns whose headers differ only in a number.
func bySeries(facts []fact) [][]fact {
	numbered := lists.Keep(facts, func(f fact) bool { return strings.ContainsAny(f.name, "0123456789") })
	return groupedBy(numbered, func(f fact) string { return trials.WithoutDigits(f.name) })
}

// byScale groups the columns that no header explains, and whose numbers are mostly whole, as means are not.
// Just two numbers, in most rows, are rather a fact's codes.
func byScale(facts []fact) [][]fact {
	const slider = 100
	var ones, points, sliders []fact
	rows := 0
	for _, f := range facts {
		rows = max(rows, len(f.cells))
	}
	for _, f := range facts {
		areMeans := 2*lists.Count(f.numbers, hasFraction) >= len(f.numbers)
		isSparse := 2*len(f.cells) < rows || len(f.written) == 1 // the blanks beside a lone 1 have become noes
		switch {
		case trials.NamesAmount(f.name) || areMeans || f.levels <= 2 && !isSparse:
		case f.top() <= 1:
			ones = append(ones, f)
		case f.top() <= mostCodes:
			points = append(points, f)
		case f.top() <= slider:
			sliders = append(sliders, f)
		}
	}
	if len(points) >= manyValues { // among so many, a lone 1 is a rating and no tick
		points = append(points, ones...)
	}
	return [][]fact{points, sliders}
}

// scoresAcross reads some columns as if each were a rater.
func scoresAcross(facts []fact) (s scores) {
	const enoughFaces = 2000
	for _, face := range lists.Evenly(lists.UpTo(len(facts[0].values)), enoughFaces) {
		for _, f := range facts {
			if number, isNumber := cell.ParseNumber(f.values[face]); isNumber {
				s.answers = append(s.answers, trials.Answer{Text: int32(len(s.numbers)), Item: int32(face)})
				s.numbers = append(s.numbers, number)
			}
		}
	}
	return s
}
