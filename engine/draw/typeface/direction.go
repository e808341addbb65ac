package typeface

import (
	"regexp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

// RightToLeft reports whether the text as a whole reads from right to left, as its first word does.
func (t Text) RightToLeft() bool { return len(t) > 0 && t[0].flags&inRightToLeft != 0 }

func startsRightToLeft(t Text) bool {
	for _, letter := range t {
		switch properties, _ := bidi.LookupRune(letter.Character); properties.Class() {
		case bidi.L:
			return false
		case bidi.R, bidi.AL:
			return true
		}
	}
	return false
}

var leadingNumber = regexp.MustCompile(`^[#%°\p{Sc}]*\p{Nd}+([-+−.,:/٫٬]\p{Nd}+)*[#%°\p{Sc}]*`)

// setLevels finds the direction of each letter (Unicode's annex 9). The bidi package
// tells only directions, from which follow the levels of text with no explicit embedding.
func (t Text) setLevels() {
	var paragraph bidi.Paragraph
	if _, err := paragraph.SetString(t.Shown()); err != nil {
		return
	}
	order, err := paragraph.Order()
	if err != nil {
		return
	}
	fromRight := startsRightToLeft(t)
	for r := range order.NumRuns() {
		run := order.Run(r)
		first, last := run.Pos()
		nested := 0 // a number that follows right-to-left words goes with them
		if r > 0 {
			nested = utf8.RuneCountInString(leadingNumber.FindString(run.String()))
		}
		for i := first; i <= last; i++ {
			switch {
			case run.Direction() == bidi.RightToLeft:
				t[i].level = 1
			case fromRight || i-first < nested:
				t[i].level = 2
			}
			if fromRight {
				t[i].flags |= inRightToLeft
			}
		}
	}
}

// reorder puts runs from the order of reading into that from left to right (rule L2).
func reorder(runs []run) {
	for level := uint8(2); level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].level >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}
