package importer

import (
	"cmp"
	"regexp"
	"slices"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// Signs by which a stored reading may have accepted its rows as a whole.
const (
	signOneRow = "a row for each photo"
	signPeople = "people in "
)

const signAboutFace = "about the face: "

// claimAboutFaces is about the log of someone who saw each face once, or of raters who each saw others: it too has a
// row for each photo. Where the rows may be such trials, each column must show that it is about the face.
func (in *interpretation) claimAboutFaces() (open []claim) {
	rows, isLog := in.countedRows(), in.table.Rows == reading.Trials
	switch {
	case slices.Contains(in.table.Accepted, signOneRow):
		return nil
	case isLog && 2*len(rows) > 3*len(in.matching.faces):
		return in.claimFactsAboutFaces()
	}
	areTrials := isLog || in.mayBeTrials()
	var raters *trials.Column
	if f, isFound := in.whoMayAnswer(); isFound && (areTrials || f.role != reading.RoleSubject) {
		raters = in.view.Named(f.name)
		if slices.Contains(in.table.Accepted, signPeople+f.name) {
			return nil
		}
	} else if isLog && in.raters != nil {
		raters = trials.NewColumn("", len(in.Rows), in.view.RaterOf)
	}
	for _, f := range slices.SortedStableFunc(slices.Values(in.proposed), byLikenessToAnswers) {
		isUsed := f.role == reading.RoleLabel || f.role == reading.RoleSubject
		if !isUsed || f.levels == 0 || namesScore(f.name) && !f.isOfMachine() {
			continue
		}
		followsRater := raters != nil && len(rows) >= fewestToTell && in.view.Named(f.name).Variation(raters, rows) == 0
		if (followsRater || areTrials && !f.isTrait()) && !in.isShown(f) {
			no := dropping(f.name)
			no.isRival = true
			open = append(open, claim{sign: signAboutFace + f.name, example: f.String(), no: no,
				unshown: "The rows look like someone's trials. These would be taken to describe each face, " +
					"but may be about the trial or who answered: %s."})
		}
	}
	if open = in.unaccepted(open); len(open) == 0 || isLog || !slices.ContainsFunc(in.Header, trials.IsAnswerHeader) {
		return open
	}
	asLog := open[0]
	asLog.no = remedy{verb: "each row is", name: "a trial", table: func(t *reading.Table) {
		*t = t.Afresh(reading.Trials, t.Photo)
		t.Accepted = in.table.Accepted
	}}
	return slices.Insert(open, 0, asLog)
}

// claimFactsAboutFaces is about a log's columns that are the same in all of a face's rows, as is also the right key,
// or a trial's place in a fixed order. It is borne out by the header or by the photos' paths.
func (in *interpretation) claimFactsAboutFaces() (open []claim) {
	varying := in.varyingFacts()
	for _, f := range in.proposed {
		if slices.Contains(varying, f.name) {
			continue
		}
		isOfFaces := f.isTrait() || f.areNumbers() && namesScore(f.name) || shownHeader.MatchString(f.name) ||
			faceHeader.MatchString(cell.NameKey(f.name))
		if f.role == reading.RoleLabel && len(f.cells) >= fewestToTell && !isOfFaces && !in.isInPaths(f.source) {
			open = append(open, claim{sign: signAboutFace + f.name, example: f.String(), label: f.name,
				no:      dropping(f.name),
				unshown: "These never differ between a face's rows, but may be about the trial and not the face: %s."})
		}
	}
	return open
}

// byLikenessToAnswers puts first the columns that have a few values, but more than one.
func byLikenessToAnswers(a, b fact) int {
	rank := func(f fact) int {
		if f.levels < 2 {
			return mostValues + 1
		}
		return min(f.levels, mostValues)
	}
	return rank(a) - rank(b)
}

// whoMayAnswer finds a column of people whom the photos' paths do not name.
func (in *interpretation) whoMayAnswer() (fact, bool) {
	at := slices.IndexFunc(in.proposed, func(f fact) bool {
		isRowsOwn := f.areAllDifferent() && (f.role == reading.RoleSubject || cell.NameKey(f.name) == "id")
		return trials.MayNameRater(f.name) && f.levels > 0 && !isRowsOwn && !in.isShown(f)
	})
	if at < 0 {
		return fact{}, false
	}
	return in.proposed[at], true
}

// isShown reports whether the paths bear a column out. Those of a rater's own photos may name the rater too.
func (in *interpretation) isShown(f fact) bool {
	isOfFiles := len(in.parts) > 1 && trials.MayNameRater(f.name) &&
		in.view.Named(f.name).Variation(in.view.Named(reading.FileName), in.countedRows()) == 0
	return !isOfFiles && in.isInPaths(f.source)
}

var summaryHeader = regexp.MustCompile(`(?i)mean|average|avg|median|(^|[^a-z])(sd|std|m)([^a-z]|$)`)

// mayBeTrials takes less to be convinced by rows in a random order, since a list of photos is seldom shuffled.
func (in *interpretation) mayBeTrials() bool {
	has := func(test func(fact) bool) bool { return slices.ContainsFunc(in.proposed, test) }
	_, hasPeople := in.whoMayAnswer()
	hasResponses := trials.IsFromProgram(in.Header) || slices.ContainsFunc(in.Header, trials.IsResponseHeader)
	isSummary := lists.Count(in.Header, summaryHeader.MatchString) > 1
	isChoice := func(f fact) bool {
		return f.levels > 1 && f.levels <= mostCodes && !f.isTrait() && !in.isInPaths(f.source)
	}
	isLetter := func(text string) bool { return len(text) == 1 && isWords(text) }
	areKeys := func(f fact) bool { return isChoice(f) && !namesScore(f.name) && f.mostly(isLetter) }
	isTime := func(f fact) bool { return f.mayBeTimes() && !f.isSerial(len(in.Rows)) }
	hasChoicesAndTimes := !isSummary && has(isTime) && has(isChoice)
	switch {
	case trials.HasTrialColumns(in.Header), has(fact.namesQuestions), has(fact.isClock),
		!isSummary && (has(fact.isOfProcedure) || has(fact.isOfMachine)),
		hasResponses && (hasPeople || hasChoicesAndTimes || has(areKeys)), hasChoicesAndTimes && in.isHeaderless():
		return true
	case in.matching.photos() > len(in.matching.faces), !in.isShuffled():
		return false
	}
	isOfSession := func(f fact) bool {
		isCounter := f.rises() && !trials.NamesAmount(f.name) && !in.hasRowNames(f)
		isMark := !f.areNumbers() && trials.IsMachineHeader(f.name)
		return !isSummary && (isCounter || isMark) || f.isConstant() && !namesScore(f.name)
	}
	return hasPeople || hasResponses || hasChoicesAndTimes || has(isOfSession) || has(areKeys)
}

// isOfMachine holds of numbers that are headed like a program's times and counters, and are no mean of those.
func (f fact) isOfMachine() bool {
	isHeaded := trials.NamesTime(f.name) || trials.IsMachineHeader(f.name) && !trials.NamesAmount(f.name)
	return isHeaded && f.areNumbers() && len(f.cells) >= fewestToTell && slices.Min(f.numbers) >= 0 &&
		!summaryHeader.MatchString(f.name)
}

// isTrait holds of a column such as sex or age that differs between the photos.
func (f fact) isTrait() bool {
	return traitHeader.MatchString(cell.NameKey(f.name)) && !trials.IsAnswerHeader(f.name) && !f.isConstant()
}

// mayBeTimes tells them from a body's measures, which vary far less.
func (f fact) mayBeTimes() bool {
	return f.isUnexplained() && f.levels >= fewestToTell && 2*f.levels > len(f.cells) &&
		slices.Min(f.numbers) >= 0 && slices.Max(f.numbers) > 2*slices.Min(f.numbers)
}

// isUnexplained holds of numbers whose header does not say what they are more or less of.
func (f fact) isUnexplained() bool {
	return f.areNumbers() && !trials.NamesAmount(f.name) && !stepHeader.MatchString(f.name) &&
		!summaryHeader.MatchString(f.name)
}

func (f fact) isClock() bool {
	return f.levels > 1 && f.mostly(clockCell.MatchString) && slices.IsSorted(f.cells)
}

func (f fact) namesQuestions() bool {
	return trials.IsQuestionHeader(f.name) && f.levels > 1 && len(cell.Tally(lists.Map(f.cells, trials.Trait))) > 0
}

func (f fact) isOfProcedure() bool {
	name := cell.NameKey(f.name)
	isOutcome := f.levels == 2 && (name == "acc" || name == "accuracy") // and not a share of the raters
	return isOutcome || trials.IsProcedureHeader(f.name)
}

// isShuffled reports whether the rows go to and fro among the photos, in an order that no score explains.
func (in *interpretation) isShuffled() bool {
	items := lists.Pick(in.items, in.countedRows())
	isSortedBy := func(f fact) bool {
		isFalling := slices.IsSortedFunc(f.numbers, func(a, b float64) int { return cmp.Compare(b, a) })
		return f.areNumbers() && f.levels > mostCodes && (isFalling || f.rises() && trials.NamesAmount(f.name))
	}
	if len(items) < fewestToTell || slices.ContainsFunc(in.proposed, isSortedBy) {
		return false
	}
	backwards, commonest := 0, 0
	strides := map[int]int{} // a list in an order of its own repeats these
	for i := 1; i < len(items); i++ {
		stride := items[i] - items[i-1]
		if stride < 0 {
			backwards++
		}
		strides[stride]++
		commonest = max(commonest, strides[stride])
	}
	return 3*backwards > len(items) && 4*commonest < len(items)+fewestToTell
}
