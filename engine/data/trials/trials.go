package trials

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// trialTable is a table with a row for each trial, while it is being read.
type trialTable struct {
	*Table
	items       []int // an entry for each row
	itemColumns []int
	shown       []int // the rows that have an item
	uses        []Use
	fromProgram bool
}

// FromTrials reads a table with a row for each trial, or returns nil if its rows are not trials. Items
// has an entry for each row, as told by itemColumns. Decided has one for each column, and is followed
// but for this: a column of people that differs between the rows of one item is the rater.
func FromTrials(table *Table, items, itemColumns []int, decided []Use) *Log {
	t := &trialTable{Table: table, items: slices.Clone(items), itemColumns: itemColumns, uses: slices.Clone(decided)}
	t.fromProgram = IsFromProgram(t.Header)
	t.followStimuli()
	for r, item := range t.items {
		if item != NoItem {
			t.shown = append(t.shown, r)
		}
	}
	for _, c := range itemColumns {
		t.uses[c] = AboutItem
	}
	raterColumn := t.raterColumn()
	if !t.isLog(raterColumn) {
		return nil
	}
	log := &Log{Uses: t.uses}
	var raters []int
	log.Raters, raters = t.raters(raterColumn)
	for _, c := range columns(t.Header, answerHeader) {
		if t.uses[c] == Undecided && !strings.HasPrefix(key(t.Header[c]), "corr") {
			t.uses[c] = Answers
		}
	}
	asides := t.asides()
	topics := t.questionsAsked(raters, asides)
	for c := range t.Header {
		if t.uses[c] == Undecided {
			t.uses[c] = t.useOf(c, raters, log.Raters != nil)
		}
	}
	t.collect(log, raters, asides, topics)
	return log
}

// isLog tells trials from a sheet of photos, even one that has a mean rating and a mean reaction time for each.
func (t *trialTable) isLog(raterColumn int) bool {
	switch {
	case t.itemsRepeat(), columns(t.Header, programHeader) != nil:
		return true
	case raterColumn < 0:
		return false
	}
	raters, _ := numbered(t.Column(raterColumn))
	return len(raters) == 1 || t.uses[raterColumn] == Rater || t.variation(raterColumn, t.items, t.shown) > 0
}

// followStimuli serves experiments that show the face on one screen and ask about it on a later one.
func (t *trialTable) followStimuli() {
	const mostScreens = 3 // a blank or a mask may come between
	answers := columns(t.Header, answerHeader)
	isAnswered := func(r int) bool {
		return slices.ContainsFunc(answers, func(c int) bool { return unwrapped(t.Rows[r][c]) != "" })
	}
	for r, item := range t.items {
		if !t.fromProgram || item != NoItem && isAnswered(r) {
			return
		}
	}
	waiting := -1 // the row of the face that has yet to be asked about
	for r, item := range t.items {
		switch {
		case item != NoItem:
			waiting = r
		case waiting >= 0 && r-waiting <= mostScreens && t.files[r] == t.files[waiting] && isAnswered(r):
			t.items[r] = t.items[waiting]
			waiting = -1
		}
	}
}

// itemsRepeat reports whether most items have several rows.
func (t *trialTable) itemsRepeat() bool {
	counts := map[int]int{}
	repeated := 0
	for _, r := range t.shown {
		counts[t.items[r]]++
		if counts[t.items[r]] == 2 {
			repeated++
		}
	}
	return 2*repeated > len(counts)
}

