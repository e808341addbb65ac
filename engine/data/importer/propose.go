package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// propose completes what has been said of a table, if anything, by the habits of people and of programs.
func (im *importer) propose(s *sheet, t reading.Table) (reading.Table, error) {
	switch {
	case t.Rows == "" && t.Photo == nil && s.isSpare:
		t.Rows = reading.Unused
		return t, nil
	case t.Rows == reading.Unused:
		return t, nil
	case len(s.Rows) == 0:
		return t, fmt.Errorf("the table %s has no rows below its header", s.file)
	case t.Rows != "" && len(t.Photo) > 0 && !t.LacksUses():
		return t, nil
	}
	if len(t.Photo) == 0 || t.Rows == reading.Raters {
		var err error
		t, err = im.proposePhoto(s, t)
		if err != nil || t.Rows == reading.Raters {
			return t, err
		}
	}
	view, err := s.view(t)
	if err != nil {
		return t, err
	}
	m, err := im.matchRows(s, view)
	if err != nil {
		return t, err
	}
	s.matched = m
	if !t.LacksUses() { // what the user has said of the columns stands
		t.Rows = cmp.Or(t.Rows, reading.Trials)
		return t, nil
	}
	if t.Rows != reading.Photos {
		log, isLog := trials.ProposeTrials(s.stacked, t, m.items, im.decidedUses(s))
		if isLog {
			return log, nil
		}
	}
	t.Rows = reading.Photos
	t.Answers = trials.ProposePanel(s.stacked, im.decidedUses(s))
	return t, nil
}

// proposePhoto finds what names the photos: one column, two together, or the headers.
func (im *importer) proposePhoto(s *sheet, t reading.Table) (reading.Table, error) {
	links := im.links(s)
	if len(t.Photo) > 0 {
		links = slices.DeleteFunc(links, func(l link) bool { return l.asKey("").With != t.Photo[0].With })
	}
	var best link
	if t.Rows != reading.Raters {
		best = s.bestLink(links)
	}
	if !s.namesFiles(best) && (t.Rows == "" || t.Rows == reading.Raters) {
		l, headings := im.bestHeadings(s.stacked, links)
		if s.hasRowPerRater(headings, best) {
			t.Photo = []reading.Key{l.asKey("")}
			if !t.LacksUses() && t.Rows == reading.Raters {
				return t, nil
			}
			return trials.ProposeRaters(s.stacked, t, headings), nil
		}
	}
	if t.Rows == reading.Raters || best.score == 0 && s.stacked.Texts != nil {
		return t, fmt.Errorf("the survey %s does not say which photo each question showed; "+
			"head each question's column with the photo's name, such as %s", s.file, im.Faces[0].File)
	}
	if !s.namesFiles(best) {
		if loose := im.looseLink(s, links[0]); loose.score > 0 &&
			(best.score == 0 || holdsNumbers(s.sample(), best.key)) {
			best = loose
		}
	}
	if best.score == 0 {
		pairs := im.keyPairs(s)
		if pairs == nil {
			return t, im.whyUnmatched(s, links[0])
		}
		t.Photo = pairs[0]
		return t, nil
	}
	if im.describesRaters(s, best) {
		return t, fmt.Errorf("the table %s is about the raters and not the faces", s.file)
	}
	key := best.asKey(s.Header[best.key])
	if best.target == nil && trials.IsFromProgram(s.Header) {
		key.Or = s.otherPhotoColumns(best)
	}
	t.Photo = []reading.Key{key}
	return t, nil
}

// whyUnmatched tells a table that names no photo from one that packs their names into records or lists.
func (im *importer) whyUnmatched(s *sheet, byFile link) error {
	m := newMatching(byFile)
	isPhoto := func(text string) bool { return isWords(text) && m.findNamed(strings.TrimSpace(text)) != trials.NoItem }
	packsPhotos := func(text string) bool {
		parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(`,;|"'[]{}`, r) })
		return len(parts) > 1 && slices.ContainsFunc(lists.First(parts, mostValues), isPhoto)
	}
	for _, row := range s.sample() {
		if c := slices.IndexFunc(row, packsPhotos); c >= 0 {
			return fmt.Errorf("the table %s names the photos only inside the lists or records of its column %s, "+
				"which are not read; it needs a row for each trial, with one photo and its answer in separate cells",
				s.file, s.Header[c])
		}
	}
	return fmt.Errorf("no column of the table %s (%s) matches the photos; it needs a column of file names "+
		"such as %s, or of subjects", s.file, cell.ListOf(s.Header, 6), im.Faces[0].File)
}

// otherPhotoColumns serves a log that has a column of photos for each of its parts.
func (s *sheet) otherPhotoColumns(l link) (names []string) {
	for c, role := range s.roles {
		if role != reading.RoleFile || c == l.key {
			continue
		}
		photos, _ := l.distinctMatches(c, s.Rows)
		if photos > 1 { // one alone is a mask or a fixation cross
			names = append(names, s.Header[c])
		}
	}
	return names
}

// looseLink tries the columns of file names, none of which is a photo's, for names that are nearly so.
func (im *importer) looseLink(s *sheet, byFile link) link {
	search := linkSearch{sheet: s, sampled: s.sample()}
	loosely := sync.OnceValue(func() matcher { return im.files.loosely(byFile.match) })
	for c, role := range s.roles {
		if role == reading.RoleFile && !holdsNumbers(search.sampled, c) {
			search.tryStrictly(c, []link{{match: loosely(), isLoose: true}})
		}
	}
	return search.best
}

