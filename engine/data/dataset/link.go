package dataset

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gaborscope/engine/data/trials"
)

// link is one way to tell which photos a table's rows are about.
type link struct {
	key    int     // the table's column
	target *source // nil when the key names files
	match  matcher
	score  int
}

func (l link) by() string {
	switch {
	case l.target == nil:
		return "file name"
	case l.target.role == RoleSubject:
		return "subject"
	}
	return l.target.name + " of the " + strings.TrimPrefix(l.target.origin, "the ")
}

func (s *sheet) namesFiles(l link) bool {
	return l.score > 0 && l.target == nil && s.roles[l.key] == RoleFile
}

// links lists what a table's key could be matched with, the best founded first.
func (im *importer) links(s *sheet) []link {
	links := []link{{match: im.files.forTable(s)}}
	for _, target := range im.sources {
		if target.role != RoleSubject && !target.guessed {
			continue
		}
		matcherOf := sync.OnceValue(func() matcher { return valueMatcher(target.values) })
		l := link{target: target, match: func(key string, row []string) ([]int, string) { return matcherOf()(key, row) }}
		if target.role == RoleSubject && !target.guessed {
			links = slices.Insert(links, 1, l)
		} else {
			links = append(links, l)
		}
	}
	return links
}

var idHeader = regexp.MustCompile(`(^|face|target|stimulus)(id|no|nr|number|code|name)$|^(face|target|item)$`)

// bestLink tries the columns that are headed like a key. Others count only if they come first or hold
// words, and most of their values match: a column of ages can fit numbered photos by chance.
func (s *sheet) bestLink(links []link) link {
	sample := s.sample()
	isKeyLike := func(c int) bool {
		return s.roles[c] == RoleSubject || s.roles[c] == RoleLabel && idHeader.MatchString(nameKey(s.Header[c]))
	}
	var best link
	try := func(c int, links []link, rows [][]string, needsMost bool) {
		for _, l := range links {
			matched, keys := l.distinctMatches(c, rows)
			if needsMost && (2*matched < keys || matched < min(2, len(rows))) {
				continue
			}
			if matched > best.score {
				best, best.key, best.score = l, c, matched
			}
		}
	}
	for c, role := range s.roles {
		if role != RoleFile {
			continue
		}
		if try(c, links[:1], sample, false); best.score == 0 { // the folder may hold few of the listed photos
			try(c, links[:1], s.Rows, false)
		}
	}
	if best.score > 0 {
		return best
	}
	for c, role := range s.roles {
		if (role == RoleFile || isKeyLike(c)) && !trials.MayNameRater(s.Header[c]) {
			try(c, links, sample, false)
		}
	}
	// Raters' numbers fit numbered photos by chance, but go with every face and not with one.
	shown := best
	for c := range s.roles {
		if !isKeyLike(c) || !trials.MayNameRater(s.Header[c]) || trials.IsFromProgram(s.Header) {
			continue
		}
		if shown.score == 0 || !s.crosses(c, shown.key) {
			try(c, links, sample, false)
		}
	}
	keyed := best.score > 0
	for c, role := range s.roles {
		if role != RoleLabel || trials.MayNameRater(s.Header[c]) || (c > 0 || keyed) && holdsNumbers(sample, c) {
			continue
		}
		if keyed {
			try(c, links[:1], sample, true)
		} else {
			try(c, links, sample, true)
		}
	}
	return best
}

// holdsNumbers looks past blanks and a survey's further headers.
func holdsNumbers(rows [][]string, c int) bool {
	numbers, words := 0, 0
	for _, row := range rows {
		_, isNumber := parseNumber(row[c])
		if isNumber {
			numbers++
		} else if row[c] != "" {
			words++
		}
	}
	return numbers >= words
}

func (l link) distinctMatches(c int, rows [][]string) (matched, keys int) {
	seen, found := map[string]bool{}, map[int]bool{}
	for _, row := range rows {
		if row[c] == "" {
			continue
		}
		seen[row[c]] = true
		if faces, _ := l.match(row[c], row); len(faces) > 0 {
			found[faces[0]] = true
		}
	}
	return len(found), len(seen)
}
