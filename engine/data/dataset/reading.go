package dataset

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gaborscope/engine/data/trials"
)

// Reading tells how a label was made from a table's cells.
type Reading struct {
	Label     string
	Source    string
	Summary   Summary
	Raters    int // 0 where the table does not tell them apart
	Answers   int // that count
	Omissions []Omission
}

// Summary is how the answers about one face become its value.
type Summary int

// The summaries. Every rater weighs the same in each.
const (
	AsWritten Summary = iota // there is one cell for each face
	Mean
	Commonest // a tie is unknown
	Unusable  // numbers mixed with words that stand for other points of the scale
)

// Reason is why cells may be no answers. Its text is stored in projects.
type Reason string

// The reasons.
const (
	Practice       Reason = "practice"
	AttentionCheck Reason = "attention check"
	Preview        Reason = "preview"
	OtherEvent     Reason = "other event"
	MissingCode    Reason = "missing code"
	NotANumber     Reason = "not a number"
)

var reasonOf = map[trials.Aside]Reason{
	trials.Practice: Practice, trials.AttentionCheck: AttentionCheck, trials.Preview: Preview, trials.Event: OtherEvent,
}

// Omission is cells that were passed over for one reason, or that the user may want to be.
type Omission struct {
	Reason  Reason
	Value   string // the missing code, or some of the words
	Cells   int
	LeftOut bool
}

// IsFixed reports whether the user has no say.
func (o Omission) IsFixed() bool { return o.Reason == NotANumber }

func (o Omission) key() string {
	if o.Reason == MissingCode {
		return o.Value
	}
	return string(o.Reason)
}

func (o Omission) String() string {
	switch o.Reason {
	case Practice:
		return counted(o.Cells, "practice trial")
	case Preview:
		return counted(o.Cells, "answer") + " from previews of the survey"
	case OtherEvent:
		return counted(o.Cells, "row") + " of fixation and other events"
	case MissingCode:
		return fmt.Sprintf("%s as a code for no answer (%s)", o.Value, counted(o.Cells, "cell"))
	case NotANumber:
		return fmt.Sprintf("%s without a number (%s)", counted(o.Cells, "answer"), o.Value)
	}
	return counted(o.Cells, string(o.Reason))
}

// Headline says what made the label.
func (r Reading) Headline() string {
	answers := counted(r.Answers, "answer")
	if r.Raters > 0 {
		answers += " from " + counted(r.Raters, "rater")
	}
	switch r.Summary {
	case Mean:
		return fmt.Sprintf("%s is each face's mean, of %s in %s.", r.Label, answers, r.Source)
	case Commonest:
		return fmt.Sprintf("%s is each face's commonest answer, of %s in %s; a tie is unknown.",
			r.Label, answers, r.Source)
	case Unusable:
		return fmt.Sprintf("%s is unknown, because %s has words in place of some numbers of its scale. "+
			"Export the answers as numbers.", r.Label, r.Source)
	}
	return fmt.Sprintf("%s is a column of %s.", r.Label, r.Source)
}

func (r Reading) String() string {
	var leftOut, kept []string
	for _, o := range r.Omissions {
		switch {
		case o.LeftOut:
			leftOut = append(leftOut, o.String())
		case o.Reason == MissingCode:
			kept = append(kept, o.Value)
		}
	}
	text := r.Headline()
	if leftOut != nil {
		text += " Left out: " + strings.Join(leftOut, "; ") + "."
	}
	if kept != nil {
		text += " Counted, though it could be a code for no answer: " + strings.Join(kept, ", ") + "."
	}
	return text
}

func (r *Report) addReading(reading *Reading) {
	if reading != nil {
		r.Readings = append(r.Readings, *reading)
		r.readingNotes = append(r.readingNotes, len(r.Notes))
		r.Notes = append(r.Notes, reading.String())
	}
}

// OtherNotes returns the notes that do not tell of a Reading.
func (r Report) OtherNotes() []string {
	var others []string
	for i, note := range r.Notes {
		if !slices.Contains(r.readingNotes, i) {
			others = append(others, note)
		}
	}
	return others
}

// omit records cells, and reports whether they are left out once the user has had their say.
func (r *Reading) omit(o Omission, choices LabelOptions) bool {
	leftOut, isChosen := choices.LeftOut[o.key()]
	if isChosen {
		o.LeftOut = leftOut
	}
	r.Omissions = append(r.Omissions, o)
	return o.LeftOut
}

// LabelOptions overrule a Reading.
type LabelOptions struct {
	LeftOut    map[string]bool `json:"left_out,omitempty"`   // by Reason, or by missing code
	Categories bool            `json:"categories,omitempty"` // the answers' numbers are names, which have no mean
}

// SetLeftOut says whether some of a label's cells are left out. Copies of the options stay as they were.
func (o *Options) SetLeftOut(label string, cells Omission, leftOut bool) {
	choices := o.Labels[label]
	choices.LeftOut = with(choices.LeftOut, []string{cells.key()}, leftOut)
	o.Labels = with(o.Labels, []string{label}, choices)
}

// SetCategories says whether a label's numbers name categories. Copies of the options stay as they were.
func (o *Options) SetCategories(label string, categories bool) {
	choices := o.Labels[label]
	choices.Categories = categories
	o.Labels = with(o.Labels, []string{label}, choices)
}

// cleanSpellings maps each cell to its number if it is a point of a scale, and to nothing if it is a missing code.
func (r *Reading) cleanSpellings(counts map[string]int, choices LabelOptions) map[string]string {
	spellings := make(map[string]string, len(counts))
	numberOf, numbers := map[string]float64{}, map[float64]int{}
	anchored := r.Summary != AsWritten || hasBareNumbers(counts)
	for cell, n := range counts {
		spellings[cell] = cell
		number, isNumber := scalePoint(cell)
		if !isNumber && anchored {
			spellings[cell] = trials.WithoutAnchor(cell)
			number, isNumber = scalePoint(spellings[cell])
		}
		if isNumber {
			numberOf[cell] = number
			numbers[number] += n
		}
	}
	codes := missingCodes(r.Label, numbers)
	for _, code := range slices.Sorted(maps.Keys(codes)) {
		cells := Omission{Reason: MissingCode, Value: formatNumber(code), Cells: numbers[code], LeftOut: codes[code]}
		codes[code] = r.omit(cells, choices)
	}
	for cell, number := range numberOf {
		if codes[number] {
			spellings[cell] = ""
		}
	}
	return spellings
}

// hasBareNumbers tells a scale with words at its ends from categories such as "1 happy" and "3 quarter".
func hasBareNumbers(counts map[string]int) bool {
	bare := 0
	for cell := range counts {
		_, isNumber := parseNumber(cell)
		if isNumber {
			bare++
		}
	}
	return bare >= 2 && 2*bare >= len(counts)-2
}

// scalePoint also reads yes and no, as 1 and 0.
func scalePoint(cell string) (float64, bool) {
	number, isNumber := parseNumber(cell)
	if isNumber {
		return number, !paddedCode.MatchString(cell)
	}
	answer, isAnswer := yesOrNo(cell)
	if answer == "1" {
		return 1, true
	}
	return 0, isAnswer
}