// keyPairs lists the ways in which two columns, each like a part of the photos' names, could together name a photo.
func (im *importer) keyPairs(s *sheet) (pairs [][]reading.Key) {
	const mostKeys = 12
	keys := im.fittingKeys(s)
	keys = keys[:min(len(keys), mostKeys)]
	for i, first := range keys {
		for _, second := range keys[i+1:] {
			pair := []reading.Key{first, second}
			if first.Column != second.Column && first.With != second.With && im.singlesOut(s, pair) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// fittingKeys lists the columns that have nearly the same values as one of the photos' own columns.
func (im *importer) fittingKeys(s *sheet) (keys []reading.Key) {
	for _, target := range im.sources {
		if target.isFromTable() {
			continue
		}
		wanted := cell.Tally(lists.Map(slices.Collect(maps.Keys(cell.Tally(target.values))), cell.IDKey))
		for c, header := range s.Header {
			if !trials.IsAnswerHeader(header) && !trials.IsMachineHeader(header) &&
				nearlyAll(s.stacked.Coded(c), wanted) {
				keys = append(keys, reading.Key{Column: header, With: target.name})
			}
		}
	}
	return keys
}

// nearlyAll reports whether four in five of a column's values are among some keys, and the other way round.
func nearlyAll(column *trials.Column, keys map[string]int) bool {
	larger := max(column.Filled(), len(keys))
	if 5*min(column.Filled(), len(keys)) < 4*larger {
		return false
	}
	shared := 0
	for _, value := range column.Values[1:] {
		shared += min(1, keys[cell.IDKey(value)])
	}
	return shared > 1 && 5*shared >= 4*larger
}

// singlesOut reports whether some keys find most of the photos, and each by itself.
func (im *importer) singlesOut(s *sheet, keys []reading.Key) bool {
	view, err := s.view(reading.Table{Photo: keys})
	if err != nil {
		return false
	}
	m, err := im.matchRows(s, view)
	return err == nil && m.photos() == len(m.faces) && 2*len(m.faces) > len(im.Faces)
}

// decidedUses passes on to the reader of logs what the user has said of each column, or its header makes certain.
func (im *importer) decidedUses(s *sheet) []trials.Use {
	uses := make([]trials.Use, len(s.roles))
	for c, role := range s.roles {
		isGuessedPerson := !s.chosen[c] && trials.MayNameRater(s.Header[c])
		leftOut, isSaid := im.options.Labels[s.Header[c]].LeftOut[string(reading.Practice)]
		switch {
		case isSaid && !leftOut:
			uses[c] = trials.Answers
		case isGuessedPerson, role == reading.RoleLabel && !s.chosen[c]:
		case role == reading.RoleRater:
			uses[c] = trials.Rater
		case role == reading.RoleIgnore:
			uses[c] = trials.Bookkeeping
		case role == reading.RoleLabel:
			uses[c] = trials.Answers
		default:
			uses[c] = trials.AboutItem
		}
	}
	return uses
}

// bestHeadings returns the columns that are headed by a face, under the link that finds the most.
func (im *importer) bestHeadings(stacked *trials.Table, links []link) (best link, headings []trials.Heading) {
	for _, l := range links {
		if l.target != nil && l.target.role != reading.RoleSubject && !isIdentifying(l.target.values) {
			continue
		}
		found, _ := trials.Headings(stacked, im.itemsOf(newMatching(l)))
		distinct := map[int]bool{}
		for _, h := range found {
			distinct[h.Item] = true
		}
		l.score = len(distinct)
		if l.score > max(1, best.score) {
			best = l
			headings = found
		}
	}
	return best, headings
}

func (im *importer) itemsOf(m *matching) trials.Items {
	items := trials.Items{Count: len(im.Faces), Find: m.findNamed}
	if m.target != nil {
		items.Count = len(cell.Tally(m.target.values))
	}
	return items
}

// mayListRaters reports whether a table has a row for each of some people, and names no photos.
func (im *importer) mayListRaters(s *sheet) bool {
	c := slices.IndexFunc(s.Header, trials.MayNameRater)
	if c < 0 || slices.Contains(s.roles, reading.RoleFile) || 2*s.stacked.Coded(c).Filled() <= len(s.Rows) {
		return false
	}
	_, headings := im.bestHeadings(s.stacked, im.links(s))
	return headings == nil
}

// namesRaters reports whether a log has its raters under this header.
func (im *importer) namesRaters(header string) bool {
	return slices.ContainsFunc(im.raterColumns, func(name string) bool {
		return cell.NameKey(name) == cell.NameKey(header)
	})
}

// hasRowPerRater weighs the columns that are headed by a face against the best link of the rows.
func (s *sheet) hasRowPerRater(headings []trials.Heading, byRows link) bool {
	if headings == nil {
		return false
	}
	// Where the rows fit the photos too, a few headers that do are chance.
	areFew := 2*len(headings) <= len(s.Header)-1 && len(headings) < manyValues
	rowsFit := byRows.score > 0 && !trials.MayNameRater(s.Header[byRows.key])
	return !areFew || !rowsFit
}

// manyValues is more than a list of expressions has, whose names may head columns as well as folders.
const manyValues = 12

func isIdentifying(values []string) bool {
	counts := cell.Tally(values)
	for value := range counts {
		if !strings.ContainsAny(value, "0123456789") {
			return len(counts) >= manyValues
		}
	}
	return true
}

// describesRaters tells a table of the raters' ages and the like, whose numbers may fit numbered photos by chance.
func (im *importer) describesRaters(s *sheet, l link) bool {
	if !im.namesRaters(s.Header[l.key]) {
		return false
	}
	people := cell.Tally(s.Column(l.key))
	raters := 0
	for person := range people {
		if im.raters[cell.SubjectKey(person)] {
			raters++
		}
	}
	return 2*raters > len(people)
}
