package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// doubtTable looks for a sign against the reading as a whole. It stops at the first, since the others depend on it.
func (in *interpretation) doubtTable() {
	in.firstOf(in.doubtLoose, in.doubtNumbers, in.doubtLeftOver, in.doubtSecondPhoto, in.doubtCopies, in.doubtShortRows)
	if in.table.Rows == reading.Photos {
		in.firstOf(in.doubtSeveralRows)
	} else {
		in.firstOf(in.doubtPooledPhotos, in.doubtRepeats, in.doubtFileNames, in.doubtQuestionWords,
			in.doubtLaterScreens, in.doubtSplitAnswer)
	}
}

// doubtLabels looks for a sign against each label, and then for columns that the labels do not account for.
func (in *interpretation) doubtLabels() {
	in.firstOf(in.doubtSharedIDs)
	if in.result.Doubts != nil {
		return
	}
	checks := []func(*rated){in.doubtKeys, in.doubtMixture, in.doubtReversal}
	unknown := map[string]bool{} // which may be no answers at all, and are asked about as such
	for _, l := range in.liveLabels() {
		unknown[l.Label] = !in.isKnownAnswer(l)
		for _, check := range checks {
			if !in.holds(l.Label) && !unknown[l.Label] {
				check(l)
			}
		}
	}
	for _, s := range in.sources {
		role, _ := chosenRole(in.im.options, s.name)
		if role == reading.RoleLabel && s.role == role && !in.holds(s.name) && !unknown[s.name] {
			in.doubtScale(s)
		}
	}
	in.firstOf(in.doubtUnusedAnswers)
	in.confirm()
}

func (in *interpretation) firstOf(checks ...func()) {
	for _, check := range checks {
		if in.result.Doubts == nil {
			check()
		}
	}
}

// liveLabels leaves out those that nobody will see.
func (in *interpretation) liveLabels() []*rated {
	return slices.DeleteFunc(slices.Clone(in.labels), func(l *rated) bool {
		role, _ := chosenRole(in.im.options, l.Label)
		return l.movesOn || len(l.counted.answers) == 0 || role != reading.RoleLabel
	})
}

// headerOf names the first of the columns that a live label is from.
func (in *interpretation) headerOf(l *rated) string {
	return in.table.Answers[l.counted.answers[0].Source].Column
}

// mostReplies is how many are offered besides the one that accepts a reading.
const mostReplies = 5

// ask records a doubt, unless the user has accepted its sign. The last reply, in these words, accepts it.
func (in *interpretation) ask(doubt reading.Doubt, itIsRight string) (isOpen bool) {
	if slices.Contains(in.table.Accepted, doubt.Sign) {
		return false
	}
	doubt.Replies = reading.Plus(doubt.Replies[:min(len(doubt.Replies), mostReplies)],
		in.reply(itIsRight, func(t *reading.Table) { t.Accepted = reading.Plus(t.Accepted, doubt.Sign) }))
	in.result.Doubts = append(in.result.Doubts, doubt)
	return true
}

// reply changes a copy of the table's reading, whose lists it must not write into.
func (in *interpretation) reply(text string, change func(*reading.Table)) reading.Reply {
	t := in.table
	change(&t)
	return reading.Reply{Text: text, Change: reading.Reading{}.WithTable(t)}
}

func (in *interpretation) labelReply(text, label string, change func(*reading.Label)) reading.Reply {
	choices := in.im.options.Label(label)
	change(&choices)
	return reading.Reply{Text: text, Change: reading.Reading{}.WithLabel(label, choices)}
}

// offerLeavingOut adds to each question the one reply that always fits, before that which accepts the reading.
func (in *interpretation) offerLeavingOut() {
	for i, doubt := range in.result.Doubts {
		leaving := in.reply("Do not use this table", leaveUnused)
		if doubt.Sign == signPairs {
			leaving.Text = "The photos together: do not use this table"
		}
		in.result.Doubts[i].Replies = slices.Insert(doubt.Replies, len(doubt.Replies)-1, leaving)
	}
}

func leaveUnused(t *reading.Table) { *t = reading.Table{Files: t.Files, Rows: reading.Unused} }

// examplesOf quotes a few values for a question.
func examplesOf(values []string) string {
	const mostLetters = 40
	values = slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
	const mostShown = 3
	shown := lists.Map(values[:min(len(values), mostShown)], func(value string) string {
		letters := []rune(cmp.Or(trials.WithoutMarkup(pathIn(inBrief(value))), "…"))
		if len(letters) > mostLetters {
			return string(letters[:mostLetters]) + "…"
		}
		return string(letters)
	})
	if len(values) > mostShown {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

// inBrief shortens a long fraction, and leaves other text as it is.
func inBrief(value string) string {
	if number, isNumber := cell.ParseNumber(value); isNumber && number != math.Trunc(number) {
		return rounded(number)
	}
	return value
}

func rounded(number float64) string { return cell.FormatNumber(math.Round(1000*number) / 1000) }

func isWords(value string) bool {
	_, isNumber := cell.ParseNumber(value)
	return !isNumber && !cell.IsUnknown(value) && strings.ContainsFunc(value, unicode.IsLetter)
}

// differInWords tells pain and tiredness from block1 and block2.
func differInWords(values []string) bool {
	words := map[string]bool{}
	for _, value := range values {
		if isWords(value) {
			words[trials.WithoutDigits(strings.ToLower(value))] = true
		}
	}
	return len(words) > 1
}
