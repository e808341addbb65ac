package dataset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Identity says how it is known which photos show the same person.
type Identity int

// The ways of knowing who is who. Nothing may be trained while it is unknown.
const (
	IdentityUnknown      Identity = iota
	IdentityFromColumn            // or from a layout or the user's edits; see Dataset.SubjectFrom
	IdentityAllDifferent          // by the user's word
)

// Identity says how it is known who is who.
func (d *Dataset) Identity() Identity {
	switch {
	case d.SubjectFrom != "":
		return IdentityFromColumn
	case d.AllDifferent:
		return IdentityAllDifferent
	}
	return IdentityUnknown
}

// Candidate is a column that may name the person in each photo.
type Candidate struct {
	Name   string   // for Options.Subject
	Source string   // a table's file, "subfolders" or "file names"
	People int      // different values
	Values []string // an entry for each face; empty where the column has none
}

// subjectSource returns the user's choice, else the best founded column, else nil.
func (im *importer) subjectSource() (*source, error) {
	wanted := nameKey(im.options.Subject)
	var names []string
	for _, s := range im.sources {
		names = append(names, s.name)
		if wanted != "" && nameKey(s.name) == wanted {
			return s, nil
		}
	}
	if wanted == SubjectNone {
		im.AllDifferent = true
		return nil, nil
	}
	best := im.bestFounded()
	if best == nil && im.namesRaters(wanted) {
		return nil, fmt.Errorf("column %s names who rated the photos, not who is in them; choose another",
			im.options.Subject)
	}
	if wanted != "" && (best == nil || wanted != "subject") {
		return nil, errNoColumn(im.options.Subject, names)
	}
	return best, nil
}

func (im *importer) bestFounded() *source {
	founded := slices.DeleteFunc(slices.Clone(im.sources), func(s *source) bool { return !im.isFounded(s) })
	if len(founded) == 0 {
		return nil
	}
	best := slices.MaxFunc(founded, func(a, b *source) int { return a.standing() - b.standing() })
	// Where another column finds people with several photos, one that finds none may just number the photos.
	if !best.chosen && !best.repeats() && slices.ContainsFunc(founded, (*source).repeats) {
		return nil
	}
	return best
}

var (
	// shownPerson matches headers that can only mean who is in the photo.
	shownPerson = regexp.MustCompile(`^(identity|model|actor|poser)`)
	// anyPerson matches headers that mean who rated a photo, or the photo itself, as often as who is in it.
	anyPerson = regexp.MustCompile(`^(participant|proband|vp|[ps]?id$)`)
)

func (s *source) standing() int {
	switch {
	case s.chosen:
		return 5
	case s.guessed:
		return 0
	case s.listed == nil:
		return 1
	case nameKey(s.name) == "subject":
		return 4
	case shownPerson.MatchString(nameKey(s.name)):
		return 3
	}
	return 2
}

// repeats reports whether a fair share of the photos have a value in common with another.
func (s *source) repeats() bool {
	counts, filled := tally(s.values), 0
	for _, n := range counts {
		filled += n
	}
	return 4*len(counts) <= 3*filled && filled > 0
}

// isFounded reports whether a column can be taken for the subject without asking.
func (im *importer) isFounded(s *source) bool {
	switch {
	case s.role != RoleSubject || len(examples(s.values)) == 0:
		return false
	case s.chosen:
		return true
	case s.guessed:
		return s.repeats() && im.spellsOutPeople(s)
	case s.mayBeRater, s.listed != nil && anyPerson.MatchString(nameKey(s.name)):
		return slices.ContainsFunc(im.sources, s.isEchoedBy)
	}
	return true
}

// fewestPeople is more than the sessions or poses that a study usually has.
const fewestPeople = 6

// spellsOutPeople trusts sub01 and actor3. But s1 and p1 may be sessions and poses, so there
// must be many of them, and no earlier part of the path that could be the person instead.
func (im *importer) spellsOutPeople(s *source) bool {
	counts := tally(s.values)
	if !namesPeople(counts) {
		return false
	}
	prefix, _ := splitID(idKey(examples(s.values)[0]))
	if len(prefix) > 1 && prefix != "id" {
		return true
	}
	earlier := im.sources[:slices.Index(im.sources, s)]
	isRival := func(other *source) bool {
		return other.guessed && len(tally(other.values)) >= fewestPeople && !sameGroups(other.values, s.values)
	}
	return len(counts) >= fewestPeople && !slices.ContainsFunc(earlier, isRival)
}

// isEchoedBy reports whether a part of the photos' paths says the same as this column, which no rater's name does.
func (s *source) isEchoedBy(part *source) bool {
	if part.origin != fromFolders && part.origin != fromNames {
		return false
	}
	filled, same := 0, 0
	for i, value := range s.values {
		if value == "" {
			continue
		}
		filled++
		if isSamePerson(value, part.values[i]) {
			same++
		}
	}
	return 10*same >= 9*filled
}

func isSamePerson(a, b string) bool {
	prefixA, numberA := splitID(subjectKey(a))
	prefixB, numberB := splitID(subjectKey(b))
	return numberA == numberB && (prefixA == prefixB || numberA != "" && (prefixA == "" || prefixB == ""))
}

// traitHeader matches what people have in common, and so never tells them apart.
var traitHeader = regexp.MustCompile(
	`^(face)?(age|sex|gender|race|eth|ethnicity|expression|emotion|view|pose|rating|response|score|au\d+.*)$`)

// likelihood ranks a column as the subject; 0 rules it out.
func (s *source) likelihood() int {
	key := nameKey(s.name)
	people := len(tally(s.values))
	isNameLike := idHeader.MatchString(key) || strings.HasSuffix(key, "name") || key == "who"
	switch {
	case people < 2:
		return 0
	case s.role == RoleSubject && s.repeats():
		return 4
	case s.role == RoleSubject && !s.guessed:
		return 1
	case s.role != RoleLabel && !s.guessed, !s.repeats(), traitHeader.MatchString(key):
		return 0
	case isNameLike:
		return 3
	case s.guessed:
		return 2
	}
	column := newColumn(s.name, s.values, &Report{})
	switch {
	case column.Kind == Category:
		return 2
	case column.Kind == Binary, slices.ContainsFunc(column.Values, func(v string) bool { return lastMark(v) != "" }):
		return 0
	}
	return 1
}

// subjectCandidates lists the likeliest columns. Of those that group the photos alike, it keeps one.
func (im *importer) subjectCandidates() []Candidate {
	const most = 6
	var found []Candidate
	likelihoods := map[string]int{}
	for _, s := range im.sources {
		likelihoods[s.name] = s.likelihood()
		if likelihoods[s.name] == 0 {
			continue
		}
		values := respelled(s.values, subjectSpellings(tally(s.values)))
		people := len(tally(values))
		if people < fewestPeople && s.listed == nil {
			likelihoods[s.name] = min(likelihoods[s.name], 2)
		}
		found = append(found, Candidate{Name: s.name, Source: s.origin, People: people, Values: values})
	}
	slices.SortStableFunc(found, func(a, b Candidate) int {
		return cmp.Or(likelihoods[b.Name]-likelihoods[a.Name], b.People-a.People)
	})
	var kept []Candidate
	for _, c := range found {
		isAlike := func(other Candidate) bool { return other.People == c.People && sameGroups(other.Values, c.Values) }
		if len(kept) < most && !slices.ContainsFunc(kept, isAlike) {
			kept = append(kept, c)
		}
	}
	return kept
}
