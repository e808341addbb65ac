package dataset

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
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

// join adds a table's columns to the sources.
func (im *importer) join(s *sheet) error {
	im.Import.Read = append(im.Import.Read, s.path)
	if len(s.Rows) == 0 {
		return fmt.Errorf("the table %s has no rows below its header", s.file)
	}
	links := im.links(s)
	best := s.bestLink(links)
	if !s.namesFiles(best) {
		if turned, l := im.turned(s, links); turned != nil {
			s, best = turned, l
		}
	}
	if best.score == 0 {
		return fmt.Errorf("no column of the table %s (%s) matches the photos; it needs a column of file names such as %s, or of subjects",
			s.file, listOf(s.Header, 6), im.Faces[0].File)
	}
	im.adoptKey(s, best)
	rowsOf := im.matchRows(s, best)
	for c, name := range s.Header {
		if c == best.key && best.target != nil && best.target.role == RoleSubject {
			im.addKey(s, c, best.target)
			continue
		}
		listed := make([]bool, len(im.Faces))
		for i, rows := range rowsOf {
			listed[i] = len(rows) > 0
		}
		im.addSource(&source{name: name, origin: s.file, role: s.roles[c], values: im.cellsByFace(s, c, rowsOf), listed: listed})
	}
	if s.Sheet != "" {
		im.Import.notef("%s has several sheets; the fullest, %q, was read. To use another, save it as a file of its own.", s.file, s.Sheet)
	}
	return nil
}

func (s *sheet) namesFiles(l link) bool {
	return l.score > 0 && l.target == nil && s.roles[l.key] == RoleFile
}

// links lists what a table's key could be matched with, the best founded first.
func (im *importer) links(s *sheet) []link {
	links := []link{{match: im.files.inFolder(path.Dir(s.file))}}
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

// inFolder matches the paths of a table that lies in a subfolder, which may start from there.
func (x *fileIndex) inFolder(folder string) matcher {
	if folder == "." {
		return x.match
	}
	return func(key string, row []string) ([]int, string) {
		if faces, _ := x.match(folder+"/"+key, row); len(faces) == 1 && strings.HasPrefix(x.files[faces[0]], folder+"/") {
			return faces, ""
		}
		return x.match(key, row)
	}
}

var idHeader = regexp.MustCompile(`(^|face|target|stimulus)(id|no|nr|number|code|name)$|^(face|target)$`)

// bestLink tries the columns that are headed like a key. Others count only if they come first or hold
// words, and most of their values match: a column of ages can fit numbered photos by chance.
func (s *sheet) bestLink(links []link) link {
	const sampleSize = 400
	var sample [][]string
	for r := 0; r < len(s.Rows); r += 1 + len(s.Rows)/sampleSize {
		sample = append(sample, s.Rows[r])
	}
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
		if role == RoleFile || isKeyLike(c) {
			try(c, links, sample, false)
		}
	}
	keyed := best.score > 0
	for c, role := range s.roles {
		if _, isNumber := parseNumber(sample[0][c]); role != RoleLabel || isNumber && (c > 0 || keyed) {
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

// adoptKey settles the roles that follow from how a table joined.
func (im *importer) adoptKey(s *sheet, l link) {
	switch {
	case l.target == nil:
		if s.roles[l.key] != RoleSubject {
			s.roles[l.key] = RoleFile
		}
		// With a row for each photo, the fields of the names would only repeat the table.
		for _, other := range im.sources {
			if other.origin == fromNames && other.role == RoleLabel && !other.chosen {
				other.role = RoleIgnore
			}
		}
	case l.target.role == RoleSubject:
		l.target.guessed = l.target.guessed && s.roles[l.key] != RoleSubject
	case !l.target.chosen && (s.roles[l.key] != RoleLabel || idHeader.MatchString(nameKey(s.Header[l.key]))):
		l.target.role, l.target.guessed = RoleSubject, s.roles[l.key] != RoleSubject
	}
}

// addKey lists a key that stands for the subject. It takes the photos' own
// spelling, and so also covers the people whom the table leaves out.
func (im *importer) addKey(s *sheet, c int, subject *source) {
	if !s.turned {
		im.addSource(&source{name: s.Header[c], origin: s.file, role: RoleSubject, values: subject.values, guessed: true})
	}
}

// matchRows returns the rows about each face, and reports what found no partner.
func (im *importer) matchRows(s *sheet, l link) [][]int {
	rowsOf := make([][]int, len(im.Faces))
	joined := JoinedTable{File: s.file, Key: s.Header[l.key], By: l.by(), Rows: len(s.Rows)}
	var lost []string
	for r, row := range s.Rows {
		key := row[l.key]
		faces, reason := l.match(key, row)
		for _, i := range faces {
			rowsOf[i] = append(rowsOf[i], r)
		}
		if len(faces) > 0 {
			joined.Matched++
			continue
		}
		if key == "" {
			key, reason = listOf(examples(row), 4), "its "+joined.Key+" is empty"
		}
		lost = append(lost, key)
		im.Import.UnmatchedRows = append(im.Import.UnmatchedRows, UnmatchedRow{s.file, key, cmp.Or(reason, "no photo has this "+joined.By)})
	}
	im.Import.Tables = append(im.Import.Tables, joined)
	if len(lost) > 0 {
		first := im.Import.UnmatchedRows[len(im.Import.UnmatchedRows)-len(lost)]
		im.Import.notef("%s of %s matched no photo: %s (%s).", counted(len(lost), "row"), s.file, listOf(lost, 3), first.Reason)
	}
	return rowsOf
}

// reportUnlisted names the photos that no table has a row for.
func (im *importer) reportUnlisted() {
	if len(im.Import.Tables) == 0 {
		return
	}
	for i, f := range im.Faces {
		if !slices.ContainsFunc(im.sources, func(s *source) bool { return s.listed != nil && s.listed[i] }) {
			im.Import.UnmatchedFiles = append(im.Import.UnmatchedFiles, f.File)
		}
	}
	if files := im.Import.UnmatchedFiles; len(files) > 0 {
		im.Import.notef("No table has a row for %s (%s), so their labels from the table are unknown.", counted(len(files), "photo"), listOf(files, 3))
	}
}
