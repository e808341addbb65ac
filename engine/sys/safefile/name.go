package safefile

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

const longestName = 60 // characters of up to 4 bytes, within the usual 255-byte limit

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// comparisons are spelled out, or age>=30 would read as age_=30.
var comparisons = strings.NewReplacer(">=", "-from-", "<=", "-to-", "!=", "-not-", ">", "-over-", "<", "-under-")

// Name turns any text into one file name with no path in it.
func Name(text string) string {
	letters := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || strings.ContainsRune("-_=+.", r) {
			return r
		}
		return '_'
	}, comparisons.Replace(text)))
	name := strings.TrimLeft(string(letters[:min(len(letters), longestName)]), ".-")
	name = strings.TrimRight(strings.ReplaceAll(name, "..", "_"), ".")
	if name == "" || windowsDevice.MatchString(name) {
		return "_" + name
	}
	return name
}

// Names hands out safe names that differ from one another even where case is ignored.
type Names map[string]bool

// Next returns Name(text), numbered if that name has been handed out before.
func (taken Names) Next(text string) string {
	name := Name(text)
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d", Name(text), n)
	}
	taken[strings.ToLower(name)] = true
	return name
}
