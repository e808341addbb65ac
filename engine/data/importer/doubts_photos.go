package importer

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/data/trials"
	"gaborscope/engine/sys/lists"
)

// The signs that rows have gone to the wrong photos.
const (
	signLoose    = "names fit loosely"
	signNumbers  = "joined by numbers"
	signLeftOver = "rows and photos left over"
	signPairs    = "several photos in a row"
)

// firstMatch quotes a key and the photo that it found.
func (in *interpretation) firstMatch() string {
	for _, a := range in.table.Answers {
		if item := in.matching.findNamed(a.Photo); item != trials.NoItem {
			return fmt.Sprintf("the column %s goes to the photo %s", a.Column, in.im.Faces[item].File)
		}
	}
	rows := trials.RowsWithItems(in.matching.items)
	if len(rows) == 0 {
		return "no row finds a photo"
	}
	row := rows[len(rows)/2]
	return fmt.Sprintf("%s goes to the photo %s", pathIn(in.matching.keys.At(row)),
		in.im.Faces[in.matching.items[row]].File)
}

func (in *interpretation) askOfJoin(sign, cause string, others ...reading.Reply) {
	in.ask(reading.Doubt{
		Sign:    sign,
		Text:    fmt.Sprintf("%s: %s. Are these the right photos?", cause, in.firstMatch()),
		Replies: others,
	}, "Yes, they are the right photos")
}

func (in *interpretation) doubtLoose() {
	if in.matching.isLoose {
		in.askOfJoin(signLoose, "The names in "+in.table.Photo[0].Column+" are only like those of the photos")
	}
}

// doubtNumbers asks about a join on bare numbers, which fit numbered photos whatever they count,
// unless the header says that they are the faces' and nothing else could be.
func (in *interpretation) doubtNumbers() {
	if in.table.Rows == reading.Raters {
		found, spare := trials.Headings(in.stacked, in.im.itemsOf(newMatching(in.matching.link)))
		used := cell.Tally(in.table.AnswerColumns())
		isUsed := func(h trials.Heading) bool { return used[in.Header[h.Column]] > 0 }
		isNumber := func(h trials.Heading) bool { return isUsed(h) && trials.WithoutDigits(h.Name) == "" }
		// Qualtrics starts a header with the turn of its loop, whichever photo that showed.
		isOfLoop := func(h trials.Heading) bool {
			return isNumber(h) && strings.HasPrefix(in.Header[h.Column], h.Name) && in.Header[h.Column] != h.Name
		}
		fitsFew := 2*in.matching.photos() < len(in.im.Faces) && slices.ContainsFunc(found, isNumber)
		if slices.ContainsFunc(spare, isUsed) || slices.ContainsFunc(found, isOfLoop) || fitsFew {
			in.askOfJoin(signNumbers, "Only a number in each header says which photo it is about")
		}
		return
	}
	if !in.joinsByNumbers() {
		return
	}
	columns := strings.Join(in.table.PhotoColumns(), " and ")
	if len(in.table.Photo) > 1 || !in.isHeadedAsFace() || in.hasUnfoundPhotoNames() || in.fitsOtherPart() {
		in.askOfJoin(signNumbers, "Only the numbers in "+columns+" say which photo a row is about", in.otherKeys()...)
	}
}

func (in *interpretation) joinsByNumbers() bool {
	m := in.matching
	if m.keys == nil {
		return false
	}
	return !slices.ContainsFunc(m.keys.Among(trials.RowsWithItems(m.items)), func(key string) bool {
		return strings.ContainsFunc(key, unicode.IsLetter)
	})
}

// isHeadedAsFace does not trust a plain id in a log, where it counts the trials as often as not.
func (in *interpretation) isHeadedAsFace() bool {
	c := in.matching.key
	if c < 0 {
		return false
	}
	name := cell.NameKey(in.Header[c])
	if in.table.Rows == reading.Trials && (name == "id" || name == "no" || name == "nr" || name == "number") {
		return false
	}
	return in.roles[c] == reading.RoleFile || in.isKeyLike(c)
}

func (in *interpretation) hasUnfoundPhotoNames() bool {
	sample := in.sample()
	return slices.ContainsFunc(lists.UpTo(len(in.Header)), func(c int) bool { return namesPhotos(sample, c) })
}

// fitsOtherPart reports whether the numbers are just as well another part of the photos' names.
func (in *interpretation) fitsOtherPart() bool {
	target := in.matching.target
	if target == nil || !target.guessed {
		return false
	}
	return slices.ContainsFunc(in.im.fittingKeys(in.sheet), func(key reading.Key) bool {
		other := in.im.sources[in.im.sourceIndex(key.With)]
		return key.Column == in.table.Photo[0].Column && !sameGroups(other.values, target.values)
	})
}

// otherKeys offers the pairs of columns that could name the photos.
func (in *interpretation) otherKeys() (replies []reading.Reply) {
	for _, keys := range in.im.keyPairs(in.sheet) {
		if !reflect.DeepEqual(keys, in.table.Photo) {
			text := fmt.Sprintf("%s is %s, and %s is %s", keys[0].Column, keys[0].With, keys[1].Column, keys[1].With)
			replies = append(replies, in.keysReply(text, keys))
		}
	}
	return replies
}

// keysReply has everything else proposed afresh.
func (in *interpretation) keysReply(text string, keys []reading.Key) reading.Reply {
	return in.reply(text, func(t *reading.Table) {
		*t = t.Afresh("", keys)
		t.Accepted = []string{signNumbers}
	})
}

