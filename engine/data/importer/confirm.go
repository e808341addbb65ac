package importer

import (
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/lists"
)

// A claim is something that the reading of a log takes for granted. Doubts look for known faults, of which there is
// no end; so a reading is also held back until the data, or else the user, have borne out each of its claims.
type claim struct {
	sign    string // for Table.Accepted
	unshown string // what the user is told, with a place for the examples
	example string
	no      remedy // empty if all that can be done is to leave the table out
}

// remedy is what to do if a claim is false: a change to the table, or else to the label that it names.
type remedy struct {
	verb, name string
	isOneOf    bool // the others of its kind are alternatives
	isRival    bool // mostly, all of its kind but one are needed
	table      func(*reading.Table)
	label      func(*reading.Label)
}

// confirm asks one question about all the claims that are open.
func (in *interpretation) confirm() {
	labels := slices.DeleteFunc(in.liveLabels(), func(l *rated) bool { return in.holds(l.Label) })
	open := slices.Concat(in.claimOnePhoto(), in.claimOnePhotoAColumn(), in.claimFacts(), in.claimEveryFile(),
		in.claimRowsLeftOut(labels))
	// Of the columns that may be no answers, those with the fewest values are likeliest to be one.
	for _, l := range slices.SortedStableFunc(slices.Values(labels), byValues) {
		if in.isKnownAnswer(l) {
			open = slices.Concat(open, in.claimAgreement(l), in.claimKind(l), in.claimLowEnd(l), in.claimOneQuestion(l))
			continue
		}
		no := in.notAnAnswer(l)
		no.verb = "drop"
		no.isRival = true
		open = append(open, claim{sign: reading.SignAnswers + in.headerOf(l), example: l.withAnswers(no.name),
			unshown: "These may not be answers at all: %s.", no: no})
	}
	open = slices.DeleteFunc(open, func(c claim) bool { return slices.Contains(in.table.Accepted, c.sign) })
	if len(open) == 0 || in.holds("") {
		return
	}
	yes := in.reply("Yes, that is right", func(t *reading.Table) {
		t.Accepted = slices.Clone(t.Accepted)
		for _, c := range open {
			t.Accepted = lists.AppendNew(t.Accepted, c.sign)
		}
	})
	replies := in.remedies(open)
	in.result.Doubts = append(in.result.Doubts, reading.Doubt{
		Text:    inShort(labels) + unshown(open) + " Is this reading right?",
		Replies: reading.Plus(replies[:min(len(replies), mostReplies)], yes),
	})
}

func byValues(a, b *rated) int {
	return min(a.counted.levels, mostValues) - min(b.counted.levels, mostValues)
}

// inShort says what the reading gives.
func inShort(labels []*rated) string {
	if len(labels) == 0 {
		return ""
	}
	values := lists.Map(labels, func(l *rated) string {
		if l.Summary == dataset.Mean {
			return "the mean of " + l.Label
		}
		return "the commonest " + l.Label
	})
	return fmt.Sprintf("Each face would get %s. ", cell.ListOf(values, 3))
}

// groupedBy keeps the order in which the keys come up.
func groupedBy(claims []claim, keyOf func(claim) string) (groups [][]claim) {
	for _, c := range claims {
		at := slices.IndexFunc(groups, func(group []claim) bool { return keyOf(group[0]) == keyOf(c) })
		if at < 0 {
			at = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

// unshown has a sentence for each kind of claim.
func unshown(claims []claim) string {
	kinds := groupedBy(claims, func(c claim) string { return c.unshown })
	return strings.Join(lists.Map(kinds, func(kind []claim) string {
		examples := slices.Compact(lists.Map(kind, func(c claim) string { return c.example }))
		return fmt.Sprintf(kind[0].unshown, cell.ListOf(examples, 3))
	}), " ")
}

// remedies offers each kind for all that it is about, and then for one at a time.
func (in *interpretation) remedies(claims []claim) []reading.Reply {
	var forAll, forOne []reading.Reply
	claims = lists.Keep(claims, func(c claim) bool { return c.no.verb != "" })
	for _, kind := range groupedBy(claims, func(c claim) string { return c.no.verb }) {
		named := groupedBy(kind, func(c claim) string { return c.no.name })
		each := lists.Map(named, func(alike []claim) remedy { return alike[0].no })
		if len(each) == 1 || !each[0].isOneOf {
			forAll = append(forAll, in.remedying(each...))
		}
		for i, one := range each {
			switch {
			case len(each) == 1:
			case one.isRival:
				sign := named[i][0].sign
				keeping := remedy{table: func(t *reading.Table) { t.Accepted = reading.Plus(t.Accepted, sign) }}
				reply := in.remedying(slices.Concat(each[:i], each[i+1:], []remedy{keeping})...)
				reply.Text = "No: of these, keep only " + one.name
				forOne = append(forOne, reply)
			default:
				forOne = append(forOne, in.remedying(one))
			}
		}
	}
	return slices.Concat(forAll, forOne)
}

func (in *interpretation) remedying(remedies ...remedy) reading.Reply {
	names := lists.Map(remedies, func(r remedy) string { return r.name })
	reply := reading.Reply{Text: "No: " + remedies[0].verb + " " + cell.ListOf(names, 2)}
	t := in.table
	for _, r := range remedies {
		if r.table == nil {
			reply.Change = in.labelReply("", r.name, r.label).Change.Over(reply.Change)
			continue
		}
		r.table(&t)
		reply.Change = reply.Change.WithTable(t)
	}
	return reply
}
