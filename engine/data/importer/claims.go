package importer

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// claimOnePhoto is borne out if each row names one photo, each photo is named one way, and nothing else was shown.
func (in *interpretation) claimOnePhoto() (open []claim) {
	m := in.matching
	if in.table.Rows == reading.Raters {
		return nil
	}
	rows := slices.DeleteFunc(in.countedRows(), func(r int) bool { return m.items[r] == trials.NoItem })
	areSeveral := slices.ContainsFunc(m.keys.Among(rows), namesSeveralPhotos)
	if areSeveral {
		open = append(open, claim{sign: signPairs, example: m.keys.Name,
			unshown: "A cell of %s names several photos, and only one of them gets the answer."})
	}
	if in.table.Rows == reading.Photos {
		return open
	}
	items := trials.ItemColumn(in.items)
	if !in.isKeyOfPhotos() {
		open = append(open, claim{sign: signNumbers, example: in.firstMatch(),
			unshown: "Nothing says that the rows are matched by what was shown, and not by who answered: %s."})
	}
	if m.photos() > len(m.faces) {
		open = append(open, claim{sign: "photos pooled", example: m.keys.Name,
			unshown: "A value of %s finds several photos, which would all get the same labels."})
	}
	if !areSeveral && m.keys.Variation(items, rows) > 0.5 {
		open = append(open, claim{sign: "photos named in several ways", example: m.keys.Name,
			unshown: "One photo is found by different cells of %s, which may stand for other versions or questions."})
	}
	if shared := in.rowsOfSeveralPhotos(rows); shared > 0 {
		open = append(open, claim{sign: signPairs, example: cell.Counted(shared, "row"),
			unshown: "Several photos are named in %s, and only the first gets the answer."})
	}
	sample := in.sample()
	for c, name := range in.Header {
		isKey := slices.Contains(in.table.PhotoColumns(), name)
		if !isKey && namesPhotos(sample, c) && in.view.Named(name).Variation(items, rows) > 0.5 {
			open = append(open, claim{sign: signPairs, example: name,
				unshown: "Other pictures were shown too (%s), and the answers may be about those."})
		}
	}
	return open
}

// claimOnePhotoAColumn is borne out unless the headers are a part of the photos' names that several share,
// and that is not known to be the person.
func (in *interpretation) claimOnePhotoAColumn() []claim {
	m := in.matching
	if in.table.Rows != reading.Raters || m.photos() == len(m.faces) || m.target == nil ||
		m.target.role == reading.RoleSubject {
		return nil
	}
	return []claim{{sign: "photos pooled", example: m.target.name,
		unshown: "Each header finds several photos by their %s, which would all get the same labels."}}
}

// rowsOfSeveralPhotos counts the answered rows in which a key's further columns name another photo.
func (in *interpretation) rowsOfSeveralPhotos(rows []int) (count int) {
	key := in.table.Photo[0]
	other, isAnswered := newMatching(in.matching.link), in.view.IsAnswered()
	columns := lists.Map(key.Or, in.view.Named)
	for _, r := range rows {
		namesAnother := func(c *trials.Column) bool {
			item := other.findNamed(c.At(r))
			return item != trials.NoItem && item != in.items[r]
		}
		if slices.ContainsFunc(columns, namesAnother) && isAnswered(r) {
			count++
		}
	}
	return count
}

// isKeyOfPhotos wants more than a fit with a part of the photos' names, which raters' numbers have too.
// Their habits would even pass for agreement about a face.
func (in *interpretation) isKeyOfPhotos() bool {
	m := in.matching
	if m.key < 0 || in.roles[m.key] == reading.RoleFile {
		return true
	}
	return !trials.MayNameRater(in.Header[m.key]) && (m.target == nil || in.isHeadedAsFace())
}

// claimFacts is borne out if each of a log's facts is the same in all of a face's rows, but for a slip of the pen.
func (in *interpretation) claimFacts() (open []claim) {
	if in.table.Rows != reading.Trials {
		return nil
	}
	for _, name := range in.varyingFacts() {
		answering := func(t *reading.Table) { *t = t.Answering(reading.Answer{Column: name}) }
		open = append(open, claim{sign: "fact " + name, example: in.quoted(name),
			unshown: "Where a face's rows differ in %s, that would be unknown.",
			no:      remedy{verb: "raters answered", name: name, table: answering}})
	}
	return open
}

