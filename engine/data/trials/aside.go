package trials

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/lists"
)

var (
	practiceWord = regexp.MustCompile(`(?i)practi[cs]e|(^|[^a-z])prac|warm.?up|übung|uebung`)
	// Such a word names a condition or a main part of a study as often as its practice.
	trainingWord = regexp.MustCompile(`(?i)^(training|examples?|demo)$`)
	checkWord    = regexp.MustCompile(`(?i)(^|[^a-z])catch|attention|attn`)
	eventWord    = regexp.MustCompile(`(?i)^(fixation|instructions?|feedback|iti|blank|break)([^a-z]|$)`)
	yesWord      = regexp.MustCompile(`(?i)^(1(\.0)?|true|y|yes|x)$`)
	splitHeader  = regexp.MustCompile(`^(split|set|partition)$`)
	loopCounter  = regexp.MustCompile(`this(repn|trialn|n)$`)
)

func reasonOfWord(text string) reading.Reason {
	switch {
	case !strings.ContainsFunc(text, unicode.IsLetter), strings.Count(text, " ") > 4: // a sentence may say anything
	case practiceWord.MatchString(text), trainingWord.MatchString(text):
		return reading.Practice
	case checkWord.MatchString(text):
		return reading.AttentionCheck
	case eventWord.MatchString(text):
		return reading.OtherEvent
	}
	return ""
}

// IsPracticeHeader tells a whole column of practice, such as practice_slider.response.
func IsPracticeHeader(header string) bool { return practiceWord.MatchString(header) }

// asides picks the rows that are no real trials.
func (t *trialTable) asides() []reading.Rule {
	rules := t.gorillaEvents()
	isAside := make([]bool, len(t.Rows))
	for c, header := range t.Header {
		isOpen := t.uses[c] != Answers && t.uses[c] != Rater && !slices.Contains(t.itemColumns, header)
		if !isOpen || splitHeader.MatchString(key(header)) { // a split's "training" is a detector's
			continue
		}
		marks := t.withoutTraining(c, t.marks(c))
		var picked []int
		for _, rule := range marks {
			picks := t.Coded(c).picks(rule)
			picked = append(picked, slices.DeleteFunc(slices.Clone(t.shown), func(r int) bool { return !picks(r) })...)
		}
		// A word on every row, such as the experiment's name, singles nothing out.
		if len(picked) == len(t.shown) || !slices.ContainsFunc(picked, func(r int) bool { return !isAside[r] }) {
			continue
		}
		for _, r := range picked {
			isAside[r] = true
		}
		t.uses[c] = Bookkeeping
		rules = append(rules, marks...)
	}
	return rules
}

// withoutTraining keeps the word training among the marks only if it is on a small part of each rater's rows.
func (t *trialTable) withoutTraining(c int, marks []reading.Rule) []reading.Rule {
	if marks == nil {
		return nil
	}
	column, rater := t.Coded(c), slices.Index(t.uses, Rater)
	isOfRaters := rater >= 0 && t.Coded(rater).Filled() > 1 && column.Variation(t.Coded(rater), t.shown) == 0
	isCondition := func(value string) bool {
		isTraining := trainingWord.MatchString(value) || trainingWord.MatchString(column.Name)
		hasValue := func(r int) bool { return column.At(r) == value }
		return isTraining && (isOfRaters || 4*lists.Count(t.shown, hasValue) > len(t.shown))
	}
	var kept []reading.Rule
	for _, rule := range marks {
		picksAll := rule.Values == nil
		rule.Values = slices.DeleteFunc(rule.Values, isCondition)
		if picksAll || len(rule.Values) > 0 {
			kept = append(kept, rule)
		}
	}
	return kept
}

// marks reads a column that names each row's phase, or that is headed by a phase and ticks its rows.
func (t *trialTable) marks(c int) []reading.Rule {
	header := t.Header[c]
	headed := reasonOfWord(header)
	switch {
	case headed == "" || headed == reading.OtherEvent:
		hasLetter := func(r int) bool { return strings.ContainsFunc(t.Rows[r][c], unicode.IsLetter) }
		if NamesTime(header) || !slices.ContainsFunc(t.shown, hasLetter) {
			return nil // times are costly to code, and mark nothing
		}
	case loopCounter.MatchString(key(header)):
		return []reading.Rule{{Column: header, Why: headed}}
	default:
		return t.Coded(c).rule(headed, yesWord.MatchString)
	}
	var rules []reading.Rule
	for _, value := range t.Coded(c).Among(t.shown) {
		why := reasonOfWord(value)
		if why == "" {
			continue
		}
		at := slices.IndexFunc(rules, func(rule reading.Rule) bool { return rule.Why == why })
		if at < 0 {
			at = len(rules)
			rules = append(rules, reading.Rule{Column: header, Why: why})
		}
		rules[at].Values = append(rules[at].Values, value)
	}
	return rules
}

// gorillaEvents picks all that Gorilla logs of a screen but the response itself.
func (t *trialTable) gorillaEvents() []reading.Rule {
	zones := column(t.Header, "zonetype")
	if column(t.Header, "eventindex") < 0 && zones < 0 {
		return nil
	}
	hasEndValues := zones >= 0 && slices.Contains(t.Coded(zones).Values, "response_slider_endValue")
	isOtherZone := func(zone string) bool {
		return !strings.HasPrefix(zone, "response") || zone == "response_slider" && hasEndValues
	}
	isOtherKind := func(kind string) bool { return !strings.EqualFold(kind, "response") }
	return slices.Concat(t.rule("zonetype", reading.OtherEvent, isOtherZone),
		t.rule("responsetype", reading.OtherEvent, isOtherKind))
}

// rule picks the rows that pass a test in the column whose header has this key. It is nil if there are none.
func (t *Table) rule(headerKey string, why reading.Reason, test func(string) bool) []reading.Rule {
	c := column(t.Header, headerKey)
	if c < 0 {
		return nil
	}
	return t.Coded(c).rule(why, test)
}

func (c *Column) rule(why reading.Reason, test func(string) bool) []reading.Rule {
	values := slices.DeleteFunc(slices.Clone(c.Values), func(value string) bool { return value == "" || !test(value) })
	if len(values) == 0 {
		return nil
	}
	return []reading.Rule{{Column: c.Name, Values: values, Why: why}}
}
