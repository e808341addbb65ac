package importer

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
)

func (in *interpretation) categoriesReply(text string, l *rated) reading.Reply {
	return in.labelReply(text, l.Label, asKind(reading.Categories))
}

func (in *interpretation) isAveragedUnasked(l *rated) bool {
	return l.Summary == dataset.Mean && in.im.options.Label(l.Label).Kind == ""
}

// areKeyCodes tells a few whole numbers that are no scale, but what a program calls the keys of a keyboard.
func (in *interpretation) areKeyCodes(l *rated) bool {
	const mostKeys, firstCode, lastCode = 10, 8, 222
	numbers := l.ratings.Numbers
	isOpen := in.isAveragedUnasked(l) && in.im.options.Label(l.Label).Means == nil &&
		!slices.Contains(in.table.Accepted, signAmounts+l.Label)
	if !isOpen || len(numbers) > mostKeys || l.Answers < 3*len(numbers) || !trials.IsFromProgram(in.Header) {
		return false
	}
	if in.headerOf(l) == "response" && slices.Contains(in.Header, "trialcode") {
		return slices.Min(numbers) >= 2 // Inquisit writes the key 1 as 2, which looks like a scale
	}
	isOffKeyboard := func(n float64) bool { return n != math.Trunc(n) || n < firstCode || n > lastCode }
	return !slices.ContainsFunc(numbers, isOffKeyboard) && slices.ContainsFunc(numbers, isUneven)
}

const signAmounts = "amounts in "

func (in *interpretation) doubtKeys(l *rated) {
	if !in.areKeyCodes(l) {
		return
	}
	numbers, header := l.ratings.Numbers, in.headerOf(l)
	doubt := reading.Doubt{Sign: signAmounts + l.Label, Labels: []string{l.Label}}
	doubt.Text = fmt.Sprintf("The answers (%s) look like "+
		"the codes of keys, whose mean says nothing. Which key meant what?", examplesOf(l.ratings.Levels))
	for _, name := range in.unusedAnswers(1) {
		doubt.Replies = append(doubt.Replies, in.reply("The answer is in "+in.quoted(name), func(t *reading.Table) {
			*t = t.Freeing(header).Answering(reading.Answer{Column: name})
		}))
	}
	for _, zero := range []float64{1, 48, 96} { // the code before that of the key 1: scanned, typed, on the number pad
		if slices.Min(numbers) >= zero && slices.Max(numbers) <= zero+9 {
			doubt.Replies = append(doubt.Replies, in.digitsReply(l, zero))
		}
	}
	doubt.Replies = append(doubt.Replies[:min(len(doubt.Replies), 4)],
		in.categoriesReply("They are keys: take the commonest", l))
	in.ask(doubt, "They are amounts: take the mean")
}

func (in *interpretation) digitsReply(l *rated, zero float64) reading.Reply {
	return in.labelReply(fmt.Sprintf("They are the number keys: %g is 1", zero+1), l.Label,
		func(choices *reading.Label) {
			choices.Means = map[string]string{}
			for digit := range 10 {
				choices.Means[cell.FormatNumber(zero+float64(digit))] = strconv.Itoa(digit)
			}
		})
}

func (in *interpretation) quoted(column string) string {
	return fmt.Sprintf("%s (%s)", column, examplesOf(in.valuesAmong(column, in.countedRows())))
}

// doubtMixture asks about a column in which many answers are numbers and many are words.
func (in *interpretation) doubtMixture(l *rated) {
	var words, numbers []string
	for _, text := range l.written {
		if _, isNumber := cell.ParseNumber(trials.WithoutAnchor(text)); isNumber {
			numbers = append(numbers, text)
		} else if isWords(text) {
			words = append(words, text)
		}
	}
	dropped := 0
	for _, cells := range l.Omissions {
		if cells.Reason == reading.NotANumber {
			dropped = cells.Cells
		}
	}
	choices := in.im.options.Label(l.Label)
	isMixed := dropped >= 5 && 5*dropped > l.Answers ||
		l.Summary == dataset.Commonest && len(numbers) > 2 && len(words) > 0
	if !isMixed || choices.Kind != "" || choices.Means != nil {
		return
	}
	asNumbers := in.labelReply("Only the numbers are answers", l.Label, asKind(reading.Numbers))
	in.result.Doubts = append(in.result.Doubts, reading.Doubt{
		Labels: []string{l.Label},
		Text: fmt.Sprintf("Its answers are partly numbers (%s) and partly words (%s). If the words are points of "+
			"the scale, "+
			"say which number each means. Otherwise, which are the answers?", examplesOf(numbers), examplesOf(words)),
		Replies: []reading.Reply{asNumbers, in.categoriesReply("All are categories: take the commonest", l)},
	})
}

// doubtScale asks about a whole number that lies far from all the others.
func (in *interpretation) doubtScale(s *source) {
	choices := in.im.options.Label(s.name)
	counts := map[float64]int{}
	switch {
	case choices.Kind == reading.Categories || choices.Scale != nil || cell.AreCodes(s.name, slices.Values(s.values)):
		return
	case len(s.written) <= fewestOnScale:
		return
	case s.ratings == nil:
		for text, n := range cell.Tally(s.values) {
			number, isNumber := cell.ParseNumber(text)
			if isNumber && !cell.PaddedCode.MatchString(text) {
				counts[number] += n
			}
		}
	case s.ratings.Numbers != nil:
		for _, answer := range s.ratings.Answers {
			counts[s.ratings.Numbers[answer.Level]]++
		}
	}
	stray, rest, isFound := strayNumber(counts, s.ratings != nil)
	code := cell.FormatNumber(stray)
	_, isSettled := choices.LeftOut[code]
	if !isFound || isSettled || ageHeader.MatchString(s.name) && stray > 0 && stray < 120 {
		return
	}
	reply := func(text string, leftOut bool) reading.Reply {
		return in.labelReply(text, s.name, func(choices *reading.Label) { *choices = choices.Leaving(code, leftOut) })
	}
	in.result.Doubts = append(in.result.Doubts, reading.Doubt{
		Labels: []string{s.name},
		Text: fmt.Sprintf("It has %s in %s, far from its other values, which run from %.4g to %.4g. Is that a "+
			"real value?",
			code, cell.Counted(counts[stray], "cell"), rest.low, rest.high),
		Replies: []reading.Reply{reply("No: "+code+" is no answer", true), reply("Yes: count it", false)},
	})
}
