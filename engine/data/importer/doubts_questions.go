package importer

import (
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

func (in *interpretation) questionReply(d divider) reading.Reply {
	return in.reply("A label for each "+d.String(), d.asQuestion)
}

var months = cell.SetOf("jan feb mar apr may jun jul aug sep oct nov dec")

// doubtFileNames asks about words that some of the files' names share, or that name files of several raters
// or of means.
func (in *interpretation) doubtFileNames() {
	const sign = "file names"
	t := in.table
	if len(in.parts) < 2 {
		return
	}
	if slices.Contains(t.Question, trials.FileWords) && in.stacked.Named(trials.FileTrait) == nil {
		words := examplesOf(in.stacked.Named(trials.FileWords).Values)
		in.ask(reading.Doubt{
			Sign: sign, Text: "The files have different names (" + words + "). Do they hold different questions?",
			Replies: []reading.Reply{in.reply("No: they are all one question", func(t *reading.Table) {
				*t = t.Freeing(trials.FileWords)
				t.Accepted = reading.Plus(t.Accepted, sign)
			})},
		}, "Yes: a label for each")
		return
	}
	for _, l := range in.liveLabels() {
		s := l.sample
		files := in.view.Named(reading.FileName).Among(s.rows())
		areMeans := !trials.IsFromProgram(in.Header) && 2*lists.Count(s.numbers, hasFraction) > len(s.numbers)
		areRaters := l.Raters <= len(files) && in.parts[0].Sheet == "" && !areMeans
		for _, d := range in.fileDividers(s) {
			isShared := 2*len(d.values) <= len(files)
			if isShared || !areRaters {
				in.ask(reading.Doubt{
					Sign: sign, Text: fmt.Sprintf("The names of the files or sheets differ in a word (%s), "+
						"which the reading does not use. Do they hold different questions?", examplesOf(d.values)),
					Replies: []reading.Reply{in.questionReply(d)},
				}, "No: they are all one question")
				return
			}
		}
	}
}

// fileDividers lists the words of the files' names that differ among some answers, those with the fewest values first.
// A month is no such word, and nor is one letter, which is mostly a rater's sex.
func (in *interpretation) fileDividers(s scores) (found []divider) {
	plain := func(value string) string {
		isIdle := func(word string) bool { return len(word) < 2 || months[word] }
		return strings.Join(slices.DeleteFunc(strings.Fields(strings.ToLower(value)), isIdle), " ")
	}
	hasDigit := func(value string) bool { return strings.ContainsAny(value, "0123456789") }
	for _, made := range in.stacked.Made() {
		d := divider{Column: made, values: made.Among(s.rows())}
		if made.Name != reading.FileName && !slices.ContainsFunc(d.values, hasDigit) &&
			differInWords(lists.Map(d.values, plain)) {
			found = append(found, d)
		}
	}
	slices.SortStableFunc(found, func(a, b divider) int { return len(a.values) - len(b.values) })
	return found
}

// doubtQuestionWords asks about a column that reads like the questions themselves.
func (in *interpretation) doubtQuestionWords() {
	for _, l := range in.liveLabels() {
		for _, d := range l.dividers() {
			isAnswer := slices.Contains(in.table.AnswerColumns(), d.Name)
			if d.isWordedAsQuestions() && !isAnswer && in.ask(in.withMirrors(reading.Doubt{
				Sign: "column " + d.Name,
				Text: fmt.Sprintf("The column %v looks like what was asked, but %s mixes its values. "+
					"Should they be kept apart?", d, l.Label),
				Replies: []reading.Reply{in.questionReply(d)},
			}, l, d), "No: they are all one question") {
				return
			}
		}
	}
}
