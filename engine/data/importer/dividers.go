package importer

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// divider is a column that the reading does not account for, and that sorts a label's answers into a few groups.
type divider struct {
	*trials.Column
	values               []string // among those answers
	fromAbove, fromBelow bool     // it is filled in only on other rows
}

// dividersAmong lists the likeliest first, and of those that sort the answers alike only one.
func (in *interpretation) dividersAmong(s scores) (found []divider) {
	rows := s.rows()
	t := in.table
	accounted := cell.Tally(slices.Concat(t.Rater, t.Question, []string{reading.Length}))
	if t.LaterScreens == 0 {
		maps.Copy(accounted, cell.Tally(t.PhotoColumns()))
	}
	for place, answer := range t.Answers {
		isSurelyOwn := len(t.Answers) == 1 || trials.IsAnswerHeader(answer.Column)
		if t.Rows != reading.Trials || int32(place) == s.answers[0].Source && isSurelyOwn {
			accounted[answer.Column]++
		}
	}
	for _, name := range in.stacked.Names() {
		if accounted[name] == 0 {
			found = append(found, in.dividersOf(name, rows)...)
		}
	}
	slices.SortStableFunc(found, func(a, b divider) int { return slices.Compare(a.rank(), b.rank()) })
	var kept []divider
	for _, d := range found {
		isAlike := func(other divider) bool {
			return len(other.values) == len(d.values) && d.Variation(other.Column, rows) == 0 &&
				other.Variation(d.Column, rows) == 0
		}
		if !slices.ContainsFunc(kept, isAlike) {
			kept = append(kept, d)
		}
	}
	return kept
}

// dividersOf tries a column as it stands or, if these rows leave it empty, filled in from the rows around them.
func (in *interpretation) dividersOf(name string, rows []int) (found []divider) {
	values := in.valuesAmong(name, rows)
	if len(values) > mostValues {
		return nil
	}
	column := in.view.Named(name)
	ways := []divider{{Column: column}}
	if len(values) == 1 && values[0] == "" {
		if column.Filled() < 2 || column.Filled() > mostValues || trials.IsMachineHeader(name) {
			return nil
		}
		ways = []divider{
			{Column: in.stacked.Carried(column, true), fromBelow: true},
			{Column: in.stacked.Carried(column, false), fromAbove: true},
		}
	}
	isMeasure := func(value string) bool { return !isWords(value) && len(value) > 4 }
	for _, d := range ways {
		d.values = d.Among(rows)
		isWhole := d.Column == column || !slices.Contains(d.values, "")
		if len(d.values) > 1 && isWhole && !slices.ContainsFunc(d.values, isMeasure) {
			found = append(found, d)
		}
	}
	return found
}

// valuesAmong stops at one more than mostValues, which spares the coding of a column of times.
func (in *interpretation) valuesAmong(name string, rows []int) (values []string) {
	textOf := in.textOf(name)
	for _, r := range rows {
		if text := textOf(r); !slices.Contains(values, text) {
			values = append(values, text)
		}
		if len(values) > mostValues {
			break
		}
	}
	return values
}

func (d divider) rank() []int {
	unless := func(is bool) int {
		if is {
			return 0
		}
		return 1
	}
	return []int{
		unless(d.isWordedAsQuestions()), unless(differInWords(d.values)), unless(!trials.IsMachineHeader(d.Name)),
		len(d.values), unless(!d.fromAbove && !d.fromBelow), len(strings.Join(d.values, "")),
	}
}

// isWordedAsQuestions goes by the header, by question marks, or by the names of different traits.
func (d divider) isWordedAsQuestions() bool {
	isSentence := func(value string) bool {
		return strings.HasSuffix(trials.WithoutMarkup(value), "?") && len(value) > 8
	}
	return len(cell.Tally(lists.Map(d.values, trials.Trait))) > 1 ||
		differInWords(d.values) && (trials.IsQuestionHeader(d.Name) || slices.ContainsFunc(d.values, isSentence))
}

func (d divider) String() string { return fmt.Sprintf("%s (%s)", d.Name, examplesOf(d.values)) }

// use frees the column for another use, and fills it in if need be.
func (d divider) use(t *reading.Table) {
	*t = t.Freeing(d.Name)
	if d.fromAbove {
		t.FromAbove = reading.Plus(t.FromAbove, d.Name)
	}
	if d.fromBelow {
		t.FromBelow = reading.Plus(t.FromBelow, d.Name)
	}
}

