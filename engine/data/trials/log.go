package trials

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/table"
	"gaborscope/engine/sys/lists"
)

// NoItem marks a row or a name that stands for no face.
const NoItem = -1

// Log is every answer in one or more files.
type Log struct {
	Raters    []string // empty if the table does not tell them apart
	Questions []*Question
}

// Question is the answers that make one label.
type Question struct {
	Name    string
	Texts   []string // the different answers
	Answers []Answer

	places map[string]int32
}

// Answer is one filled cell.
type Answer struct {
	Text   int32 // a place in the question's Texts
	Item   int32
	Rater  int32 // where raters are not told apart, the answer's place among those about its item
	Row    int32
	Source int32 // a place in the reading's Answers
}

// View is a table as a reading sees it.
type View struct {
	*Table
	Reading reading.Table
	Asides  []*reading.Rule // for each row, the rule that leaves it out, or nil

	carried map[string]*Column
	rater   *Column
}

// View refuses a reading that names a column which the table lacks.
func (t *Table) View(r reading.Table) (*View, error) {
	v := &View{Table: t, Reading: r, Asides: make([]*reading.Rule, len(t.Rows)), carried: map[string]*Column{}}
	if missing := t.Lacks(r); missing != "" {
		return nil, fmt.Errorf("its reading names the column %s, which it does not have", missing)
	}
	for _, name := range slices.Concat(r.FromAbove, r.FromBelow) {
		v.carried[name] = t.Carried(t.Named(name), slices.Contains(r.FromBelow, name))
	}
	v.rater = v.joined(r.Rater)
	for _, rule := range r.Without {
		v.setAside(rule, true)
	}
	for _, rule := range r.Only {
		v.setAside(rule, false)
	}
	return v, nil
}

// Lacks returns a column that a reading names and the table does not have, or nothing.
func (t *Table) Lacks(r reading.Table) string {
	for _, name := range r.Columns() {
		if t.Named(name) == nil {
			return name
		}
	}
	return ""
}

func (v *View) setAside(rule reading.Rule, ifPicked bool) {
	rule.Why = cmp.Or(rule.Why, reading.Chosen)
	picks := v.Picks(rule)
	for r := range v.Asides {
		if v.Asides[r] == nil && picks(r) == ifPicked {
			v.Asides[r] = &rule
		}
	}
}

// Picks returns the test of whether a rule picks a row.
func (v *View) Picks(rule reading.Rule) func(row int) bool {
	if rule.Column == "" {
		return func(int) bool { return false }
	}
	return v.Named(rule.Column).picks(rule)
}

// Named returns a column as the reading fills it in, or nil.
func (v *View) Named(name string) *Column {
	if c := v.carried[name]; c != nil {
		return c
	}
	return v.Table.Named(name)
}

// joined is nil for no columns.
func (v *View) joined(names []string) *Column {
	if len(names) == 0 {
		return nil
	}
	return Joined(lists.Map(names, v.Named)...)
}

// Following gives an item also to so many answered rows after its own, as in an experiment
// that shows a face on one screen and asks about it on the next. A row that shows an absent photo ends that.
func (v *View) Following(items []int, screens int, showsAbsent map[int]bool) []int {
	if screens <= 0 {
		return items
	}
	const mostBetween = 3 // a blank or a mask may come between
	isAnswered := v.IsAnswered()
	items = slices.Clone(items)
	last, left := -1, 0 // the last row that has the item, and how many more may get it
	for r, item := range items {
		switch {
		case item != NoItem:
			last, left = r, screens
		case showsAbsent[r]:
			left = 0
		case left > 0 && r-last <= mostBetween && v.fileOf[r] == v.fileOf[last] && isAnswered(r):
			items[r] = items[last]
			last = r
			left--
		}
	}
	return items
}

// IsAnswered returns the test of whether a row has any answer.
func (v *View) IsAnswered() func(row int) bool {
	columns := lists.Map(v.Reading.AnswerColumns(), v.Named)
	return func(row int) bool {
		return slices.ContainsFunc(columns, func(c *Column) bool { return Unwrapped(c.At(row)) != "" })
	}
}

// RaterOf names who gave a row. It is empty if nothing in the reading says so.
func (v *View) RaterOf(row int) string {
	switch {
	case v.rater != nil && v.rater.At(row) != "":
		return v.rater.At(row)
	case v.Reading.Rows == reading.Raters:
		return "row " + strconv.Itoa(row+1)
	case v.rater != nil:
		return v.Files[v.fileOf[row]]
	}
	return ""
}

