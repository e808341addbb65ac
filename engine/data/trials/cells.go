package trials

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// unwrapped takes an answer out of Python's list or the number pad's name for it. It is empty for no answer.
func unwrapped(cell string) string {
	if strings.HasPrefix(cell, "[") && strings.HasSuffix(cell, "]") {
		cell = strings.Trim(cell, `[]'" `)
	}
	switch cell {
	case "None", "null", "undefined", "NA", "NaN":
		return ""
	}
	return strings.TrimPrefix(cell, "num_")
}

var (
	markup         = regexp.MustCompile(`<[^>]*>`)
	leadingNumber  = regexp.MustCompile(`^\(?([-+−]?\d{1,3})(?:\s*[-–—=:.)(]\s*|\s+)\(?\pL\D*$`)
	trailingNumber = regexp.MustCompile(`^\pL\D*?(?:\s*[=:(]\s*|\s+[-–—]\s+|\s+)([-+−]?\d{1,3})\)?$`)
	anchorWords    = regexp.MustCompile(`(?i)^(not at all|very|extremely|strongly|neither|completely|definitely)\b`)
)

// WithoutAnchor returns the number in a point of a scale such as "7 - Very" or "Very (7)", and other text as it is.
func WithoutAnchor(text string) string {
	plain := strings.TrimSpace(markup.ReplaceAllString(text, " "))
	for _, form := range []*regexp.Regexp{leadingNumber, trailingNumber} {
		parts := form.FindStringSubmatch(plain)
		if parts != nil {
			return parts[1]
		}
	}
	return text
}

// IsAnchor reports whether words stand for a point of a scale, and not for the lack of an answer.
func IsAnchor(text string) bool { return anchorWords.MatchString(text) }

// spreadForms gives a column to each field of the forms, such as {"trust":3}, that jsPsych writes into one cell.
func (t *Table) spreadForms(c int) {
	for r := range t.Rows {
		var form map[string]json.RawMessage
		if !strings.HasPrefix(t.Rows[r][c], "{") || json.Unmarshal([]byte(t.Rows[r][c]), &form) != nil {
			continue
		}
		t.Rows[r][c] = ""
		for _, field := range slices.Sorted(maps.Keys(form)) {
			at := t.ensureColumn(field + " " + t.Header[c])
			t.Rows[r][at] = strings.Trim(string(form[field]), `"`)
		}
	}
}
