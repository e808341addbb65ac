package trials

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	practiceWord = regexp.MustCompile(
		`(?i)practi[cs]e|(^|[^a-z])prac|warm.?up|übung|uebung|^(training|examples?|demo)$`)
	checkWord   = regexp.MustCompile(`(?i)(^|[^a-z])catch|attention|attn`)
	eventWord   = regexp.MustCompile(`(?i)^(fixation|instructions?|feedback|iti|blank|break)([^a-z]|$)`)
	yesWord     = regexp.MustCompile(`(?i)^(1(\.0)?|true|y|yes|x)$`)
	splitHeader = regexp.MustCompile(`^(split|set|partition)$`)
	loopCounter = regexp.MustCompile(`this(repn|trialn|n)$`)
)

func asideOfWord(text string) Aside {
	switch {
	case practiceWord.MatchString(text):
		return Practice
	case checkWord.MatchString(text):
		return AttentionCheck
	case eventWord.MatchString(text):
		return Event
	}
	return Counts
}

// asides tells, for each row, why it is no real trial.
func (t *trialTable) asides() []Aside {
	asides := t.gorillaEvents()
	for c := range t.Header {
		if t.uses[c] == Answers || t.uses[c] == Rater || slices.Contains(t.itemColumns, c) {
			continue
		}
		if splitHeader.MatchString(key(t.Header[c])) { // its "training" is a detector's
			continue
		}
		marks := t.marks(c)
		// A word on every row, such as the experiment's name, singles nothing out.
		if !slices.ContainsFunc(t.shown, func(r int) bool { return marks[r] == Counts }) {
			continue
		}
		for _, r := range t.shown {
			if asides[r] == Counts && marks[r] != Counts {
				asides[r] = marks[r]
				t.uses[c] = Bookkeeping
			}
		}
	}
	return asides
}

// marks reads a column that names each row's phase, or that is headed by a phase and ticks its rows.
func (t *trialTable) marks(c int) []Aside {
	headed := asideOfWord(t.Header[c])
	isLoop := loopCounter.MatchString(key(t.Header[c]))
	cells, cellOf := numbered(t.Column(c))
	meanings := make([]Aside, len(cells))
	for i, cell := range cells {
		switch {
		case headed == Counts || headed == Event:
			if strings.IndexFunc(cell, unicode.IsLetter) >= 0 {
				meanings[i] = asideOfWord(cell)
			}
		case isLoop && cell != "", yesWord.MatchString(cell):
			meanings[i] = headed
		}
	}
	marks := make([]Aside, len(t.Rows))
	for r := range marks {
		marks[r] = meanings[cellOf[r]]
	}
	return marks
}

// gorillaEvents marks all that Gorilla logs of a screen but the response itself.
func (t *trialTable) gorillaEvents() []Aside {
	asides := make([]Aside, len(t.Rows))
	mark := func(header string, isEvent func(cell string) bool) {
		c := column(t.Header, header)
		for r, row := range t.Rows {
			if c >= 0 && row[c] != "" && isEvent(row[c]) {
				asides[r] = Event
			}
		}
	}
	if column(t.Header, "eventindex") < 0 && column(t.Header, "zonetype") < 0 {
		return asides
	}
	hasEndValues := slices.ContainsFunc(t.Rows, func(row []string) bool {
		return slices.Contains(row, "response_slider_endValue")
	})
	mark("zonetype", func(zone string) bool {
		return !strings.HasPrefix(zone, "response") || zone == "response_slider" && hasEndValues
	})
	mark("responsetype", func(kind string) bool { return !strings.EqualFold(kind, "response") })
	return asides
}

// practiceIn sets aside a whole column, such as practice_slider.response.
func practiceIn(header string) Aside {
	if practiceWord.MatchString(header) {
		return Practice
	}
	return Counts
}
