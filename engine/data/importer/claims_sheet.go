package importer

import (
	"regexp"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// sheetClaims lists what a table with a row for each photo takes for granted.
// What its columns hold is asked only once it is settled what its rows are.
func (in *interpretation) sheetClaims() []claim {
	switch in.table.Rows {
	case reading.Raters:
		return nil
	case reading.Trials: // its facts are those of a sheet where each photo was shown once
		return in.claimAboutFaces()
	}
	const enoughFaces = 1000
	var facts []fact // as the faces would get them, without the codes for no answer
	for _, f := range in.proposed {
		if f.role == reading.RoleLabel && !in.holds(f.name) {
			facts = append(facts, newFact(f.source, slices.Clone(lists.Evenly(f.values, enoughFaces))))
		}
	}
	for _, stage := range []func() []claim{
		func() []claim { return slices.Concat(in.claimJoin(), in.claimHeader()) },
		func() []claim { return in.claimSeparateColumns(facts) },
		in.claimAboutFaces,
		in.claimSubject,
	} {
		if open := in.unaccepted(stage()); len(open) > 0 {
			return open
		}
	}
	return slices.Concat(in.claimMeasures(), in.claimNumbers(facts),
		in.claimOneScale(facts), in.claimSameAsEarlier(facts))
}

// faceHeader matches the keys that can only be of the photos, or of who is in them.
var faceHeader = regexp.MustCompile(`face|target|stim|im(a?g)|photo|pic|file|model|actor|poser|identity`)

// claimJoin is borne out if a row finds one photo or one person, by a key that participants would not have too.
func (in *interpretation) claimJoin() (open []claim) {
	m := in.matching
	if m.key < 0 || len(m.faces) == 0 || slices.Contains(in.table.Accepted, signLeftOver) {
		return nil
	}
	if m.photos() > len(m.faces) && m.target != nil && m.target.role != reading.RoleSubject {
		open = append(open, claim{sign: "photos pooled", example: in.firstMatch(),
			unshown: "A row finds several photos by a part of their names, and may be about a condition: %s."})
	}
	header := cell.NameKey(in.Header[m.key])
	keys := m.keys.Among(trials.RowsWithItems(m.items))
	if in.roles[m.key] == reading.RoleFile || faceHeader.MatchString(header) || !areCounts(keys) {
		return open
	}
	isWhole := 10*len(in.lost) <= len(keys) && 10*m.photos() >= 9*len(in.im.Faces)
	isExact := len(in.lost) == 0 && m.photos() == len(in.im.Faces)
	isOfPeople, findsSeveral := in.roles[m.key] == reading.RoleSubject, m.photos() > len(m.faces)
	var isBorneOut bool
	switch {
	case isExact: // as many participants as faces are a chance, but one that a bare number cannot rule out
		isBorneOut = findsSeveral || !isOfPeople || !in.joinsByNumbers()
	case isOfPeople:
		isBorneOut = isWhole && findsSeveral && !anyPerson.MatchString(header)
	default:
		isBorneOut = isWhole && slices.ContainsFunc(in.Header, namesScore)
	}
	if !isBorneOut {
		open = append(open, claim{sign: signNumbers, example: in.Header[m.key] + " " + in.firstMatch(),
			unshown: "Nothing says that the rows are about the faces, and not about participants or questions: %s."})
	}
	return open
}

// areCounts reports whether keys are like 1, 2, 3 or P1, P2, P3, which fit whatever else is counted so.
func areCounts(keys []string) bool {
	var numbers []float64
	for _, key := range keys {
		prefix, number := cell.SplitID(cell.IDKey(key))
		if number == "" || prefix != "" && cell.PersonPrefixes[prefix] == "" {
			return false
		}
		numbers = append(numbers, numberOf(number))
	}
	return len(keys) > fewestOnScale && slices.Max(numbers)-slices.Min(numbers) < 1.5*float64(len(keys))
}

// namesScore reports whether a header says what raters or coders made of a face. An age may be anyone's.
func namesScore(header string) bool {
	return trials.NamesAmount(header) && !ageHeader.MatchString(header) || shownHeader.MatchString(header)
}

var shownHeader = regexp.MustCompile(`(?i)emotion|expression|smil|neutral|view|pose`)

// claimHeader is borne out if the header names every column and no photo, and holds for all the rows below it.
func (in *interpretation) claimHeader() (open []claim) {
	m := in.matching
	other := newMatching(m.link)
	isPhoto := func(name string) bool { return isWords(name) && other.findNamed(name) != trials.NoItem }
	if heads := lists.Keep(in.Header, isPhoto); len(heads) > 2 || m.key >= 0 && isPhoto(in.Header[m.key]) {
		open = append(open, claim{sign: "photos in the header", example: examplesOf(heads),
			unshown: "The header names photos too (%s), so it may be a row of values, or each cell about a pair."})
	}
	for _, f := range in.proposed {
		isUnnamed := isUnnamed(f.name) && f.name != in.Header[0] && !in.isHeaderless()
		if isUnnamed && f.role == reading.RoleLabel && f.levels > 0 {
			open = append(open, claim{sign: "unnamed " + f.name, example: f.String(), no: dropping(f.name),
				unshown: "The header has no name for %s, so a comma in a value may have moved the cells."})
		}
	}
	if heading := in.headingBetweenRows(); heading != "" {
		open = append(open, claim{sign: "headings between rows", example: examplesOf([]string{heading}),
			unshown: "A heading stands between the rows (%s), and those below it may hold something else."})
	}
	return open
}

var unnamedColumn = regexp.MustCompile(`^column\d+$`)

func isUnnamed(header string) bool { return unnamedColumn.MatchString(header) }

func (s *sheet) isHeaderless() bool { return lists.Count(s.Header, isUnnamed) == len(s.Header) }

// headingBetweenRows finds a key amid one file's photos that is words, where all of theirs have a digit or an ending.
func (in *interpretation) headingBetweenRows() string {
	keys, files := in.matching.keys, in.view.Named(reading.FileName)
	isName := func(key string) bool { return strings.ContainsAny(key, "0123456789") || dataset.HasImageExtension(key) }
	rows := trials.RowsWithItems(in.items)
	if slices.ContainsFunc(rows, func(r int) bool { return !isName(keys.At(r)) }) {
		return ""
	}
	for i := 1; i < len(rows); i++ {
		for r := rows[i-1] + 1; r < rows[i] && files.Of[rows[i-1]] == files.Of[rows[i]]; r++ {
			if isWords(keys.At(r)) && !isName(keys.At(r)) && in.view.Asides[r] == nil {
				return keys.At(r)
			}
		}
	}
	return ""
}

// claimSubject is borne out by the photos' paths, or by more people than a study has raters' groups or programs.
func (in *interpretation) claimSubject() (open []claim) {
	const mostPhotos = 5 // of each, in a set of a few people that needs no explaining
	if in.isOutput() {
		return nil
	}
	for _, f := range in.proposed {
		people := cell.Tally(f.values)
		photos := lists.Count(f.values, func(value string) bool { return value != "" })
		isFew := len(people) < fewestPeople && photos > mostPhotos*len(people) && photos >= fewestToTell
		if f.role == reading.RoleSubject && isFew && in.im.options.Subject == "" && in.im.isFounded(f.source) &&
			!in.isInPaths(f.source) && !slices.Contains(in.table.Accepted, signPeople+f.name) {
			open = append(open, claim{sign: signAboutFace + f.name, example: f.String(), no: dropping(f.name),
				unshown: "%s would say who is in each photo, but has few values, and may say who or what answered."})
		}
	}
	return open
}