// raters tells who gave each row or, where that is not known, its place among those about its item.
func (v *View) raters(items []int) (who *Column, areKnown bool) {
	if v.rater != nil || v.Reading.Rows == reading.Raters {
		rowsAreQuestions := slices.ContainsFunc(v.Reading.Question, func(name string) bool {
			return !IsOfFileName(name)
		})
		return NewColumn("", len(v.Rows), v.RaterOf), v.rater != nil || !rowsAreQuestions
	}
	seen := map[int]int{}
	return NewColumn("", len(v.Rows), func(r int) string {
		seen[items[r]]++
		return strconv.Itoa(seen[items[r]])
	}), false
}

// topics tells what each row asked.
func (v *View) topics() *Column {
	if len(v.Reading.Question) == 0 {
		return &Column{Values: []string{""}, Of: make([]int32, len(v.Rows))}
	}
	renamed := func(value string) string { return cmp.Or(v.Reading.Asked[value], value) }
	return Joined(lists.Map(v.Reading.Question, func(name string) *Column {
		column := v.Named(name)
		return &Column{Values: lists.Map(column.Values, renamed), Of: column.Of}
	})...)
}

const mostQuestions = 1000

// Log collects the answers, those of rows that are set aside too. Items has an entry for each row,
// and find gives the item that a whole column is about.
func (v *View) Log(items []int, find func(name string) int) (*Log, error) {
	if err := v.afford(); err != nil {
		return nil, err
	}
	log := &Log{}
	who, areKnown := v.raters(items)
	names := slices.Clone(who.Values[1:])
	if !slices.ContainsFunc(v.Reading.Answers, func(a reading.Answer) bool { return a.Rater == "" }) {
		names, areKnown = nil, true
	}
	topics := v.topics()
	byName := map[string]*Question{}
	for place, source := range v.Reading.Answers {
		own := Answer{Source: int32(place)}
		if source.Photo != "" {
			own.Item = int32(find(source.Photo))
		}
		if source.Rater != "" {
			names = lists.AppendNew(names, source.Rater)
			own.Rater = int32(slices.Index(names, source.Rater))
		}
		column := v.Named(source.Column)
		texts := lists.Map(column.Values, Unwrapped)
		questions := make([]*Question, len(topics.Values))
		for r, value := range column.Of {
			answer := own
			answer.Row = int32(r)
			if source.Photo == "" {
				answer.Item = int32(items[r])
			}
			if source.Rater == "" {
				answer.Rater = who.Of[r] - 1
			}
			if texts[value] == "" || answer.Item == NoItem {
				continue
			}
			topic := topics.Of[r]
			if questions[topic] == nil {
				name := words(WithoutMarkup(topics.Values[topic]), cmp.Or(source.Label, source.Column))
				questions[topic] = log.question(name, byName)
			}
			questions[topic].add(texts[value], answer)
		}
		if len(log.Questions) > mostQuestions {
			return nil, fmt.Errorf("it would give more than %d labels; choose another column as the question",
				mostQuestions)
		}
	}
	if areKnown {
		log.Raters = names
	}
	return log, nil
}

func (v *View) afford() error {
	if len(v.Reading.Answers) == 0 {
		return nil
	}
	size := table.Size{}.With(v.Table.Table)
	size.Cells = min(size.Cells, table.MaxCells) // the columns that forms and other files added are past no limit
	for _, name := range v.Reading.AnswerColumns() {
		for _, value := range v.Named(name).Of {
			size.Answers += int(min(value, 1))
		}
	}
	return size.Afford()
}

// question returns the question of that name, which it adds if need be.
func (l *Log) question(name string, byName map[string]*Question) *Question {
	if byName[name] == nil {
		byName[name] = &Question{Name: name, places: map[string]int32{}}
		l.Questions = append(l.Questions, byName[name])
	}
	return byName[name]
}

func (q *Question) add(text string, answer Answer) {
	place, seen := q.places[text]
	if !seen {
		place = int32(len(q.Texts))
		q.places[text] = place
		q.Texts = append(q.Texts, text)
	}
	answer.Text = place
	q.Answers = append(q.Answers, answer)
}
