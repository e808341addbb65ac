package cell

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// PersonPrefixes gives one form to the words that people put before a subject's number.
var PersonPrefixes = map[string]string{
	"s": "s", "sub": "s", "subj": "s", "subject": "s",
	"p": "p", "pp": "p", "participant": "p", "person": "p",
	"id": "id", "vp": "vp", "model": "model", "actor": "actor",
}

// dropAccent drops the Latin ones, since Zoé and Zoe are far likelier one person than two.
func dropAccent(r rune) rune {
	if r >= 0x300 && r <= 0x36F {
		return -1
	}
	return r
}

func SubjectKey(subject string) string {
	key := strings.Map(dropAccent, norm.NFD.String(IDKey(subject)))
	prefix, number := SplitID(key)
	if number != "" {
		return cmp.Or(PersonPrefixes[prefix], prefix) + number
	}
	return key
}

// SubjectSpellings gives each person one spelling. A bare number joins the one
// prefixed subject with that number (1 and S01), but F01 and M01 stay two people.
func SubjectSpellings(counts map[string]int) map[string]string {
	keys := make(map[string]string, len(counts))
	prefixed := map[string][]string{}
	for subject := range counts {
		key := SubjectKey(subject)
		keys[subject] = key
		prefix, number := SplitID(key)
		if prefix != "" && number != "" && !slices.Contains(prefixed[number], key) {
			prefixed[number] = append(prefixed[number], key)
		}
	}
	return CommonestSpellings(counts, func(subject string) string {
		others := prefixed[keys[subject]]
		if len(others) == 1 {
			return others[0]
		}
		return keys[subject]
	})
}
