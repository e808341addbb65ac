package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/reading"
)

// subjectSource returns the user's choice, else the best founded column, else nil.
func (im *importer) subjectSource() (*source, error) {
	wanted := cell.NameKey(im.options.Subject)
	var names []string
	for _, s := range im.sources {
		names = append(names, s.name)
		if wanted != "" && cell.NameKey(s.name) == wanted {
			return s, nil
		}
	}
	if wanted == dataset.SubjectNone {
		im.AllDifferent = true
		return nil, nil
	}
	best := im.bestFounded()
	if best == nil && im.namesRaters(wanted) {
		return nil, fmt.Errorf("column %s names who rated the photos, not who is in them; choose another",
			im.options.Subject)
	}
	// "subject" stands for the best founded column, whatever its own name.
	if wanted != "" && (best == nil || wanted != "subject") {
		return nil, &dataset.NoColumn{Name: im.options.Subject, Columns: names}
	}
	return best, nil
}

func (im *importer) bestFounded() *source {
	founded := slices.DeleteFunc(slices.Clone(im.sources), func(s *source) bool { return !im.isFounded(s) })
	if len(founded) == 0 {
		return nil
	}
	best := slices.MaxFunc(founded, func(a, b *source) int { return cmp.Compare(a.evidence(), b.evidence()) })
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

// evidence is the reason to take a column for the subject.
type evidence int

// From the weakest to the strongest.
const (
	byPath evidence = iota
	byLayout
	byOtherHeader
	byShownPersonHeader
	bySubjectHeader
	byNamedPart
	byReading // which may make one person of several named parts
	byUser
)

func (s *source) evidence() evidence {
	switch {
	case s.hasGivenRole:
		return byUser
	case s.chosen && s.origin != fromNames:
		return byReading
	case s.chosen:
		return byNamedPart
	case s.guessed:
		return byPath
	case !s.isFromTable():
		return byLayout
	case cell.NameKey(s.name) == "subject":
		return bySubjectHeader
	case shownPerson.MatchString(cell.NameKey(s.name)):
		return byShownPersonHeader
	}
	return byOtherHeader
}

// repeats reports whether a fair share of the photos have a value in common with another.
func (s *source) repeats() bool {
	counts := cell.Tally(s.values)
	filled := 0
	for _, n := range counts {
		filled += n
	}
	return 4*len(counts) <= 3*filled && filled > 0
}

// isFounded reports whether a column can be taken for the subject without asking.
func (im *importer) isFounded(s *source) bool {
	switch {
	case s.role != reading.RoleSubject || len(cell.Examples(s.values)) == 0:
		return false
	case s.chosen:
		return true
	case s.guessed:
		return s.repeats() && im.spellsOutPeople(s)
	case s.isFromTable() && anyPerson.MatchString(cell.NameKey(s.name)):
		return slices.ContainsFunc(im.sources, s.isEchoedBy)
	}
	return true
}

// fewestPeople is more than the sessions or poses that a study usually has.
const fewestPeople = 6

// spellsOutPeople trusts sub01 and actor3. But s1 and p1 may be sessions and poses, so there
// must be many of them, and no earlier part of the path that could be the person instead.
func (im *importer) spellsOutPeople(s *source) bool {
	counts := cell.Tally(s.values)
	if !namesPeople(counts) {
		return false
	}
	prefix, _ := cell.SplitID(cell.IDKey(cell.Examples(s.values)[0]))
	if len(prefix) > 1 && prefix != "id" {
		return true
	}
	earlier := im.sources[:slices.Index(im.sources, s)]
	isRival := func(other *source) bool {
		return other.guessed && len(cell.Tally(other.values)) >= fewestPeople && !sameGroups(other.values, s.values)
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
		if 10*(filled-same) > len(s.values) {
			return false
		}
	}
	return 10*same >= 9*filled
}

func isSamePerson(a, b string) bool {
	prefixA, numberA := cell.SplitID(cell.SubjectKey(a))
	prefixB, numberB := cell.SplitID(cell.SubjectKey(b))
	onlyOneHasPrefix := numberA != "" && (prefixA == "" || prefixB == "")
	return numberA == numberB && (prefixA == prefixB || onlyOneHasPrefix)
}
