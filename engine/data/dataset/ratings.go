package dataset

import (
	"cmp"
	"maps"
	"slices"

	"gaborscope/engine/data/trials"
)

// Ratings are the single answers behind a label, as imported. An item is what
// was rated: a photo, or a person with all their photos.
type Ratings struct {
	Raters  []string  // empty if the table does not tell them apart
	Levels  []string  // the different answers
	Numbers []float64 // each level's size; nil if the answers are categories
	Answers []Answer  // those that count, in order of item and then of rater
	ItemOf  []int32   // an entry for each face; -1 where it is no item
}

// Answer is what one rater said of one item. A rater may have answered more than once.
type Answer struct{ Item, Rater, Level int32 }

// rate keeps the answers that count, and records in the reading what became of the others.
func (r *Reading) rate(q *trials.Question, raters []string, choices LabelOptions) *Ratings {
	answers := r.withoutAsides(q.Answers, choices)
	counts := map[string]int{}
	for _, answer := range answers {
		counts[answer.Text]++
	}
	maps.DeleteFunc(counts, func(text string, _ int) bool { return isUnknown(text) })
	r.Summary = Mean
	cleaned := r.cleanSpellings(counts, choices)
	cleanCounts := map[string]int{}
	for text, n := range counts {
		cleanCounts[cleaned[text]] += n
	}
	delete(cleanCounts, "")
	spellings := r.summarise(cleanCounts, choices)

	ratings := &Ratings{Raters: raters, Levels: slices.Compact(slices.Sorted(maps.Values(spellings)))}
	levelOf := map[string]int{}
	for text := range counts {
		level, found := slices.BinarySearch(ratings.Levels, spellings[cleaned[text]])
		if found {
			levelOf[text] = level
		}
	}
	answered := map[int32]bool{}
	ratings.Answers = make([]Answer, 0, len(answers))
	for _, answer := range answers {
		level, isKept := levelOf[answer.Text]
		if isKept {
			kept := Answer{Item: answer.Item, Rater: answer.Rater, Level: int32(level)}
			ratings.Answers = append(ratings.Answers, kept)
			answered[answer.Rater] = true
		}
	}
	slices.SortFunc(ratings.Answers, func(a, b Answer) int { return int(cmp.Or(a.Item-b.Item, a.Rater-b.Rater)) })
	if r.Summary == Mean {
		for _, level := range ratings.Levels {
			number, _ := parseNumber(level)
			ratings.Numbers = append(ratings.Numbers, number)
		}
	}
	r.Answers = len(ratings.Answers)
	r.Raters = min(len(answered), len(raters))
	return ratings
}

func (r *Reading) withoutAsides(answers []trials.Answer, choices LabelOptions) []trials.Answer {
	counts := map[trials.Aside]int{}
	for _, answer := range answers {
		if answer.Aside != trials.Counts {
			counts[answer.Aside]++
		}
	}
	if len(counts) == 0 {
		return answers
	}
	leftOut := map[trials.Aside]bool{}
	for _, aside := range slices.Sorted(maps.Keys(counts)) {
		leftOut[aside] = r.omit(Omission{Reason: reasonOf[aside], Cells: counts[aside], LeftOut: true}, choices)
	}
	return slices.DeleteFunc(slices.Clone(answers), func(answer trials.Answer) bool { return leftOut[answer.Aside] })
}

// summarise settles the Summary, and gives one spelling to each answer that has a part in it.
func (r *Reading) summarise(counts map[string]int, choices LabelOptions) map[string]string {
	r.Summary = Commonest
	binary, isBinary := binarySpellings(counts)
	if isBinary {
		return binary
	}
	numbers := map[string]string{}
	var words []string
	numberCells, wordCells := 0, 0
	for text, n := range counts {
		number, isNumber := parseNumber(text)
		if isNumber {
			numbers[text] = formatNumber(number)
			numberCells += n
		} else {
			words = append(words, text)
			wordCells += n
		}
	}
	switch {
	case choices.Categories || codedHeader.MatchString(nameKey(r.Label)):
		return commonestSpellings(counts, wordKey)
	case len(numbers) > 1 && slices.ContainsFunc(words, trials.IsAnchor):
		r.Summary = Unusable
		return nil
	case numberCells <= wordCells:
		return commonestSpellings(counts, wordKey)
	}
	r.Summary = Mean
	if words != nil {
		slices.Sort(words)
		cells := Omission{Reason: NotANumber, Value: listOf(words, 3), Cells: wordCells, LeftOut: true}
		r.Omissions = append(r.Omissions, cells)
	}
	return numbers
}

// spread gives each face the summary of the answers about its item.
func (r *Ratings) spread(facesOf map[int][]int, faces int) []string {
	values := make([]string, faces)
	r.ItemOf = slices.Repeat([]int32{-1}, faces)
	for _, answers := range r.ByItem() {
		value := r.summary(answers)
		for _, face := range facesOf[int(answers[0].Item)] {
			values[face] = value
			r.ItemOf[face] = answers[0].Item
		}
	}
	return values
}

// summary is the mean or the commonest of one item's answers. Each rater has one vote, however often they answered.
func (r *Ratings) summary(answers []Answer) string {
	byRater := ByRater(answers)
	if r.Numbers != nil {
		sum := 0.0
		for _, own := range byRater {
			for _, answer := range own {
				sum += r.Numbers[answer.Level] / float64(len(own))
			}
		}
		return formatNumber(rounded(sum / float64(len(byRater))))
	}
	votes := map[int32]float64{}
	for _, own := range byRater {
		for _, answer := range own {
			votes[answer.Level] += 1 / float64(len(own))
		}
	}
	commonest := ""
	most := 0.0
	for level, n := range votes {
		n = rounded(n)
		switch {
		case n > most:
			commonest = r.Levels[level]
			most = n
		case n == most:
			commonest = ""
		}
	}
	return commonest
}

// ByItem returns the answers about each item that has any.
func (r *Ratings) ByItem() [][]Answer { return runs(r.Answers, func(a Answer) int32 { return a.Item }) }

// ByRater divides one item's answers among their raters.
func ByRater(answers []Answer) [][]Answer {
	return runs(answers, func(a Answer) int32 { return a.Rater })
}

// runs cuts answers wherever a field changes.
func runs(answers []Answer, field func(Answer) int32) [][]Answer {
	var all [][]Answer
	start := 0
	for i, answer := range answers {
		if i+1 == len(answers) || field(answers[i+1]) != field(answer) {
			all = append(all, answers[start:i+1])
			start = i + 1
		}
	}
	return all
}
