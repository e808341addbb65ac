package dataset

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Candidate is a column that may name the person in each photo.
type Candidate struct {
	Name   string   // for Options.Subject
	Source string   // a table's file, "subfolders" or "file names"
	People int      // different values
	Values []string // an entry for each face; empty where the column has none
}

// Examples picks, for the first few people whom the column would make, a few faces spread over each one's photos.
func (c Candidate) Examples(people, photos int) [][]int {
	var all [][]int
	places := map[string]int{}
	for face, value := range c.Values {
		place, seen := places[value]
		switch {
		case seen:
			all[place] = append(all[place], face)
		case value != "" && len(all) < people:
			places[value] = len(all)
			all = append(all, []int{face})
		}
	}
	for i, faces := range all {
		spread := make([]int, min(photos, len(faces)))
		for n := range spread {
			spread[n] = faces[n*len(faces)/len(spread)]
		}
		all[i] = spread
	}
	return all
}

// traitHeader matches what people have in common, and so never tells them apart.
var traitHeader = regexp.MustCompile(
	`^(face)?(age|sex|gender|race|eth|ethnicity|expression|emotion|view|pose|rating|response|score|au\d+.*)$`)

// likelihood ranks a column among those that the user is offered as the subject.
type likelihood int

const (
	ruledOut likelihood = iota
	unlikely
	possible
	likely
	veryLikely
)

func (s *source) likelihood() likelihood {
	key := nameKey(s.name)
	people := len(tally(s.values))
	isNameLike := idHeader.MatchString(key) || strings.HasSuffix(key, "name") || key == "who"
	switch {
	case people < 2:
		return ruledOut
	case s.role == RoleSubject && s.repeats():
		return veryLikely
	case s.role == RoleSubject && !s.guessed:
		return unlikely
	case s.role != RoleLabel && !s.guessed, !s.repeats(), traitHeader.MatchString(key):
		return ruledOut
	case isNameLike:
		return likely
	case s.guessed:
		return possible
	}
	column := newColumn(s.name, s.values, &Report{})
	hasDecimals := func(value string) bool { return lastMark(value) != "" }
	switch {
	case column.Kind == Category:
		return possible
	case column.Kind == Binary, slices.ContainsFunc(column.Values, hasDecimals):
		return ruledOut
	}
	return unlikely
}

// subjectCandidates lists the likeliest columns. Of those that group the photos alike, it keeps one.
func (im *importer) subjectCandidates() []Candidate {
	const most = 6
	var found []Candidate
	likelihoods := map[string]likelihood{}
	for _, s := range im.sources {
		likelihoods[s.name] = s.likelihood()
		if likelihoods[s.name] == ruledOut {
			continue
		}
		values := respelled(s.values, subjectSpellings(tally(s.values)))
		people := len(tally(values))
		if people < fewestPeople && !s.isFromTable() {
			likelihoods[s.name] = min(likelihoods[s.name], possible)
		}
		found = append(found, Candidate{Name: s.name, Source: s.origin, People: people, Values: values})
	}
	slices.SortStableFunc(found, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(likelihoods[b.Name], likelihoods[a.Name]), b.People-a.People)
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
