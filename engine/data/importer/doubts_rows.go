package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// doubtCopies asks about a file whose rows are all at the start of another, as after saving twice.
func (in *interpretation) doubtCopies() {
	const fewestRows = 5 // in fewer, two raters may well agree
	if len(in.parts) < 2 || in.table.Rows == reading.Photos {
		return
	}
	files := in.view.Named(reading.FileName)
	inUse := cell.Tally(files.Among(in.countedRows()))
	parts := slices.DeleteFunc(slices.Clone(in.parts), func(s *sheet) bool {
		return len(s.Rows) < fewestRows || inUse[s.file] == 0
	})
	slices.SortStableFunc(parts, func(a, b *sheet) int {
		return cmp.Or(len(b.Rows)-len(a.Rows), len(a.file)-len(b.file))
	})
	originals := map[string][]*sheet{}
	var copies, pairs []string
	for _, part := range parts {
		opening := fmt.Sprint(part.Rows[:fewestRows])
		at := slices.IndexFunc(originals[opening], func(s *sheet) bool {
			return slices.EqualFunc(part.Rows, s.Rows[:len(part.Rows)], slices.Equal)
		})
		if at < 0 {
			originals[opening] = append(originals[opening], part)
			continue
		}
		copies = append(copies, part.file)
		pairs = append(pairs, part.file+" repeats "+originals[opening][at].file)
	}
	if copies == nil {
		return
	}
	in.ask(reading.Doubt{
		Sign: "copies: " + strings.Join(copies, ", "),
		Text: fmt.Sprintf("Some files are the same row for row: %s. Was one saved twice?", cell.ListOf(pairs, 3)),
		Replies: []reading.Reply{in.reply("Yes: leave out "+cell.ListOf(copies, 2), func(t *reading.Table) {
			t.Without = reading.Plus(t.Without, reading.Rule{Column: reading.FileName, Values: copies})
		})},
	}, "No: count them all")
}

// countedRows lists the rows that are about a photo and are not set aside.
func (in *interpretation) countedRows() []int {
	return slices.DeleteFunc(lists.UpTo(len(in.Rows)), func(r int) bool {
		return in.view.Asides[r] != nil || in.items[r] == trials.NoItem && in.table.Rows != reading.Raters
	})
}

// doubtShortRows lets a typed sheet lack its last cells, unless the file ends in such a row.
func (in *interpretation) doubtShortRows() {
	isAnswered := in.view.IsAnswered()
	short := slices.DeleteFunc(slices.Clone(in.Short), func(r int) bool {
		switch {
		case in.view.Asides[r] != nil:
			return true
		case in.table.Rows == reading.Photos:
			return !in.IsCut || in.items[r] == trials.NoItem || r != in.Short[len(in.Short)-1]
		}
		return !isAnswered(r) || in.items[r] == trials.NoItem && in.table.Rows == reading.Trials
	})
	if len(short) == 0 {
		return
	}
	cells := slices.DeleteFunc(slices.Clone(in.Rows[short[0]]), func(text string) bool { return text == "" })
	in.ask(reading.Doubt{
		Sign: "short rows",
		Text: fmt.Sprintf("It has %s with fewer cells than the rest, as when a file is cut off in the middle of a "+
			"value. "+
			"One ends in: %s. Can it be trusted?", cell.Counted(len(short), "row"),
			examplesOf(cells[max(0, len(cells)-3):])),
		Replies: []reading.Reply{in.reply("No: leave out short rows", func(t *reading.Table) {
			t.Without = reading.Plus(t.Without, reading.Rule{Column: reading.Length, Values: []string{reading.Short}})
		})},
	}, "Yes: count them")
}

