package importer

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/data/reading"
)

// withMirrors adds to a doubt about pooled questions that a column may hold one end of each scale, and another
// column the other end, if their words change places. Which end is the low one, only the user knows.
func (in *interpretation) withMirrors(doubt reading.Doubt, l *rated, dividers ...divider) reading.Doubt {
	if l.ratings.Numbers == nil {
		return doubt
	}
	rows, labels := l.sample.rows(), in.liveLabels()
	for _, d := range dividers {
		for _, name := range in.Header {
			// A reversal would turn any other label round too.
			isOther := func(other *rated) bool {
				return other != l && in.headerOf(other) != d.Name && in.headerOf(other) != name
			}
			if differInWords(d.values) && in.changePlaces(d, name, rows) && !slices.ContainsFunc(labels, isOther) {
				doubt.Text += fmt.Sprintf(" The words in %s and %s change places, as the ends of a mirrored scale do.",
					d.Name, name)
				doubt.Replies = reading.Plus([]reading.Reply{
					in.scalesReply(l, d.Name, name), in.scalesReply(l, name, d.Name),
				}, doubt.Replies...)
				return doubt
			}
		}
	}
	return doubt
}

// changePlaces reports whether each value of a divider has one partner in a column, and some pair comes both ways.
func (in *interpretation) changePlaces(d divider, column string, rows []int) bool {
	partners, textOf := map[string]string{}, in.textOf(column)
	for _, r := range rows {
		own, other := d.At(r), textOf(r)
		if known, seen := partners[own]; own == other || seen && known != other {
			return false
		}
		partners[own] = other
	}
	return slices.ContainsFunc(d.values, func(value string) bool { return partners[partners[value]] == value })
}

// scalesReply runs each scale the way in which it first comes, and names its label from the low end to the high.
func (in *interpretation) scalesReply(l *rated, low, high string) reading.Reply {
	ends := reading.Ends{math.Floor(slices.Min(l.ratings.Numbers)), math.Ceil(slices.Max(l.ratings.Numbers))}
	reversal := reading.Reversal{Rule: reading.Rule{Column: low}, Ends: ends}
	asked := map[string]string{}
	lows, highs := in.view.Named(low), in.view.Named(high)
	for _, r := range in.countedRows() {
		from, to := lows.At(r), highs.At(r)
		switch {
		case from == "" || asked[from] != "":
		case asked[to] == to+" to "+from:
			asked[from] = asked[to]
			reversal.Values = append(reversal.Values, from)
		default:
			asked[from] = from + " to " + to
		}
	}
	text := fmt.Sprintf("One label for both ways of each scale: %s is at %g, %s at %g", low, ends[0], high, ends[1])
	return in.reply(text, func(t *reading.Table) {
		divider{Column: lows}.asQuestion(t)
		*t = t.Freeing(high)
		t.Asked = asked
		t.Reversed = reading.Plus(t.Reversed, reversal)
	})
}