// variation is the share of the groups of rows in which a column has more than one value.
func (t *trialTable) variation(c int, groups, rows []int) float64 {
	first, varied := map[int]string{}, map[int]bool{}
	for _, r := range rows {
		cell := t.Rows[r][c]
		earlier, seen := first[groups[r]]
		switch {
		case cell == "":
		case !seen:
			first[groups[r]] = cell
		case !strings.EqualFold(earlier, cell):
			varied[groups[r]] = true
		}
	}
	return float64(len(varied)) / float64(max(len(first), 1))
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
		isEmpty := !slices.ContainsFunc(t.shown, func(r int) bool { return t.Rows[r][c] != "" })
		return isEmpty || t.uses[c] == Bookkeeping || slices.Contains(t.itemColumns, c) || t.countsRows(c)
	})
	for _, c := range people {
		if t.variation(c, t.items, t.shown) > 0.25 {
			return c
		}
	}
	if !t.fromProgram {
		return -1
	}
	files, fileOf := numbered(t.files)
	for _, c := range people {
		isOneInEachFile := t.variation(c, fileOf, t.shown) == 0
		if t.uses[c] == Undecided && (len(files) == 1 || slices.Contains(named, c) || isOneInEachFile) {
			return c
		}
	}
	return -1
}

// countsRows tells an id that is the row's own.
func (t *trialTable) countsRows(c int) bool {
	if key(t.Header[c]) != "id" {
		return false
	}
	ids := map[[2]string]bool{}
	for r, row := range t.Rows {
		ids[[2]string{t.files[r], row[c]}] = true
	}
	return len(ids) == len(t.Rows)
}

// raters tells who gave each row: by the column, else by the file, else not at all.
func (t *trialTable) raters(c int) (names []string, raters []int) {
	who := slices.Clone(t.files)
	if c >= 0 {
		t.uses[c] = Rater
		written, _ := numbered(t.Column(c))
		for r, row := range t.Rows {
			if len(written) > 1 { // else nobody changed the program's default
				who[r] = cmp.Or(row[c], who[r])
			}
		}
	}
	names, raters = numbered(who)
	if c >= 0 || len(names) > 1 || t.fromProgram {
		return names, raters
	}
	counts := map[int]int{}
	for r, item := range t.items {
		raters[r] = counts[item]
		counts[item]++
	}
	return nil, raters
}

func (t *trialTable) columnsUsedAs(use Use) []int {
	var found []int
	for c := range t.uses {
		if t.uses[c] == use {
			found = append(found, c)
		}
	}
	return found
}

// useOf tells a column by what its values go with.
func (t *trialTable) useOf(c int, raters []int, ratersKnown bool) Use {
	name := key(t.Header[c])
	isMachine := machineHeader.MatchString(name) || strings.HasSuffix(t.Header[c], ".rt")
	isSteady := t.variation(c, t.items, t.shown) == 0
	switch {
	case counterHeader.MatchString(name), t.fromProgram && isMachine, !isSteady && t.countsRows(c):
		return Bookkeeping
	case ratersKnown && t.variation(c, raters, t.shown) == 0 && (t.fromProgram || !isSteady):
		return Bookkeeping // about the rater or the computer
	case isSteady, !ratersKnown && !t.isScale(c):
		return AboutItem
	case MayNameRater(name):
		return AboutItem // with a slip of the pen, or it would be the rater
	case t.fromProgram && !traitWord.MatchString(name):
		return Bookkeeping
	}
	return Answers
}

// isScale reports whether a column has more than two different numbers.
func (t *trialTable) isScale(c int) bool {
	cells, _ := numbered(t.Column(c))
	cells = slices.DeleteFunc(cells, func(cell string) bool {
		_, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		return err != nil
	})
	return len(cells) > 2
}

func (t *trialTable) collect(log *Log, raters []int, asides []Aside, topics []string) {
	answerColumns := t.columnsUsedAs(Answers)
	for _, c := range answerColumns {
		byTopic := map[string]*Question{}
		headed := practiceIn(t.Header[c])
		for _, r := range t.shown {
			if byTopic[topics[r]] == nil {
				byTopic[topics[r]] = log.question(words(topics[r], t.Header[c]))
			}
			byTopic[topics[r]].add(t.Rows[r][c], t.items[r], raters[r], cmp.Or(asides[r], headed))
		}
	}
}
