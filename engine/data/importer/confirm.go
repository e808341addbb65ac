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

// A claim is something that the reading of a table takes for granted. Doubts look for known faults, of which there is
// no end; so a reading is also held back until the data, or else the user, have borne out each of its claims.
type claim struct {
	sign    string // for Table.Accepted
	unshown string // what the user is told, with a place for the examples
	example string
	label   string // the one that is in doubt, where the rest of a sheet can be used
	no      remedy // empty if all that can be done is to leave the table out
}

// remedy is what to do if a claim is false: a change to the table or to the label that it names or,
// with neither, to ignore that column.
type remedy struct {
	verb, name  string
	isOneOf     bool // the others of its kind are alternatives
	isRival     bool // mostly, all of its kind but one are needed
	isAllOrNone bool // it makes no sense for one of its kind alone
	table       func(*reading.Table)
	label       func(*reading.Label)
}

func dropping(column string) remedy { return remedy{verb: "drop", name: column} }

// confirm asks one question about all the claims that are open.
func (in *interpretation) confirm() {
	labels := slices.DeleteFunc(in.liveLabels(), func(l *rated) bool { return in.holds(l.Label) })
	open := slices.Concat(in.claimOnePhoto(), in.claimOnePhotoAColumn(), in.claimFacts(), in.claimEveryFile(),
		in.claimRowsLeftOut(), in.claimRowsAreRaters(), in.sheetClaims())
	// Of the columns that may be no answers, those with the fewest values are likeliest to be one.
	for _, l := range slices.SortedStableFunc(slices.Values(labels), byValues) {
		if in.isKnownAnswer(l) {
			open = slices.Concat(open, in.claimAgreement(l), in.claimKind(l), in.claimRating(l),
				in.claimEvenSteps(l), in.claimLowEnd(l), in.claimRaters(l), in.claimOneQuestion(l))
			continue
		}
		no := in.notAnAnswer(l)
		no.verb = "drop"
		no.isRival = true
		open = append(open, claim{sign: reading.SignAnswers + in.headerOf(l), example: l.withAnswers(no.name),
			unshown: "These may not be answers at all: %s.", no: no})
	}
	open = in.unaccepted(open)
	if len(open) == 0 || in.holds("") {
		return
	}
	yes := in.reply("Yes, use it as it is", func(t *reading.Table) {
		t.Accepted = slices.Clone(t.Accepted)
		for _, c := range open {
			t.Accepted = lists.AppendNew(t.Accepted, c.sign)
		}
	})
	replies := in.remedies(open)
	doubt := reading.Doubt{
		Text:    inShort(labels) + unshown(open) + " Use the table as it is?",
		Replies: reading.Plus(lists.First(replies, mostReplies), yes),
	}
	if held := lists.Map(open, func(c claim) string { return c.label }); !slices.Contains(held, "") {
		doubt.Labels = lists.AppendNew(nil, held...)
	}
	in.result.Doubts = append(in.result.Doubts, doubt)
}

func (in *interpretation) unaccepted(claims []claim) []claim {
	return slices.DeleteFunc(claims, func(c claim) bool { return slices.Contains(in.table.Accepted, c.sign) })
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
func groupedBy[T any](items []T, keyOf func(T) string) (groups [][]T) {
	places := map[string]int{}
	for _, item := range items {
		at, seen := places[keyOf(item)]
		if !seen {
			at = len(groups)
			places[keyOf(item)] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], item)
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
			case len(each) == 1, one.isAllOrNone, len(forOne) == mostReplies:
			case one.isRival:
				sign := named[i][0].sign
				keeping := remedy{table: func(t *reading.Table) { t.Accepted = reading.Plus(t.Accepted, sign) }}
				others := slices.Concat(each[:i], each[i+1:])
				reply := in.remedying(append(others, keeping)...)
				reply.Text = "No: keep only " + one.name + ", and " + inFull(others)
				forOne = append(forOne, reply)
			default:
				forOne = append(forOne, in.remedying(one))
			}
		}
	}
	return slices.Concat(forAll, forOne)
}

// inFull names all that remedies of one kind are about, since any of them may be what the user came for.
func inFull(remedies []remedy) string {
	return remedies[0].verb + " " + strings.Join(lists.Map(remedies, func(r remedy) string { return r.name }), ", ")
}

func (in *interpretation) remedying(remedies ...remedy) reading.Reply {
	reply := reading.Reply{Text: "No: " + inFull(remedies)}
	t := in.table
	for _, r := range remedies {
		switch {
		case r.table != nil:
			r.table(&t)
			reply.Change = reply.Change.WithTable(t)
		case r.label != nil:
			reply.Change = in.labelReply("", r.name, r.label).Change.Over(reply.Change)
		default:
			reply.Change = reply.Change.WithRole(r.name, reading.RoleIgnore)
		}
	}
	return reply
}
