package trials

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/reading"
)

// key is equal for the spellings of a header, including those that R and SPSS force on it.
func key(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, header)
}

const (
	idEnding   = `(id|no|nr|num|number|code|name|initials)?`
	raterWords = `rater|judge|observer|coder|annotator|respondent|perceiver|evaluator`
	traitWords = `attract|trust|domina|compet|warm|likab|likeab|mascul|femin|threat|health|aggress|intellig|friendl|` +
		`approach|valence|arousal|intens|genuin|distinct|typical|familiar|memorab`
)

// These match the key of a header.
var (
	raterHeader = regexp.MustCompile(`^((` + raterWords + `|worker)s?` + idEnding +
		`|participant(private|public)id|prolific(p?id)?|responseid)$`)
	personHeader = regexp.MustCompile(
		`^((participant|subject|subj|sub|ppt?|vp|proband|user)` + idEnding + `|[ps]?id|runid)$`)
	answerHeader = regexp.MustCompile(
		`(responses?|resp|keys|ratings?|answer|choice)\d*$|^(keypress|buttonpressed|value|score)$`)
	counterHeader = regexp.MustCompile(`^(trials?|block|event|row|screen|repeat|run)(n|index|order|` + idEnding + `)$` +
		`|^(order|time|phase|expname|trialtype)$|timestamp|^(start|end|recorded|local|utc)?date(time)?$`)
	machineHeader = regexp.MustCompile(`this(repn|trialn|n|index|rowt)$|(started|stopped|duration|history|corr|time)$` +
		`|^(rt|(in)?correct.*|timeelapsed|internalnodeid|sliderstart|attempt|[xy]coordinate)$` +
		`|^(reaction|response|spreadsheetrow|zone|screen|utc|local|participant|randomi[sz]e)`)
	timerHeader = regexp.MustCompile(`(firstclick|lastclick|pagesubmit|clickcount)$|^(rt|time)$`)

	// Programs that log trials are known by a column that only they write.
	programHeader = regexp.MustCompile(
		`this(repn|trialn)$|^(psychopyversion|expname|internalnodeid|timeelapsed|participantprivateid|zonetype` +
			`|versionpersist|trialcode)$`)
	trialHeader     = regexp.MustCompile(`^trials?(n|index|order|` + idEnding + `)$`)
	responseHeader  = regexp.MustCompile(`(response|resp|keys?|keypress|answer|choice)$`)
	reactionHeader  = regexp.MustCompile(`^(rt|reactiontime|responsetime)(ms)?$`)
	procedureHeader = regexp.MustCompile(
		`^((corr|correct)(ans|answer|resp|response|key)?|latency|iti|isi|soa|jitter|trigger)$`)

	amountWord = regexp.MustCompile(`(?i)rating|slider|likert|scale|(^|[^a-z])(age|score)([^a-z]|$)`)
	traitWord  = regexp.MustCompile(`(?i)(` + traitWords + `)[a-z]*`)
)

// MayNameRater reports whether a header is one that people give to who rated, even if also to who is shown.
func MayNameRater(header string) bool {
	return raterHeader.MatchString(key(header)) || personHeader.MatchString(key(header))
}

// IsAnswerHeader reports whether a header says that its column holds answers.
func IsAnswerHeader(header string) bool {
	name := key(header)
	isKey := strings.HasPrefix(name, "corr") || strings.HasSuffix(header, ".CRESP") // what the answer should be
	return answerHeader.MatchString(name) && !isKey && !NamesTime(header)
}

// IsResponseHeader reports whether a header is that of one person's answer, and never of a mean.
func IsResponseHeader(header string) bool {
	return responseHeader.MatchString(key(header)) && IsAnswerHeader(header)
}

// NamesAmount reports whether a header says that its numbers are more or less of something.
func NamesAmount(header string) bool {
	return amountWord.MatchString(header) || Trait(header) != "" || cell.ActionUnit.MatchString(header)
}

// IsQuestionHeader reports whether a header says that its column names what was asked.
func IsQuestionHeader(header string) bool { return questionHeader.MatchString(key(header)) }

// Trait returns the beginning of the first common trait that a text names, such as "trust", or nothing.
func Trait(text string) string {
	found := traitWord.FindStringSubmatch(text)
	if found == nil {
		return ""
	}
	return strings.ToLower(found[1])
}

var timeWords = cell.SetOf("rt rts trigger count started stopped latency order onset offset duration ms time acc " +
	"cresp rttime iti isi")

// IsMachineHeader reports whether a header is one that programs give to times, counters and marks.
func IsMachineHeader(header string) bool {
	return counterHeader.MatchString(key(header)) || machineHeader.MatchString(key(header)) || NamesTime(header)
}

// hump is where a word begins in RatingTime or trustRT.
var hump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// NamesTime reports whether one of a header's words is that of a time or a counter.
func NamesTime(header string) bool {
	isTime := func(word string) bool { return timeWords[word] }
	spaced := strings.ToLower(hump.ReplaceAllString(header, "$1 $2"))
	return slices.ContainsFunc(strings.FieldsFunc(spaced, reading.IsSeparator), isTime)
}

// columns lists the columns whose header's key matches a pattern.
func columns(header []string, pattern *regexp.Regexp) []int {
	var found []int
	for c, name := range header {
		if pattern.MatchString(key(name)) {
			found = append(found, c)
		}
	}
	return found
}

// column finds a header by its key, or returns -1.
func column(header []string, wanted string) int {
	return slices.IndexFunc(header, func(name string) bool { return key(name) == wanted })
}

// HasTrialColumns reports whether a header has two of a trial's number, a response and a reaction time, or is a
// program's. A sheet of photos has at most mean ratings and times.
func HasTrialColumns(header []string) bool {
	found := 0
	for _, pattern := range []*regexp.Regexp{trialHeader, responseHeader, reactionHeader} {
		found += min(1, len(columns(header, pattern)))
	}
	return found >= 2 || columns(header, programHeader) != nil
}

// IsProcedureHeader reports whether a header is about how a trial was run or went.
func IsProcedureHeader(header string) bool { return procedureHeader.MatchString(key(header)) }

// IsFromProgram reports whether a header is that of a program's log of trials.
func IsFromProgram(header []string) bool {
	if columns(header, programHeader) != nil {
		return true
	}
	return columns(header, reactionHeader) != nil && columns(header, answerHeader) != nil
}