func (in *interpretation) varyingFacts() []string {
	rows, items := in.countedRows(), trials.ItemColumn(in.items)
	return lists.Keep(in.table.Facts, func(name string) bool {
		share := in.view.Named(name).Variation(items, rows)
		return share >= 0.05 && share*float64(len(in.matching.faces)) >= 3
	})
}

// claimEveryFile is borne out if no file's answers are all lost for want of a photo.
func (in *interpretation) claimEveryFile() (open []claim) {
	const fewestAnswers = 5
	if in.table.Rows != reading.Trials || len(in.parts) < 2 {
		return nil
	}
	files, isAnswered := in.view.Named(reading.FileName), in.view.IsAnswered()
	answers, hasPhoto := make([]int, len(files.Values)), make([]bool, len(files.Values))
	for r, file := range files.Of {
		hasPhoto[file] = hasPhoto[file] || in.items[r] != trials.NoItem
		if !hasPhoto[file] && in.view.Asides[r] == nil && isAnswered(r) {
			answers[file]++
		}
	}
	for file, name := range files.Values {
		if !hasPhoto[file] && answers[file] >= fewestAnswers {
			open = append(open, claim{sign: "files without photos", example: name,
				unshown: "The answers in %s are not used, since no row there finds a photo."})
		}
	}
	return open
}

// claimRowsLeftOut is borne out if practice and checks are a small part of the answers.
func (in *interpretation) claimRowsLeftOut() (open []claim) {
	for _, l := range in.labels { // also those with no answer left
		for _, cells := range l.Omissions {
			isByWord := cells.Reason == reading.Practice || cells.Reason == reading.AttentionCheck
			if !isByWord || !cells.LeftOut || 2*cells.Cells < l.Answers {
				continue
			}
			counting := remedy{verb: "also count the rows marked", name: string(cells.Reason)}
			counting.table = func(t *reading.Table) {
				t.Without = slices.DeleteFunc(slices.Clone(t.Without), func(rule reading.Rule) bool {
					return rule.Why == cells.Reason
				})
			}
			open = append(open, claim{sign: "many left out as " + string(cells.Reason), example: cells.String(),
				unshown: "A large part of the answers is left out: %s.", no: counting})
		}
	}
	return open
}

const signNoAnswer = "no answers in "

// isKnownAnswer goes by the header and by the user. A table with nothing but a few kinds of answer speaks for itself.
func (in *interpretation) isKnownAnswer(l *rated) bool {
	header := in.headerOf(l)
	_, isChosen := chosenRole(in.im.options, header)
	isSaid := isChosen || slices.Contains(in.table.Accepted, reading.SignAnswers+header)
	isHeaded := trials.IsAnswerHeader(header) || trials.NamesAmount(header)
	if in.table.Rows == reading.Raters {
		return isSaid || !trials.NamesTime(l.Label)
	}
	return in.table.Rows != reading.Trials || isSaid || isHeaded ||
		in.isBare() && l.counted.levels <= mostCodes && !l.sample.agreeByChance()
}

func (in *interpretation) isBare() bool {
	return len(in.unusedColumns()) == 0 && !trials.IsFromProgram(in.Header)
}

func (in *interpretation) notAnAnswer(l *rated) remedy {
	a := in.table.Answers[l.counted.answers[0].Source]
	return remedy{verb: "do not use", name: in.answerName(l), table: func(t *reading.Table) {
		t.Answers = slices.DeleteFunc(slices.Clone(t.Answers), func(other reading.Answer) bool {
			return other.Column == a.Column || a.Label != "" && other.Label == a.Label
		})
		t.Accepted = reading.Plus(t.Accepted, signNoAnswer+a.Column)
		if t.LacksUses() { // else the same would be proposed again
			leaveUnused(t)
		}
	}}
}

// claimAgreement bears out the join, that the answers are about the face, and that a key meant the same to all.
// Where there are too few answers to test it, the table must leave nothing to guess.
func (in *interpretation) claimAgreement(l *rated) []claim {
	c := claim{sign: "agreement in " + l.Label, example: l.withAnswers(l.Label), no: in.notAnAnswer(l)}
	_, p := l.sample.explained(together, byItem)
	switch {
	case l.sample.agreeByChance():
		c.unshown = "Raters agree no more than by chance on %s."
	case math.IsNaN(p) && !in.isBare() && !trials.NamesAmount(in.answerName(l)):
		c.unshown = "There are too few answers about each face to check %s."
	default:
		return nil
	}
	return []claim{c}
}

