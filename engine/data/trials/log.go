package trials

import "slices"

// NoItem marks a row or a name that stands for no face.
const NoItem = -1

// Log is every answer in one or more files.
type Log struct {
	Raters    []string // empty if the table does not tell them apart
	Questions []*Question
	Uses      []Use // an entry for each column of the table
}

// Question is the answers that make one label.
type Question struct {
	Name    string
	Answers []Answer
}

// Answer is one filled cell.
type Answer struct {
	Text  string
	Item  int32
	Rater int32 // where raters are not told apart, the answer's place among those about its item
	Aside Aside
}

// Aside is why an answer should not count.
type Aside uint8

// The kinds of answer that are set aside.
const (
	Counts Aside = iota
	Practice
	AttentionCheck
	Preview // of a survey, by its author
	Event   // a screen's other events, such as a slider on its way
)

// Use is what a column holds.
type Use int

// The uses of a column.
const (
	Undecided Use = iota
	AboutItem     // the same whoever rates, like the face's sex
	Answers
	Rater
	Bookkeeping
)

// question returns the question of that name, which it adds if need be.
func (l *Log) question(name string) *Question {
	at := slices.IndexFunc(l.Questions, func(q *Question) bool { return q.Name == name })
	if at >= 0 {
		return l.Questions[at]
	}
	q := &Question{Name: name}
	l.Questions = append(l.Questions, q)
	return q
}

func (q *Question) add(cell string, item, rater int, aside Aside) {
	text := unwrapped(cell)
	if text != "" {
		q.Answers = append(q.Answers, Answer{Text: text, Item: int32(item), Rater: int32(rater), Aside: aside})
	}
}

// numbered gives each different name a number, in order of appearance.
func numbered(names []string) (distinct []string, numbers []int) {
	numberOf := map[string]int{}
	numbers = make([]int, len(names))
	for i, name := range names {
		number, seen := numberOf[name]
		if !seen {
			number = len(distinct)
			numberOf[name] = number
			distinct = append(distinct, name)
		}
		numbers[i] = number
	}
	return distinct, numbers
}