// doubtPooledPhotos asks about a key that finds several photos, where other columns are like what tells those apart.
func (in *interpretation) doubtPooledPhotos() {
	m := in.matching
	if m.photos() == len(m.faces) || in.table.Rows != reading.Trials {
		return
	}
	rows, items := in.countedRows(), trials.ItemColumn(in.items)
	keys := in.table.Photo
	var named []string
	for _, key := range in.im.fittingKeys(in.sheet) {
		isTaken := func(old reading.Key) bool { return old.Column == key.Column || old.With == key.With }
		if !slices.ContainsFunc(keys, isTaken) && !slices.Contains(in.table.Rater, key.Column) &&
			in.view.Named(key.Column).Variation(items, rows) > 0.5 && in.differsWithinItems(key.With) {
			keys = reading.Plus(keys, key)
			named = append(named, key.Column)
		}
	}
	if named == nil {
		return
	}
	in.ask(reading.Doubt{
		Sign: "photos pooled",
		Text: fmt.Sprintf("%s finds several photos, which would all get one value. Their names differ just as %s "+
			"does. "+
			"Is each row about one photo?", in.table.Photo[0].Column, strings.Join(named, " and ")),
		Replies: []reading.Reply{in.keysReply("Yes: also go by "+strings.Join(named, " and "), keys)},
	}, "No: each row is about them all")
}

func (in *interpretation) differsWithinItems(column string) bool {
	values := in.im.sources[in.im.sourceIndex(column)].values
	for item, faces := range in.matching.faces {
		if slices.ContainsFunc(faces, func(face int) bool { return values[face] != values[item] }) {
			return true
		}
	}
	return false
}

// doubtLeftOver lets a table list more photos than the folder has, or fewer, but not both.
// Bare numbers must fit on either side, unless they are known to be the subjects', and must not be off by one.
func (in *interpretation) doubtLeftOver() {
	const fewest = 3
	m := in.matching
	rows, photos := len(in.lost), len(in.im.Faces)-m.photos()
	manyRows := rows >= fewest && 3*rows > len(m.faces)
	manyPhotos := photos >= fewest && 3*photos > m.photos()
	areSubjects := m.target != nil && m.target.role == reading.RoleSubject
	countsFromZero := rows > 0 && photos > 0 &&
		(in.lost[0].Key == "0" || newMatching(m.link).findNamed("0") != trials.NoItem)
	if manyRows && manyPhotos || ((manyRows || manyPhotos) && !areSubjects || countsFromZero) && in.joinsByNumbers() {
		in.askOfJoin(signLeftOver, fmt.Sprintf("Left without a partner are %s in the table and %s in the folder, while",
			cell.Counted(rows, "name"), cell.Counted(photos, "photo")))
	}
}

// originHeader matches a sheet's column of the photos that its own were made from, or are compared with.
var originHeader = regexp.MustCompile(`(?i)source|origin|neutral|reference|base|parent`)

// doubtSecondPhoto asks about rows that name two photos, whose answer may be about either or about neither alone.
func (in *interpretation) doubtSecondPhoto() {
	m := in.matching
	if m.keys == nil {
		return
	}
	key := in.table.Photo[0]
	names := []string{key.Column}
	for c, name := range in.Header {
		isOrigin := in.table.Rows == reading.Photos && originHeader.MatchString(name)
		if name != key.Column && !isOrigin && !slices.Contains(in.table.Rater, name) && in.namesOtherPhotos(c) {
			names = append(names, name)
		}
	}
	if len(names) == 1 {
		return
	}
	doubt := reading.Doubt{Sign: signPairs, Text: fmt.Sprintf("Its rows show two photos at once, or more (%s). "+
		"An answer that compares them is no label of any one. What are the answers about?", cell.ListOf(names, 4))}
	for _, name := range names[1:] {
		doubt.Replies = append(doubt.Replies, in.reply("The photo in "+name+" alone", func(t *reading.Table) {
			*t = t.Afresh("", []reading.Key{key})
			t.Accepted = reading.Plus(in.table.Accepted, signPairs)
			t.Photo[0].Column = name
			t.Photo[0].Or = slices.DeleteFunc(slices.Clone(key.Or), func(other string) bool {
				return slices.Contains(names, other)
			})
		}))
	}
	in.ask(doubt, "The photo in "+key.Column+" alone")
}

// namesOtherPhotos reports whether a column names another photo than the row's own, in a fair share of the rows.
// Bare numbers count only under a header like the key's, as face2 is beside face1.
func (in *interpretation) namesOtherPhotos(c int) bool {
	m := in.matching
	if holdsNumbers(in.sample(), c) && !shareAWord(in.Header[c], in.table.Photo[0].Column) {
		return false
	}
	rows := trials.RowsWithItems(m.items)
	other := newMatching(m.link)
	tried, differing := 0, 0
	for i := 0; i < len(rows); i += 1 + len(rows)/397 {
		item := other.findNamed(in.Rows[rows[i]][c])
		tried++
		isPartOfKey := in.table.Rows == reading.Photos && strings.Contains(m.keys.At(rows[i]), in.Rows[rows[i]][c])
		if item != trials.NoItem && item != m.items[rows[i]] && !isPartOfKey {
			differing++
		}
	}
	return len(other.faces) > 1 && 10*differing > tried // one photo alone is a mask or a fixation cross
}

// shareAWord reports whether two headers differ only in a number, or in left and right.
func shareAWord(a, b string) bool {
	sides := strings.NewReplacer("left", "", "right", "", "first", "", "second", "")
	stem := func(header string) string { return sides.Replace(strings.Trim(cell.NameKey(header), "0123456789")) }
	return stem(a) == stem(b)
}