func (d divider) asQuestion(t *reading.Table) {
	d.use(t)
	t.Question = reading.Plus(t.Question, d.Name)
}

// hasLargeGroups tells a condition from a column that only singles out raters, such as a comment or a date.
func (d divider) hasLargeGroups(s scores) bool {
	sizes := make([]int, len(d.Values))
	raters, seats := map[int32]bool{}, map[[2]int32]bool{}
	for _, a := range s.answers {
		sizes[d.Of[a.Row]]++
		raters[a.Rater] = true
		seats[[2]int32{a.Rater, d.Of[a.Row]}] = true
	}
	slices.Sort(sizes)
	isOfRaters := len(seats) == len(raters) && 2*len(d.values) > len(raters)
	return !isOfRaters && 20*sizes[len(sizes)-2] >= len(s.answers)
}

// tellsApart reports whether the column differs within nearly every group of answers.
func (d divider) tellsApart(groups [][]trials.Answer) bool {
	differing := 0
	for _, group := range groups {
		if slices.ContainsFunc(group, func(a trials.Answer) bool { return d.Of[a.Row] != d.Of[group[0].Row] }) {
			differing++
		}
	}
	return 10*differing >= 9*len(groups)
}

// isPlanned tells a condition of the study from another answer, which goes with this one as a matter of course.
// A condition is words that do not follow from the answer, or else comes in runs.
func (in *interpretation) isPlanned(d divider, s scores) bool {
	switch {
	case in.isAnswer(d.Name):
		return false
	case differInWords(d.values) && !trials.IsMachineHeader(d.Name):
		return !d.followsFrom(s)
	}
	return d.comesInRuns(s)
}

// isAnswer goes by the reading or else by the header, unless the user has said that the column holds none.
func (in *interpretation) isAnswer(column string) bool {
	return slices.Contains(in.table.AnswerColumns(), column) ||
		trials.IsAnswerHeader(column) && !slices.Contains(in.table.Accepted, signNoAnswer+column)
}

// mayBeCondition rules out only what is known to be another answer, or to follow from this one.
func (in *interpretation) mayBeCondition(d divider, s scores) bool {
	return in.isPlanned(d, s) || !in.isAnswer(d.Name) && !trials.IsMachineHeader(d.Name) && !d.followsFrom(s)
}

// evidenceAgainst asks little of what is laid out like a study's conditions: a few values, in a log's own column or
// its files' names, that are not known to describe the raters or to count the trials.
func (in *interpretation) evidenceAgainst(d divider) threshold {
	const mostConditions = 6
	isExplained := personalHeader.MatchString(d.Name) || trials.IsMachineHeader(d.Name) && !differInWords(d.values)
	if in.table.Rows != reading.Trials || isExplained || d.fromAbove || d.fromBelow || len(d.values) > mostConditions {
		return strongEvidence
	}
	return weakEvidence
}

var personalHeader = regexp.MustCompile(`(?i)sex|gender|hand|(^|[^a-z])age|rater|participant`)

// reverses reports whether a column's two values go with answers that run opposite ways.
func (in *interpretation) reverses(d divider, s scores) bool {
	s, isScale := s.asNumbers()
	return isScale && len(d.values) == 2 && in.isPlanned(d, s) && s.areOpposed(d.Column)
}

// comesInRuns reports whether the column changes from row to row far less often than if its values were shuffled.
func (d divider) comesInRuns(s scores) bool {
	rows := slices.Compact(slices.Sorted(slices.Values(s.rows())))
	shares := map[int32]float64{}
	changes, byChance := 0.0, 1.0
	for i, row := range rows {
		shares[d.Of[row]] += 1 / float64(len(rows))
		if i > 0 && d.Of[row] != d.Of[rows[i-1]] {
			changes++
		}
	}
	for _, share := range shares {
		byChance -= share * share
	}
	return changes/float64(len(rows)) < 0.3*byChance
}

// followsFrom tells a column that the face and the answer settle from trial to trial, such as whether it was correct.
func (d divider) followsFrom(s scores) bool {
	valueOf := map[[2]int32]int32{}
	for _, a := range s.answers {
		key := [2]int32{a.Item, a.Text}
		if value, seen := valueOf[key]; seen && value != d.Of[a.Row] {
			return false
		}
		valueOf[key] = d.Of[a.Row]
	}
	return !d.isWordedAsQuestions() && !d.comesInRuns(s) && 2*len(valueOf) < len(s.answers)
}
