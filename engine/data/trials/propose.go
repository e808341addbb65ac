package trials

import (
	"slices"
	"strconv"
	"strings"

	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/lists"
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

// trialTable is a table with a row for each trial, while its reading is being proposed.
type trialTable struct {
	*Table
	items       *Column
	itemColumns []string
	shown       []int // the rows that have an item
	uses        []Use
	fromProgram bool
	isDeclared  bool // only the user knows that the rows are trials
}

// ProposeTrials completes a reading that has its photo, or reports false if the rows do not look like trials and
// the reading does not say that they are. Items has an entry for each row. Decided has one for each column, and is
// followed but for this: a column of people that differs between the rows of one item is the rater.
func ProposeTrials(table *Table, r reading.Table, items []int, decided []Use) (reading.Table, bool) {
	t := &trialTable{Table: table, itemColumns: r.PhotoColumns(), uses: slices.Clone(decided)}
	t.fromProgram = IsFromProgram(t.Header)
	t.isDeclared = r.Rows == reading.Trials && !itemsRepeat(ItemColumn(items))
	for c, header := range t.Header {
		switch {
		case slices.Contains(t.itemColumns, header):
			t.uses[c] = Bookkeeping
		case t.uses[c] != Undecided || !IsAnswerHeader(header):
		case IsPracticeHeader(header):
			t.uses[c] = Bookkeeping
		default:
			t.uses[c] = Answers
		}
	}
	r.Answers = t.answers()
	view := &View{Table: table, Reading: r}
	if t.fromProgram && !slices.ContainsFunc(RowsWithItems(items), view.IsAnswered()) {
		r.LaterScreens = 1
	}
	items = view.Following(items, r.LaterScreens, nil)
	t.shown = RowsWithItems(items)
	t.items = ItemColumn(items)
	raterColumn := t.raterColumn()
	if r.Rows != reading.Trials && !t.isLog(raterColumn) {
		return r, false
	}
	r.Rows = reading.Trials
	r.Rater = t.proposeRater(raterColumn)
	r.Without = reading.Plus(r.Without, t.asides()...)
	view, _ = table.View(r) // it names only the table's own columns
	raters, _ := view.raters(items)
	isAnswered := view.IsAnswered()
	r.Question = t.questionColumns(raters, slices.DeleteFunc(slices.Clone(t.shown), func(row int) bool {
		return view.Asides[row] != nil || r.Answers != nil && !isAnswered(row)
	}))
	t.demoteSteadyAnswers(decided)
	for c, header := range t.Header {
		if t.uses[c] == Undecided {
			t.uses[c] = t.useOf(c, raters, r.Rater != nil)
		}
		if t.uses[c] == AboutItem && t.isFilled(c) {
			r.Facts = append(r.Facts, header)
		}
	}
	r.Answers = t.answers()
	return r, true
}

// demoteSteadyAnswers takes for a fact a measure, or the right answer, that is headed like an answer but is the same
// in all of an item's rows while the raters differ in another.
func (t *trialTable) demoteSteadyAnswers(decided []Use) {
	var steady []int
	ratersDiffer := false
	for c, use := range t.uses {
		switch {
		case use != Answers:
		case t.Coded(c).Variation(t.items, t.shown) > 0:
			ratersDiffer = true
		case decided[c] == Undecided && t.Coded(c).Filled() > 2 && t.isRepeated(c):
			steady = append(steady, c)
		}
	}
	for _, c := range steady {
		if ratersDiffer {
			t.uses[c] = AboutItem
		}
	}
}

// isFilled reports whether a column has anything in a row that is about an item.
func (t *trialTable) isFilled(c int) bool {
	return slices.ContainsFunc(t.shown, func(r int) bool { return t.Rows[r][c] != "" })
}

// isRepeated reports whether a column is filled in several rows of each item that has it, on average.
func (t *trialTable) isRepeated(c int) bool {
	filled, items := 0, map[int32]bool{}
	for _, r := range t.shown {
		if t.Rows[r][c] != "" {
			filled++
			items[t.items.Of[r]] = true
		}
	}
	return filled >= 3*len(items)
}

// RowsWithItems lists the rows that are about an item.
func RowsWithItems(items []int) []int {
	return slices.DeleteFunc(lists.UpTo(len(items)), func(r int) bool { return items[r] == NoItem })
}

// ItemColumn groups rows by their item.
func ItemColumn(items []int) *Column {
	c := &Column{Of: lists.Map(items, func(item int) int32 { return int32(item + 1) })}
	c.Values = make([]string, slices.Max(c.Of)+1)
	return c
}

func (t *trialTable) answers() (answers []reading.Answer) {
	for c, use := range t.uses {
		if use == Answers {
			answers = append(answers, reading.Answer{Column: t.Header[c]})
		}
	}
	return answers
}

// isLog tells trials from a sheet of photos, even one that has a mean rating and a mean reaction time for each.
func (t *trialTable) isLog(rater int) bool {
	switch {
	case itemsRepeat(t.items), columns(t.Header, programHeader) != nil:
		return true
	case rater < 0:
		return false
	}
	raters := t.Coded(rater)
	return raters.Filled() == 1 || t.uses[rater] == Rater || raters.Variation(t.items, t.shown) > 0
}

// itemsRepeat reports whether most items have several rows.
func itemsRepeat(column *Column) bool {
	counts := make([]int, len(column.Values))
	for _, item := range column.Of {
		counts[item]++
	}
	items, repeated := 0, 0
	for _, rows := range counts[1:] {
		items += min(rows, 1)
		repeated += min(rows/2, 1)
	}
	return 2*repeated > items
}

// raterColumn returns the column that says who answered, or -1.
func (t *trialTable) raterColumn() int {
	chosen := slices.Index(t.uses, Rater)
	if chosen >= 0 {
		return chosen
	}
	named := columns(t.Header, raterHeader)
	people := slices.Concat(named, columns(t.Header, personHeader))
	people = slices.DeleteFunc(people, func(c int) bool {
		return !t.isFilled(c) || t.uses[c] == Bookkeeping || t.countsRows(c)
	})
	for _, c := range people {
		if t.Coded(c).Variation(t.items, t.shown) > 0.25 {
			return c
		}
	}
	if !t.fromProgram && !t.isDeclared {
		return -1
	}
	for _, c := range people {
		isOneInEachFile := t.Coded(c).Variation(t.Named(reading.FileName), t.shown) == 0
		if t.uses[c] == Undecided && (len(t.Files) == 1 || slices.Contains(named, c) || isOneInEachFile) {
			return c
		}
	}
	return -1
}

// countsRows tells an id that is the row's own.
func (t *trialTable) countsRows(c int) bool {
	return key(t.Header[c]) == "id" && Joined(t.Named(reading.FileName), t.Coded(c)).Filled() == len(t.Rows)
}

// proposeRater goes by the column, else by the file, else tells nobody apart.
func (t *trialTable) proposeRater(c int) []string {
	if c >= 0 {
		t.uses[c] = Rater
	}
	switch {
	case c >= 0 && (t.Coded(c).Filled() > 1 || len(t.Files) == 1): // else nobody changed the program's default
		return []string{t.Header[c]}
	case len(t.Files) > 1 || t.fromProgram:
		return []string{reading.FileName}
	}
	return nil
}

// useOf tells a column by what its values go with.
func (t *trialTable) useOf(c int, raters *Column, ratersKnown bool) Use {
	header := t.Header[c]
	if counterHeader.MatchString(key(header)) || NamesTime(header) || t.NumbersRows(c) ||
		t.fromProgram && IsMachineHeader(header) {
		return Bookkeeping
	}
	column := t.Coded(c)
	isSteady := column.Variation(t.items, t.shown) == 0
	switch {
	case !isSteady && (t.countsRows(c) || IsPracticeHeader(header)):
		return Bookkeeping
	case ratersKnown && column.Variation(raters, t.shown) == 0 && (t.fromProgram || !isSteady):
		return Bookkeeping // about the rater or the computer
	case isSteady, !ratersKnown && !isScale(column):
		return AboutItem
	case MayNameRater(header):
		return AboutItem // with a slip of the pen, or it would be the rater
	case t.fromProgram && Trait(header) == "":
		return Bookkeeping
	}
	return Answers
}

// NumbersRows tells the first column of numbers that R and pandas leave unnamed in a table that has a header,
// and what pandas calls it on saving that table again.
func (t *Table) NumbersRows(c int) bool {
	if c >= 0 && strings.HasPrefix(t.Header[c], "Unnamed: 0") {
		return true
	}
	hasHeader := t.Header[len(t.Header)-1] != "column"+strconv.Itoa(len(t.Header))
	return c == 0 && t.Header[0] == "column1" && hasHeader && isScale(t.Coded(c))
}

// isScale reports whether a column has more than two different numbers.
func isScale(c *Column) bool {
	numbers := slices.DeleteFunc(slices.Clone(c.Values), func(text string) bool {
		_, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return err != nil
	})
	return len(numbers) > 2
}
