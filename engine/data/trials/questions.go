package trials

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	questionHeader = regexp.MustCompile(
		`^(question|trait|attribute|dimension|scale|judge?ment|measure|` +
			`variable|prompt|ratingtype|exp|task)(name|text|key)?$`)
	screenHeader = regexp.MustCompile(`^(screen|zone|object)name$`)
	partHeader   = regexp.MustCompile(`^(block(name|type)?|display|condition|type|part|name)$`)
)

// questionsAsked gives each row the name of its question, so that answers to different ones are never mixed.
func (t *trialTable) questionsAsked(raters []int, asides []Aside) []string {
	topics := t.topics(traitWord.FindString)
	answerColumns := t.columnsUsedAs(Answers)
	answered := slices.DeleteFunc(slices.Clone(t.shown), func(r int) bool {
		isFilled := func(c int) bool { return unwrapped(t.Rows[r][c]) != "" }
		return asides[r] != Counts || answerColumns != nil && !slices.ContainsFunc(answerColumns, isFilled)
	})
	for _, pattern := range []*regexp.Regexp{questionHeader, partHeader, screenHeader} {
		for _, c := range columns(t.Header, pattern) {
			// Blocks and screens are questions only if they make one rater answer twice about one item.
			cases := make([]string, len(t.Rows))
			for _, r := range answered {
				cases[r] = topics[r] + " " + strconv.Itoa(t.items[r])
				if pattern != questionHeader {
					cases[r] += " " + strconv.Itoa(raters[r])
				}
			}
			_, groups := numbered(cases)
			isOpen := t.uses[c] == Undecided || t.uses[c] == Bookkeeping
			if !isOpen || t.variation(c, groups, answered) <= 0.5 || pattern == partHeader && t.isSerial(c, answered) {
				continue
			}
			t.uses[c] = Bookkeeping
			for _, r := range t.shown {
				topics[r] = words(topics[r], markup.ReplaceAllString(t.Rows[r][c], " "))
			}
		}
	}
	return topics
}

// isSerial reports whether a column's values differ only in their numbers, like block1 and block2.
func (t *trialTable) isSerial(c int, rows []int) bool {
	first := withoutDigits(t.Rows[rows[0]][c])
	return !slices.ContainsFunc(rows, func(r int) bool { return withoutDigits(t.Rows[r][c]) != first })
}

func withoutDigits(text string) string {
	return words(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })...)
}
