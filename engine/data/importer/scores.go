package importer

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// scores are answers in order of item and then of rater, each with its level as its Text.
type scores struct {
	answers []trials.Answer
	numbers []float64 // each level's size; nil for categories
	levels  int
}

// asNumbers reads two categories as 0 and 1. It reports false if there are more.
func (s scores) asNumbers() (scores, bool) {
	if s.numbers == nil && s.levels == 2 {
		s.numbers = []float64{0, 1}
	}
	return s, s.numbers != nil
}

func (s scores) rows() []int {
	return lists.Map(s.answers, func(a trials.Answer) int { return int(a.Row) })
}

// byItem yields the answers about each item.
func (s scores) byItem() iter.Seq[[]trials.Answer] {
	return runs(s.answers, func(a, b trials.Answer) bool { return a.Item == b.Item })
}

// byCell yields each rater's answers about each item.
func (s scores) byCell() iter.Seq[[]trials.Answer] {
	return runs(s.answers, func(a, b trials.Answer) bool { return a.Item == b.Item && a.Rater == b.Rater })
}

func runs(answers []trials.Answer, goTogether func(a, b trials.Answer) bool) iter.Seq[[]trials.Answer] {
	return func(yield func([]trials.Answer) bool) {
		start := 0
		for i, answer := range answers {
			if i+1 < len(answers) && goTogether(answer, answers[i+1]) {
				continue
			}
			if !yield(answers[start : i+1]) {
				return
			}
			start = i + 1
		}
	}
}

// sample keeps some of the items, with answers enough for any test here.
func (s scores) sample() scores {
	const enough, fewestItems = 10_000, 12
	items := slices.Collect(s.byItem())
	stride := max(1, min(len(s.answers)/enough, len(items)/fewestItems))
	s.answers = nil
	for i := 0; i < len(items); i += stride {
		s.answers = append(s.answers, items[i]...)
	}
	return s
}

// A grouping puts each answer in a group.
type grouping func(trials.Answer) [2]int32

func together(trials.Answer) [2]int32   { return [2]int32{} }
func byItem(a trials.Answer) [2]int32   { return [2]int32{a.Item} }
func byAnswer(a trials.Answer) [2]int32 { return [2]int32{a.Item, a.Rater} }

func byItemAnd(c *trials.Column) grouping {
	return func(a trials.Answer) [2]int32 { return [2]int32{a.Item, c.Of[a.Row]} }
}

// points places each answer on an axis: numbers on the one, and each category at 1 on an axis of its own.
func (s scores) points(a trials.Answer) (axis int32, at float64) {
	if s.numbers == nil {
		return a.Text, 1
	}
	return 0, s.numbers[a.Text]
}

// scatter is the sum of squares about the groups' means, and its degrees of freedom.
func (s scores) scatter(groupOf grouping) (squares, freedom float64) {
	sizes, sums := map[[2]int32]float64{}, map[[3]int32]float64{}
	for _, a := range s.answers {
		group := groupOf(a)
		axis, at := s.points(a)
		sizes[group]++
		sums[[3]int32{group[0], group[1], axis}] += at
		squares += at * at
	}
	for key, sum := range sums {
		squares -= sum * sum / sizes[[2]int32(key[:2])]
	}
	return max(squares, 0), float64(len(s.answers) - len(sizes))
}

// explained compares the variance within fine groups to that within coarse ones, by an F test.
// The share that the fine groups explain is 1 - MS(fine)/MS(coarse). With too few answers to tell, p is NaN.
func (s scores) explained(coarse, fine grouping) (share, p float64) {
	const fewest = 10
	wide, wideFreedom := s.scatter(coarse)
	narrow, narrowFreedom := s.scatter(fine)
	if narrowFreedom < fewest || wideFreedom == narrowFreedom || wide < 1e-9 {
		return 0, math.NaN()
	}
	variance := max(narrow/narrowFreedom, 1e-12*wide)
	between := wideFreedom - narrowFreedom
	ratio := max(0, wide-narrow) / between / variance
	return 1 - variance/(wide/wideFreedom), distuv.F{D1: between, D2: narrowFreedom}.Survival(ratio)
}

// withoutHabits keeps each rater's first answer about an item under each value of a column,
// and takes from numbers each rater's own mean and spread.
func (s scores) withoutHabits(c *trials.Column) scores {
	plain := scores{levels: s.levels}
	for own := range s.byCell() {
		for i, a := range own {
			isAlike := func(b trials.Answer) bool { return c.Of[a.Row] == c.Of[b.Row] }
			if !slices.ContainsFunc(own[:min(i, mostValues)], isAlike) {
				plain.answers = append(plain.answers, a)
			}
		}
	}
	if s.numbers == nil {
		return plain
	}
	habits := map[int32]*moments{}
	for _, a := range plain.answers {
		habits[a.Rater] = habits[a.Rater].with(s.numbers[a.Text], 0)
	}
	for i, a := range plain.answers {
		plain.numbers = append(plain.numbers, habits[a.Rater].standard(s.numbers[a.Text]))
		plain.answers[i].Text = int32(i)
	}
	return plain
}

// moments are the sums that give the means, the spreads and the correlation of pairs of numbers.
type moments struct{ n, x, y, xx, yy, xy float64 }

func (m *moments) with(x, y float64) *moments {
	if m == nil {
		m = &moments{}
	}
	m.n++
	m.x += x
	m.y += y
	m.xx += x * x
	m.yy += y * y
	m.xy += x * y
	return m
}

func (m *moments) spread() float64 { return math.Sqrt(max(0, m.xx-m.x*m.x/m.n) / max(1, m.n-1)) }

