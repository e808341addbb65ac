package importer

import (
	"fmt"
	"slices"

	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
)

// doubtRepeats asks about a rater who answered one face several times,
// unless the answers agree and no words in the table tell the times apart.
func (in *interpretation) doubtRepeats() {
	const sign = "repeats"
	for _, l := range in.liveLabels() {
		s := l.sample
		if in.raters == nil {
			in.doubtNameless(l)
			return
		}
		if !in.isKnownAnswer(l) { // that is asked about first
			continue
		}
		repeats := slices.DeleteFunc(slices.Collect(s.byCell()), func(own []trials.Answer) bool { return len(own) < 2 })
		cells := len(slices.Collect(s.byCell()))
		if len(repeats) < 3 || 50*len(repeats) < cells {
			continue
		}
		apart := slices.DeleteFunc(l.dividers(), func(d divider) bool {
			return !d.tellsApart(repeats) || d.Name != in.headerOf(l) && d.followsFrom(s)
		})
		inWords := slices.ContainsFunc(apart, func(d divider) bool { return differInWords(d.values) })
		agreeing, _ := s.explained(together, byAnswer)
		areAlike := !slices.ContainsFunc(repeats, differ) || 3*len(repeats) >= cells && agreeing > 0.75
		if !inWords && areAlike && in.furtherKeys(apart) == nil {
			continue
		}
		example := repeats[0]
		doubt := reading.Doubt{
			Sign: sign,
			Text: fmt.Sprintf("Raters answered about one face several times: the rater %s has %d answers in %s "+
				"for %s. Were they asked different things?", in.raters[example[0].Rater], len(example), l.Label,
				in.im.Faces[example[0].Item].File),
			Replies: slices.Concat(in.furtherKeys(apart), in.repeatsReplies(apart, s)),
		}
		in.ask(in.withMirrors(doubt, l, apart...), "No: the same question was repeated")
		return
	}
}

func differ(answers []trials.Answer) bool {
	return slices.ContainsFunc(answers, func(a trials.Answer) bool { return a.Text != answers[0].Text })
}

func (in *interpretation) repeatsReplies(apart []divider, s scores) (replies []reading.Reply) {
	const mostBlocks = 6 // more numbers than that count the trials
	for _, d := range apart {
		if d.Name == reading.FileName {
			replies = append(replies, in.reply("Each file is another rater", func(t *reading.Table) {
				t.Rater = reading.Plus(t.Rater, d.Name)
			}))
			continue
		}
		if differInWords(d.values) || len(d.values) <= mostBlocks {
			replies = append(replies, in.questionReply(d))
		}
		if slices.Equal(in.table.Rater, []string{reading.FileName}) && d.comesInRuns(s) && !d.isWordedAsQuestions() {
			replies = append(replies, in.raterReply(d))
		}
	}
	return replies
}

func (in *interpretation) raterReply(d divider) reading.Reply {
	return in.reply(d.Name+" is who rated", func(t *reading.Table) {
		d.use(t)
		t.Rater = []string{d.Name}
	})
}

// doubtNameless asks about a column that differs between each face's rows, in a table that names no rater.
// Of numbers, which are mostly answers, it asks only if each comes once with each face.
func (in *interpretation) doubtNameless(l *rated) {
	s := l.sample
	items := slices.DeleteFunc(slices.Collect(s.byItem()), func(answers []trials.Answer) bool {
		return len(answers) < 2
	})
	if len(items) < 3 {
		return
	}
	rows := in.countedRows()
	apart := slices.DeleteFunc(l.dividers(), func(d divider) bool {
		comesOnce := 10*trials.Joined(trials.ItemColumn(in.items), d.Column).Filled() >= 9*len(rows)
		isFact := slices.Contains(in.table.Facts, d.Name)
		return !d.tellsApart(items) || !comesOnce && !isFact || 3*len(d.values) > len(s.answers)
	})
	if len(apart) == 0 {
		return
	}
	d := apart[0]
	in.ask(reading.Doubt{
		Sign: "column " + d.Name,
		Text: fmt.Sprintf("Each face's rows differ in %v, and nothing says who rated. What does that column "+
			"tell apart?", d),
		Replies: append(in.furtherKeys(apart), in.raterReply(d), in.questionReply(d)),
	}, "Nothing: average the rows")
}

// furtherKeys offers a column of two codes as a second key, where the first finds two photos that a part of their
// names tells apart. The codes may stand for that part's values either way round.
func (in *interpretation) furtherKeys(dividers []divider) (replies []reading.Reply) {
	if in.matching.photos() == len(in.matching.faces) || in.table.Rows != reading.Trials {
		return nil
	}
	for _, part := range in.im.sources {
		values := firstValues(slices.Values(part.values))
		for _, d := range dividers {
			if part.isFromTable() || len(values) != 2 || len(d.values) != 2 {
				continue
			}
			for first := range values {
				means := map[string]string{d.values[0]: values[first], d.values[1]: values[1-first]}
				keys := reading.Plus(in.table.Photo, reading.Key{Column: d.Name, With: part.name, Means: means})
				if in.im.singlesOut(in.sheet, keys) {
					replies = append(replies, in.keysReply(fmt.Sprintf("Photos: %s %s is %s, and %s is %s",
						d.Name, d.values[0], values[first], d.values[1], values[1-first]), keys))
				}
			}
		}
	}
	return replies
}
