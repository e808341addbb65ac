package trials

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// usualName is for a question that nothing names.
const usualName = "rating"

// Items finds what a name stands for.
type Items struct {
	Find  func(name string) int // NoItem if nothing
	Count int
}

// Heading is what one column of a survey asks, and about whom.
type Heading struct {
	Column   int
	Item     int
	Name     string // the item's, as written
	question string
}

// IsSurvey reports whether the texts of questions stand below the header.
func (t *Table) IsSurvey() bool { return t.extraHeaders(0) > 0 }

// extraHeaders is the number of rows, of questions and of import ids, that Qualtrics puts below the header.
func (t *Table) extraHeaders(start int) int {
	n := 0
	for r := start; r < min(start+2, len(t.Rows)); r++ {
		isIDs := slices.ContainsFunc(t.Rows[r], func(cell string) bool { return strings.Contains(cell, "ImportId") })
		isQuestions := slices.ContainsFunc(t.Rows[r], func(cell string) bool { return surveyField.MatchString(cell) })
		if isIDs || isQuestions {
			n = r - start + 1
		}
	}
	return n
}

var (
	surveyField    = regexp.MustCompile(`^(Start ?Date|Response ?ID)$`)
	separator      = regexp.MustCompile(`[\s_.\-:?\[\]()]+`)
	questionNumber = regexp.MustCompile(`^(\d+_)?Q(ID)?\d+`)
	guardedNumber  = regexp.MustCompile(`^[X@](\d)`) // R and SPSS let no name start with a digit
	trailingDigits = regexp.MustCompile(`^(\pL+)(\d+)$`)
	aboutFaces     = regexp.MustCompile(`(?i)face|im(a?g)|photo|pic|stim|rating|` + traitWords)
	faceWord       = regexp.MustCompile(`(?i)^(face|img|image|photo|pic|picture|stim|stimulus|\d)$`)
)

// Headings lists the columns of a table with a row for each rater that are about an item. The item is
// named by the header, by its beginning or its end, or in the text of a survey's question.
func Headings(t *Table, items Items) []Heading {
	hasTexts := t.IsSurvey()
	var found []Heading
	for c, header := range t.Header {
		h := Heading{Item: NoItem}
		if !questionNumber.MatchString(header) { // such numbers are the survey's own
			h = items.cut(guardedNumber.ReplaceAllString(header, "$1"))
		}
		if h.Item == NoItem && hasTexts {
			h = items.inQuestion(t.Rows[0][c])
		}
		isTimer := h.question != "" &&
			(timerHeader.MatchString(key(h.question)) || timerHeader.MatchString(key(header)))
		if h.Item != NoItem && !isTimer {
			h.Column = c
			found = append(found, h)
		}
	}
	return keepSeries(found, t.Header, items.Count)
}

// cut finds the longest beginning or end of a text that names an item. The rest is the question.
func (items Items) cut(text string) Heading {
	item := items.Find(text)
	if item != NoItem {
		return Heading{Item: item, Name: text}
	}
	text = trailingDigits.ReplaceAllString(strings.TrimRight(text, "])?. "), "$1 $2")
	best := Heading{Item: NoItem}
	for _, gap := range separator.FindAllStringIndex(text, -1) {
		before, after := text[:gap[0]], text[gap[1]:]
		for _, h := range []Heading{{Name: before, question: after}, {Name: after, question: before}} {
			if len(h.Name) <= len(best.Name) {
				continue
			}
			h.Item = items.Find(h.Name)
			if h.Item != NoItem {
				best = h
			}
		}
	}
	return best
}

// inQuestion reads a text such as "ann.jpg - How attractive is this face?", but takes no bare number for an item.
func (items Items) inQuestion(text string) Heading {
	parts := strings.Split(text, " - ")
	for i, part := range parts {
		item := items.Find(part)
		if item != NoItem && (withoutDigits(part) != "" || strings.HasPrefix(part, "0")) {
			return Heading{Item: item, Name: part, question: words(slices.Delete(parts, i, i+1)...)}
		}
	}
	h := items.cut(text)
	if withoutDigits(h.Name) == "" {
		h.Item = NoItem
	}
	return h
}