func (m *moments) standard(x float64) float64 {
	if m.spread() < 1e-9 {
		return 0
	}
	return (x - m.x/m.n) / m.spread()
}

// correlation is NaN for fewer than three pairs, and where either side never varies.
func (m *moments) correlation() float64 {
	xx, yy := m.xx-m.x*m.x/m.n, m.yy-m.y*m.y/m.n
	if m.n < 3 || xx <= 1e-12*m.xx || yy <= 1e-12*m.yy {
		return math.NaN()
	}
	return max(-1, min(1, (m.xy-m.x*m.y/m.n)/math.Sqrt(xx*yy)))
}

// isNegative tests the correlation against none, one-sided at 1%.
func (m *moments) isNegative() bool {
	r := m.correlation()
	if m.n < 5 || math.IsNaN(r) || r >= 0 {
		return false
	}
	t := r * math.Sqrt((m.n-2)/max(1-r*r, 1e-12))
	return distuv.StudentsT{Sigma: 1, Nu: m.n - 2}.CDF(t) < 0.01
}

// areOpposed reports whether the items that are high in the rows with one value of a column are low in the others.
func (s scores) areOpposed(c *trials.Column) bool {
	first := c.Of[s.answers[0].Row]
	var pairs moments
	for answers := range s.byItem() {
		var one, other moments
		for _, a := range answers {
			if c.Of[a.Row] == first {
				one.with(s.numbers[a.Text], 0)
			} else {
				other.with(s.numbers[a.Text], 0)
			}
		}
		if one.n > 0 && other.n > 0 {
			pairs.with(one.x/one.n, other.x/other.n)
		}
	}
	return pairs.isNegative()
}

// threshold is how much of the variance a column must explain, and with how small a p, for that to count.
type threshold struct{ share, chance float64 }

var (
	overwhelmingEvidence = threshold{share: 0.1, chance: 1e-5}
	strongEvidence       = threshold{share: 0.03, chance: 1e-3}
	weakEvidence         = threshold{chance: 0.03}
)

// changeWith reports whether the answers about one item differ between a column's values, more than between raters.
func (s scores) changeWith(c *trials.Column, least threshold) bool {
	s, _ = s.asNumbers()
	differ := func(s scores) bool {
		share, p := s.explained(byItem, byItemAnd(c))
		return share > least.share && p < least.chance
	}
	// A few raters' habits can set groups apart, and so can taking those out where they saw different faces.
	return differ(s) && differ(s.withoutHabits(c))
}

// numberUse is how raters use some numbers.
type numberUse int

const (
	tooFew  numberUse = iota // answers, to show it
	unclear                  // they agree too little
	asScale                  // they are near each other far more often than they are just the same
	asCodes                  // they are often just the same, but otherwise as far apart as by chance
	alike                    // they are just the same more often than a scale allows
)

// mostCodes is more than the categories that raters are given to choose from.
const mostCodes = 12

// useOfNumbers compares exact agreement (Fleiss's kappa) with agreement in size (an intraclass correlation).
func (s scores) useOfNumbers() numberUse {
	const fewestPairs = 8
	switch {
	case s.numbers == nil:
		return unclear
	case s.levels > mostValues || slices.ContainsFunc(s.numbers, hasFraction):
		return asScale
	}
	var within, overall pairSums
	for answers := range s.byItem() {
		within.add(s, answers, 1/float64(len(answers)))
	}
	overall.add(s, s.answers, 1)
	kappa := 1 - (within.differing/within.pairs)/(overall.differing/overall.pairs)
	inSize := 1 - (within.distance/within.pairs)/(overall.distance/overall.pairs)
	switch {
	case kappa > 0.15 && 1-inSize > 0.75*(1-kappa) && within.differing >= fewestPairs && s.levels > 2 &&
		inSize <= 1.8*kappa:
		return asCodes
	case s.levels > mostCodes:
		return asScale
	case within.pairs < fewestPairs:
		return tooFew
	case kappa <= 0.4 && inSize > max(1.8*kappa, kappa+0.05):
		return asScale
	case kappa > 0.4:
		return alike
	}
	return unclear
}

// agreeByChance is false where there are too few answers to tell.
func (s scores) agreeByChance() bool {
	_, p := s.explained(together, byItem)
	return p > 0.05
}

// spelledOut reads categories as numbers, if they all are.
func (s scores) spelledOut(levels []string) scores {
	if len(levels) > 2 && lists.Count(levels, isNumber) == len(levels) {
		s.numbers = lists.Map(levels, numberOf)
	}
	return s
}

// marksLowFaces reports whether a number goes to the items that the other numbers put low.
func (s scores) marksLowFaces(number float64) bool {
	var pairs moments
	for answers := range s.byItem() {
		var others moments
		for _, a := range answers {
			if s.numbers[a.Text] != number {
				others.with(s.numbers[a.Text], 0)
			}
		}
		if others.n > 0 {
			pairs.with(1-others.n/float64(len(answers)), others.x/others.n)
		}
	}
	return pairs.isNegative()
}

// pairSums count pairs of answers, those that differ, and their squared distances.
type pairSums struct{ pairs, differing, distance float64 }

func (p *pairSums) add(s scores, answers []trials.Answer, weight float64) {
	counts := make([]float64, s.levels)
	for _, a := range answers {
		counts[a.Text]++
	}
	p.pairs += weight * float64(len(answers)*(len(answers)-1))
	for i, first := range counts {
		for j, second := range counts {
			if gap := s.numbers[i] - s.numbers[j]; i != j {
				p.differing += weight * first * second
				p.distance += weight * first * second * gap * gap
			}
		}
	}
}