func (l *rated) withAnswers(name string) string {
	if numbers := l.ratings.Numbers; len(numbers) > 3 {
		return fmt.Sprintf("%s (%s to %s)", name, rounded(slices.Min(numbers)), rounded(slices.Max(numbers)))
	}
	return fmt.Sprintf("%s (%s)", name, examplesOf(slices.SortedFunc(slices.Values(l.written), dataset.Compare)))
}

// claimKind averages a few whole numbers only if the raters use them as a scale or, where they cannot show that,
// if the header says so.
func (in *interpretation) claimKind(l *rated) []claim {
	if in.im.options.Label(l.Label).Kind != "" {
		return nil
	}
	c := claim{sign: signAmounts + l.Label, example: l.withAnswers(l.Label)}
	use := l.counted.useOfNumbers()
	switch {
	case l.Summary == dataset.Mean && use != asScale && !in.isNamedAmount(l, use):
		c.unshown = "The numbers of %s may stand for categories or keys, whose mean says nothing."
		c.no = remedy{verb: "take the commonest", name: l.Label, label: asKind(reading.Categories)}
	case l.Summary == dataset.Commonest && l.mayBeAmounts():
		c.unshown = "The numbers of %s are taken for categories, but may be a scale."
		c.no = remedy{verb: "take the mean of", name: l.Label, label: asKind(reading.Numbers)}
	case l.Summary == dataset.Commonest && l.counted.levels > mostValues:
		c.unshown = "%s has many different answers, as typed text does, and the commonest may say little."
		c.no = in.notAnAnswer(l)
	default:
		return nil
	}
	return []claim{c}
}

// mayBeAmounts holds of numbers that only their header calls categories, unless the raters use them as such.
func (l *rated) mayBeAmounts() bool {
	s := l.counted.spelledOut(l.ratings.Levels)
	use := s.useOfNumbers()
	return s.numbers != nil && (use == asScale || use == unclear)
}

func asKind(kind reading.Kind) func(*reading.Label) {
	return func(c *reading.Label) { c.Kind = kind }
}

// isNamedAmount trusts a trait's name further than a word such as rating, and that further than a name of our own.
func (in *interpretation) isNamedAmount(l *rated, use numberUse) bool {
	const mostKeys = 9 // a longer row of numbers is a scale, unless the raters show otherwise
	switch {
	case use == unclear && l.counted.levels > mostKeys:
		return true
	case !trials.NamesAmount(l.Label):
		return false
	case slices.Max(l.ratings.Numbers) > mostCodes:
		return true
	case trials.IsResponseHeader(l.Label) && trials.Trait(l.Label) == "": // a program's slider also serves for choices
		return use == tooFew && slices.Max(l.ratings.Numbers) > fewestOnScale
	case use == tooFew:
		return true
	case use == unclear:
		return l.Label != trials.UsualName || in.table.Rows == reading.Trials
	}
	return use == alike && (trials.Trait(l.Label) != "" || cell.ActionUnit.MatchString(l.Label))
}

// claimRating is about answers that no header explains. Ratings are whole numbers up to 100, or a few steps, where
// times, measures, ranks and marks for a right answer are not.
func (in *interpretation) claimRating(l *rated) []claim {
	const slider = 100
	isOurName := in.table.Rows == reading.Raters && l.Label == trials.UsualName
	if trials.NamesAmount(l.Label) && !isOurName {
		return nil
	}
	numbers := l.ratings.Numbers
	areLarge := slices.ContainsFunc(numbers, func(number float64) bool { return math.Abs(number) > slider })
	areMeasures := len(numbers) > mostValues && slices.ContainsFunc(numbers, hasFraction)
	areRanks := len(numbers) > mostCodes && len(numbers) == len(in.matching.faces) &&
		slices.Max(numbers) == float64(len(numbers))
	areMarks := slices.Equal(l.ratings.Levels, []string{"0", "1"}) && !slices.ContainsFunc(l.written, isWords)
	if !areLarge && (!isOurName || !areMeasures && !areRanks && !areMarks) {
		return nil
	}
	return []claim{{sign: reading.SignAnswers + l.Label, example: l.withAnswers(l.Label), no: in.notAnAnswer(l),
		unshown: "The numbers of %s are unlike those of a rating scale, and may be times, measures, ranks or marks."}}
}