// doubtSeveralRows asks about a table of photos in which many have further rows that say something else.
// A workbook's later sheets are often further norms of the same people, and are only named.
func (in *interpretation) doubtSeveralRows() {
	if in.result.Matched == len(in.matching.faces) {
		return
	}
	first, differing := map[int]int{}, map[int]bool{}
	files := in.view.Named(reading.FileName)
	for _, r := range in.countedRows() {
		earlier, seen := first[in.items[r]]
		switch {
		case !seen:
			first[in.items[r]] = r
		case in.parts[0].Sheet != "" && files.Of[earlier] != files.Of[r]:
		case !slices.EqualFunc(in.Rows[earlier], in.Rows[r], sameValue):
			differing[in.items[r]] = true
		}
	}
	if len(differing) < 3 || 20*len(differing) < len(first) {
		return
	}
	in.ask(reading.Doubt{
		Sign: "several rows for a photo",
		Text: fmt.Sprintf("%d of its %d faces have several rows that differ, such as %s. Is it a log of trials or "+
			"raters?",
			len(differing), len(first), in.im.Faces[slices.Min(slices.Collect(maps.Keys(differing)))].File),
		Replies: []reading.Reply{in.reply("Yes: combine each face's rows", func(t *reading.Table) {
			*t = t.Afresh(reading.Trials, t.Photo)
			t.Accepted = in.table.Accepted
		})},
	}, "No: where rows disagree, use neither, or the first file's")
}

// doubtLaterScreens asks about answers that are dropped because they stand on a row after the photo's.
func (in *interpretation) doubtLaterScreens() {
	if in.table.Rows != reading.Trials {
		return
	}
	further := in.view.Following(in.matching.items, in.table.LaterScreens+1, in.absent)
	var dropped []int
	for r, item := range further {
		if item != in.items[r] && in.view.Asides[r] == nil && !in.namesLostPhoto(r) {
			dropped = append(dropped, r)
		}
	}
	isAnswered := in.view.IsAnswered()
	answered := slices.DeleteFunc(in.countedRows(), func(r int) bool { return !isAnswered(r) })
	if len(dropped) < 3 || 4*len(dropped)*max(1, in.table.LaterScreens) < len(answered) {
		return
	}
	in.ask(reading.Doubt{
		Sign: "answers after the photo " + strconv.Itoa(in.table.LaterScreens),
		Text: fmt.Sprintf("%d answers are not used, since they stand on a row that shows no photo, just after one "+
			"that "+
			"does. Are they about that photo?", len(dropped)),
		Replies: []reading.Reply{in.reply("Yes: use them", func(t *reading.Table) { t.LaterScreens++ })},
	}, "No: they are about something else")
}

func (in *interpretation) namesLostPhoto(row int) bool {
	return dataset.HasImageExtension(pathIn(in.matching.keys.At(row)))
}

// doubtSplitAnswer asks about columns of which each rater filled just one for a face, though not all the same one.
func (in *interpretation) doubtSplitAnswer() {
	const mostLabels = 40
	labels := in.liveLabels()
	if len(labels) < 2 || len(labels) > mostLabels || in.table.Rows != reading.Trials {
		return
	}
	for i, first := range labels {
		split := []*rated{first}
		for _, second := range labels[i+1:] {
			if in.answerName(first) != in.answerName(second) && takeTurns(first.counted, second.counted) {
				split = append(split, second)
			}
		}
		if len(split) > 1 && in.askIfOneAnswer(split) {
			return
		}
	}
}

// answerName is the same for the columns that are one answer already.
func (in *interpretation) answerName(l *rated) string {
	a := in.table.Answers[l.counted.answers[0].Source]
	return cmp.Or(a.Label, a.Column)
}

// takeTurns reports whether two questions share items and raters, but hardly ever one rater's answer about one item.
func takeTurns(a, b scores) bool {
	items, raters, cells := map[int32]bool{}, map[int32]bool{}, map[[2]int32]bool{}
	for _, answer := range a.answers {
		items[answer.Item] = true
		raters[answer.Rater] = true
		cells[byAnswer(answer)] = true
	}
	shared, both := 0, 0
	for _, answer := range b.answers {
		if items[answer.Item] && raters[answer.Rater] {
			shared++
		}
		if cells[byAnswer(answer)] {
			both++
		}
	}
	return 10*shared > len(b.answers) && 20*both < shared
}

func (in *interpretation) askIfOneAnswer(labels []*rated) bool {
	columns := lists.Map(labels, in.headerOf)
	return in.ask(reading.Doubt{
		Sign: "separate answers",
		Text: fmt.Sprintf("For each face, a rater filled just one of %s. Are they one answer, spread over several "+
			"columns?",
			cell.ListOf(columns, 4)),
		Replies: []reading.Reply{in.reply("Yes: they are one answer", func(t *reading.Table) {
			t.Answers = lists.Map(t.Answers, func(a reading.Answer) reading.Answer {
				if slices.Contains(columns, a.Column) {
					a.Label = "answer"
				}
				return a
			})
		})},
	}, "No: they are separate questions")
}
