package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
)

// doubtReversal asks about raters, or a condition, whose answers run against the rest.
func (in *interpretation) doubtReversal(l *rated) {
	s, isScale := l.sample.asNumbers()
	if !isScale {
		return
	}
	var against []string
	for _, rater := range l.panel.Raters {
		if rater.IsAgainst && !rater.IsLeftOut {
			against = append(against, rater.Name)
		}
	}
	opposed := slices.DeleteFunc(l.dividers(), func(d divider) bool { return !in.reverses(d, s) })
	doubt := reading.Doubt{Sign: "against the rest in " + l.Label, Labels: []string{l.Label}}
	turn := "Swap " + strings.Join(l.ratings.Levels, " and ")
	ends := ""
	reversal := reading.Reversal{Label: l.Label}
	if numbers := l.ratings.Numbers; numbers != nil {
		reversal.Ends = reading.Ends{slices.Min(numbers), slices.Max(numbers)}
		turn = fmt.Sprintf("Reverse (%g becomes %g)", reversal.Ends[0], reversal.Ends[1])
		ends = fmt.Sprintf(" If its ends were not %g and %g, give them in a reversal of your own.", reversal.Ends[0],
			reversal.Ends[1])
	}
	switch {
	case len(opposed) > 0:
		d := opposed[0]
		doubt.Text = fmt.Sprintf("The answers run one way or the other with %v. Was the scale turned round?%s", d, ends)
		for _, value := range d.values {
			reversal.Rule = reading.Rule{Column: d.Name, Values: []string{value}}
			text := fmt.Sprintf("%s where %s is %s", turn, d.Name, cmp.Or(examplesOf([]string{value}), "empty"))
			doubt.Replies = append(doubt.Replies, in.reply(text, func(t *reading.Table) {
				d.use(t)
				t.Reversed = reading.Plus(t.Reversed, reversal)
			}))
		}
		doubt.Replies = append(doubt.Replies, in.questionReply(d))
	case len(against) > 0 && 10*len(against) >= l.Raters:
		if len(in.unaccepted(in.claimNothingPooled(l))) > 0 { // they may just have been asked something else
			return
		}
		doubt.Text = fmt.Sprintf("%d of %d raters (%s) run against the rest. Did they have the scale, or the keys, "+
			"the other way round?%s", len(against), l.Raters, cell.ListOf(against, 3), ends)
		doubt.Replies = in.againstReplies(against, turn, reversal)
	default:
		return
	}
	in.ask(doubt, "No: count them as they are")
}

func (in *interpretation) againstReplies(against []string, turn string, reversal reading.Reversal) []reading.Reply {
	reversing := func(text string, raters []string) reading.Reply {
		reversal.Raters = raters
		return in.reply(text, func(t *reading.Table) { t.Reversed = reading.Plus(t.Reversed, reversal) })
	}
	named := cell.Tally(against)
	others := slices.DeleteFunc(slices.Clone(in.raters), func(name string) bool { return named[name] > 0 })
	return []reading.Reply{
		reversing(turn+" for these", against),
		reversing(turn+" for the others", others),
		in.reply("Leave these raters out", func(t *reading.Table) {
			t.WithoutRaters = reading.Plus(t.WithoutRaters, against...)
		}),
	}
}
