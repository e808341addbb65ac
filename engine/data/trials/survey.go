package trials

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/lists"
)

// UsualName is for a question that nothing names.
const UsualName = "rating"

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
	// IsDoubtful marks one of a series such as BDI_1, BDI_2 ... whose numbers may fit the items by chance.
	IsDoubtful bool
}

var (
	separator      = regexp.MustCompile(`[\s_.\-:?\[\]()]+`)
	questionNumber = regexp.MustCompile(`^(\d+_)?Q(ID)?\d+`)
	guardedNumber  = regexp.MustCompile(`^[X@](\d)`) // R and SPSS let no name start with a digit
	trailingDigits = regexp.MustCompile(`^(\pL+)(\d+)$`)
	aboutFaces     = regexp.MustCompile(`(?i)face|im(a?g)|photo|pic|stim|rating|` + traitWords)
	faceWord       = regexp.MustCompile(`(?i)^(face|img|image|photo|pic|picture|stim|stimulus|\d)$`)
)

// Headings lists the columns of a table with a row for each rater that are about an item. The item is
// named by the header, by its beginning or its end, or in the text of a survey's question.
// The spare ones are series of numbers that fit only some of the items.
func Headings(t *Table, items Items) (found, spare []Heading) {
	for c, header := range t.Header {
		h := Heading{Item: NoItem}
		if !questionNumber.MatchString(header) && !t.isNumberedTwin(header) { // such numbers are no photo's
			h = items.cut(guardedNumber.ReplaceAllString(header, "$1"))
		}
		if h.Item == NoItem && t.Texts != nil {
			h = items.inQuestion(t.Texts[c])
		}
		isTimer := h.question != "" &&
			(timerHeader.MatchString(key(h.question)) || timerHeader.MatchString(key(header)))
		if h.Item != NoItem && !isTimer {
			h.Column = c
			h.IsDoubtful = h.question != "" && WithoutDigits(h.Name) == "" && !aboutFaces.MatchString(h.question)
			found = append(found, h)
		}
	}
	return sortSeries(found, t.Header, items.Count)
}

// isNumberedTwin tells a header that was written twice, and got a number such as (2) on being read.
func (t *Table) isNumberedTwin(header string) bool {
	written, _, isNumbered := strings.Cut(header, " (")
	_, hasTwin := t.places[cell.NameKey(written)]
	return isNumbered && hasTwin
}

// sortSeries drops questions about too few items. A doubtful series must have all the items, or as many as a
// series that is in no doubt, and no other number.
func sortSeries(all []Heading, header []string, items int) (found, spare []Heading) {
	const fewestItems = 3
	matched, siblings := map[string]int{}, map[string]int{}
	for _, h := range all {
		matched[h.question]++
	}
	for _, name := range header {
		siblings[key(strings.TrimLeft(name, "0123456789"))]++
		siblings[key(strings.TrimRight(name, "0123456789"))]++
	}
	sure := 0
	for _, h := range all {
		if !h.IsDoubtful {
			sure = max(sure, matched[h.question])
		}
	}
	for _, h := range all {
		n := matched[h.question]
		switch {
		case n < fewestItems:
		case h.IsDoubtful && (n != items && n != sure || n < siblings[key(h.question)]):
			spare = append(spare, h)
		default:
			found = append(found, h)
		}
	}
	return found, spare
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
		if item != NoItem && (WithoutDigits(part) != "" || strings.HasPrefix(part, "0")) {
			return Heading{Item: item, Name: part, question: words(slices.Delete(parts, i, i+1)...)}
		}
	}
	h := items.cut(text)
	if WithoutDigits(h.Name) == "" {
		h.Item = NoItem
	}
	return h
}

var (
	summaryRow = regexp.MustCompile(
		`(?i)^(totals?|sum|mean|average|avg|median|sd|stdev|count|summe|gesamt|mittelwert|moyenne):?$`)
	previewCell = regexp.MustCompile(`(?i)^((survey )?(preview|test)|spam)$`)
)

// AsAnswers names the question and the item of each heading.
func (t *Table) AsAnswers(headings []Heading) []reading.Answer {
	names := questionNames(headings)
	return lists.Map(headings, func(h Heading) reading.Answer {
		return reading.Answer{Column: t.Header[h.Column], Label: names[h.question], Photo: h.Name}
	})
}

// ProposeRaters completes the reading of a table with a row for each rater and the given columns about items.
func ProposeRaters(t *Table, r reading.Table, headings []Heading) reading.Table {
	r.Rows = reading.Raters
	r.Answers = t.AsAnswers(headings)
	for _, c := range slices.Concat(columns(t.Header, raterHeader), columns(t.Header, personHeader)) {
		if r.Rater == nil && (t.Coded(c).Filled() > 1 || len(t.Rows) == 1) {
			r.Rater = []string{t.Header[c]}
		}
	}
	topic := FileTrait
	if len(t.Rows) > len(t.Files) { // a file of several raters may be a study of its own
		topic = FileWords
	}
	if t.Named(topic) != nil {
		r.Question = []string{topic}
	}
	if headings[0].Column > 0 && t.namesTraits() {
		if slices.Contains(r.Rater, t.Header[0]) {
			r.Rater = nil
		}
		r.Question = []string{t.Header[0]}
	}
	r.Without = slices.Concat(r.Without, t.totals(r.Rater), t.previews())
	return r
}

// namesTraits reports whether the first column says what each row measures, so that the rows have no common mean.
func (t *Table) namesTraits() bool {
	traits := 0
	for _, row := range t.Rows {
		if measureWord.MatchString(row[0]) {
			traits++
		}
	}
	return 2*traits > len(t.Rows) || IsQuestionHeader(t.Header[0])
}

// totals picks the rows that people add below their raters. In a row that names a rater, "mean" is a trait.
func (t *Table) totals(raterColumns []string) (rules []reading.Rule) {
	for r, row := range t.Rows {
		c := slices.IndexFunc(row, func(text string) bool { return text != "" })
		namesRater := func(name string) bool { return name != t.Header[c] && t.Named(name).At(r) != "" }
		if c >= 0 && summaryRow.MatchString(row[c]) && !slices.ContainsFunc(raterColumns, namesRater) {
			rules = append(rules, reading.Rule{Column: t.Header[c], Values: []string{row[c]}, Why: reading.Totals})
		}
	}
	return rules
}

func (t *Table) previews() []reading.Rule {
	return slices.Concat(t.rule("status", reading.Preview, previewCell.MatchString),
		t.rule("distributionchannel", reading.Preview, previewCell.MatchString))
}

var measureWord = regexp.MustCompile(`(?i)^(age|sex|gender|expression|emotion)$|` + traitWords)

// questionNames shortens each question to the trait that it asks about, if that tells it from the others.
func questionNames(headings []Heading) map[string]string {
	short, users := map[string]string{}, map[string]int{}
	for _, h := range headings {
		if short[h.question] != "" {
			continue
		}
		name := cmp.Or(h.question, UsualName)
		if strings.Contains(name, " ") {
			name = cmp.Or(traitWord.FindString(name), name)
		} else if faceWord.MatchString(name) {
			name = UsualName
		}
		short[h.question] = name
		users[name]++
	}
	for question, name := range short {
		if users[name] > 1 {
			short[question] = words(UsualName, question)
		}
	}
	return short
}