// claimLowEnd is about a 0 or -1 below the other numbers, which is what many programs write when time runs out.
// It is a point of the scale if it is given to the faces that the others rate low.
func (in *interpretation) claimLowEnd(l *rated) []claim {
	numbers := slices.Sorted(slices.Values(l.ratings.Numbers))
	isBelowZero := len(numbers) > 3 && numbers[0] == -1 && numbers[1] >= 0
	if len(numbers) < 3 || numbers[0] > 0 || numbers[1] != 1 && !isBelowZero {
		return nil
	}
	isLowest := func(a trials.Answer) bool { return l.sample.numbers[a.Text] == numbers[0] }
	isRare := 50*lists.Count(l.sample.answers, isLowest) < len(l.sample.answers)
	if len(numbers) > mostValues && numbers[0] == 0 && isRare { // as a slider's other points are
		return nil
	}
	code, choices := cell.FormatNumber(numbers[0]), in.im.options.Label(l.Label)
	if _, isSettled := choices.LeftOut[code]; isSettled || choices.Scale != nil || l.sample.marksLowFaces(numbers[0]) {
		return nil
	}
	leaving := remedy{verb: "leave out " + code + " in", name: l.Label}
	leaving.label = func(c *reading.Label) { *c = c.Leaving(code, true) }
	return []claim{{sign: "lowest of " + l.Label, example: code + " in " + l.Label, no: leaving,
		unshown: "The lowest value (%s) is counted, but may stand for no answer."}}
}

// claimEvenSteps is borne out unless a scale skips numbers between well-used ones, as a survey's recoded points do.
func (in *interpretation) claimEvenSteps(l *rated) []claim {
	const wellUsed = 5
	numbers := slices.Sorted(slices.Values(l.ratings.Numbers))
	arePoints := len(numbers) <= mostValues && !slices.ContainsFunc(numbers, hasFraction)
	if !arePoints || !slices.ContainsFunc(numbers, isUneven) {
		return nil
	}
	counts := map[float64]int{}
	for _, a := range l.sample.answers {
		counts[l.sample.numbers[a.Text]]++
	}
	steps := map[float64]string{}
	for i := 1; i < len(numbers); i++ {
		low, high := numbers[i-1], numbers[i]
		if low != -high && min(counts[low], counts[high]) >= wellUsed { // a scale may have no middle
			steps[high-low] = fmt.Sprintf("%s, from %s to %s", l.Label, rounded(low), rounded(high))
		}
	}
	if len(steps) < 2 {
		return nil
	}
	return []claim{{sign: signAmounts + l.Label, example: steps[slices.Max(slices.Collect(maps.Keys(steps)))],
		no:      remedy{verb: "take the commonest", name: l.Label, label: asKind(reading.Categories)},
		unshown: "The scale skips numbers (%s). If they are codes, say what each means under Columns."}}
}

// claimOneQuestion is borne out if no column that the reading passes over changes the answers about one face.
func (in *interpretation) claimOneQuestion(l *rated) []claim {
	if open := in.claimNothingPooled(l); open != nil {
		return open
	}
	return in.claimOnePanel(l)
}

// mayBeAsked holds of words that are taken for answers, though raters agree on them no more than by chance.
func (in *interpretation) mayBeAsked(d divider) bool {
	return differInWords(d.values) && slices.ContainsFunc(in.liveLabels(), func(l *rated) bool {
		return in.headerOf(l) == d.Name && in.isKnownAnswer(l) && l.sample.agreeByChance()
	})
}

func (in *interpretation) claimNothingPooled(l *rated) (open []claim) {
	const mostGroups = 4 // of raters; more are answers to other questions
	for _, d := range l.dividers() {
		if in.table.Rows == reading.Raters && len(d.values) > mostGroups {
			continue
		}
		if !d.hasLargeGroups(l.sample) || !in.mayBeCondition(d, l.sample) && !in.mayBeAsked(d) {
			continue
		}
		if l.sample.changeWith(d.Column, in.evidenceAgainst(d)) {
			open = append(open, claim{
				sign: "column " + d.Name, example: d.String(),
				no:      remedy{verb: "a label for each", name: d.Name, isOneOf: true, table: d.asQuestion},
				unshown: "The answers about one face change with %s, whose values are pooled.",
			})
		}
	}
	return open
}
