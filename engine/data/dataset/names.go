package dataset

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/maruel/natural"
	"golang.org/x/text/unicode/norm"
)

// Compare is the natural order, in which "s2" comes before "s10".
func Compare(a, b string) int {
	switch {
	case natural.Less(a, b):
		return -1
	case natural.Less(b, a):
		return 1
	}
	return strings.Compare(a, b)
}

// fold removes differences of case, of spacing and in how accents are stored, which macOS does its own way.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(text))), " ")
}

var actionUnit = regexp.MustCompile(`(?i)^AU[ _-]?0*(\d+)(_[a-z]+)?$`)

// columnName spells action units one way, however the source pads them.
func columnName(header string) string {
	header = strings.Join(strings.Fields(header), " ")
	return actionUnit.ReplaceAllString(header, "AU${1}${2}")
}

// nameKey is equal for the spellings of one column's name.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _-.#", r) {
			return -1
		}
		return r
	}, fold(columnName(name)))
}

// idKey is equal for the spellings of one identifier: "S01", "s 1" and "S_001", or "001" and "1.0".
func idKey(id string) string {
	id = strings.TrimSuffix(fold(id), ".0")
	var key strings.Builder
	afterNumber := false
	for id != "" {
		rest := strings.TrimLeft(id, "0123456789")
		number := id[:len(id)-len(rest)]
		if number != "" {
			if afterNumber {
				key.WriteByte('_') // 1_11 is not 11_1
			}
			key.WriteString(strings.TrimLeft(number[:len(number)-1], "0") + number[len(number)-1:])
			id = rest
			afterNumber = true
			continue
		}
		if !strings.ContainsRune(" _-.#'", rune(id[0])) {
			key.WriteByte(id[0])
			afterNumber = false
		}
		id = id[1:]
	}
	return key.String()
}

// splitID cuts an idKey such as "s12" into "s" and "12". The number is empty for keys of any other form.
func splitID(key string) (prefix, number string) {
	number = strings.TrimLeftFunc(key, unicode.IsLetter)
	if strings.TrimLeft(number, "0123456789") != "" {
		return key, ""
	}
	return key[:len(key)-len(number)], number
}