// keepSeries drops questions about too few items, and the likes of BDI_1, BDI_2 ... whose numbers fit by chance.
func keepSeries(found []Heading, header []string, items int) []Heading {
	const fewestItems = 3
	matched, siblings := map[string]int{}, map[string]int{}
	for _, h := range found {
		matched[h.question]++
	}
	for _, name := range header {
		siblings[withoutDigits(name)]++
	}
	return slices.DeleteFunc(found, func(h Heading) bool {
		n := matched[h.question]
		byChance := h.question != "" && withoutDigits(h.Name) == "" && !aboutFaces.MatchString(h.question)
		return n < fewestItems || byChance && (n != items || n < siblings[withoutDigits(header[h.Column])])
	})
}

var (
	summaryRow = regexp.MustCompile(
		`(?i)^(totals?|sum|mean|average|avg|median|sd|stdev|count|summe|gesamt|mittelwert|moyenne):?$`)
	previewCell = regexp.MustCompile(`(?i)^((survey )?(preview|test)|spam)$`)
)

// FromRaters reads a table with a row for each rater and the given columns about items.
func FromRaters(t *Table, headings []Heading) *Log {
	log := &Log{}
	rows := t.raterRows()
	asides := t.previews()
	named := slices.Concat(columns(t.Header, raterHeader), columns(t.Header, personHeader))
	for i, r := range rows {
		name := strconv.Itoa(i + 1)
		if named != nil {
			name = cmp.Or(t.Rows[r][named[0]], name)
		}
		log.Raters = append(log.Raters, name)
	}
	topicOf := traitWord.FindString
	files, _ := numbered(t.files)
	if len(rows) > len(files) { // a file of several raters is a study of its own
		topicOf = func(file string) string { return withoutDigits(stem(file)) }
	}
	topics := t.topics(topicOf)
	if headings[0].Column > 0 && t.namesTraits(rows) {
		log.Raters = nil
		topics = t.Column(0)
	}
	names := questionNames(headings)
	sizes := map[string]int{}
	for _, h := range headings {
		sizes[h.question] += len(rows)
	}
	for _, h := range headings {
		var q *Question
		for i, r := range rows {
			if i == 0 || topics[r] != topics[rows[i-1]] {
				q = log.question(words(topics[r], names[h.question]))
			}
			if q.Answers == nil && topics[r] == "" {
				q.Answers = make([]Answer, 0, sizes[h.question])
			}
			q.add(t.Rows[r][h.Column], h.Item, i, asides[r])
		}
	}
	return log
}

var measureWord = regexp.MustCompile(`(?i)^(age|sex|gender|expression|emotion)$|` + traitWords)

// namesTraits reports whether the first column says what each row measures, so that the rows have no common mean.
func (t *Table) namesTraits(rows []int) bool {
	traits := 0
	for _, r := range rows {
		if measureWord.MatchString(t.Rows[r][0]) {
			traits++
		}
	}
	return 2*traits > len(rows) || questionHeader.MatchString(key(t.Header[0]))
}

// raterRows passes over further headers, and the totals that people add below their raters.
func (t *Table) raterRows() []int {
	var rows []int
	first := 0
	for r, row := range t.Rows {
		if r == 0 || t.files[r] != t.files[r-1] {
			first = r + t.extraHeaders(r)
		}
		if r >= first && !summaryRow.MatchString(cmp.Or(row...)) {
			rows = append(rows, r)
		}
	}
	return rows
}

func (t *Table) previews() []Aside {
	asides := make([]Aside, len(t.Rows))
	for _, c := range []int{column(t.Header, "status"), column(t.Header, "distributionchannel")} {
		for r, row := range t.Rows {
			if c >= 0 && previewCell.MatchString(row[c]) {
				asides[r] = Preview
			}
		}
	}
	return asides
}

// questionNames shortens each question to the trait that it asks about, if that tells it from the others.
func questionNames(headings []Heading) map[string]string {
	short, users := map[string]string{}, map[string]int{}
	for _, h := range headings {
		if short[h.question] != "" {
			continue
		}
		name := cmp.Or(h.question, usualName)
		if strings.Contains(name, " ") {
			name = cmp.Or(traitWord.FindString(name), name)
		} else if faceWord.MatchString(name) {
			name = usualName
		}
		short[h.question] = name
		users[name]++
	}
	for question, name := range short {
		if users[name] > 1 {
			short[question] = words(usualName, question)
		}
	}
	return short
}
