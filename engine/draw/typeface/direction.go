package typeface

import (
	"cmp"
	"regexp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

// RightToLeft reports whether the text as a whole reads from right to left, as its first word does.
func (t Text) RightToLeft() bool { return len(t) > 0 && t[0].flags&inRightToLeft != 0 }

// Letters that stand in for any of their direction.
const leftToRight, rightToLeft = 'a', 'א'

// directions returns the stand-in for each character that has a direction, and for the first of them.
// As far as brackets are concerned, a digit goes with the letter before it.
func directions(characters []rune) (each []rune, first rune) {
	each = make([]rune, len(characters))
	var last rune
	for i, character := range characters {
		properties, _ := bidi.LookupRune(character)
		switch properties.Class() {
		case bidi.L:
			each[i] = leftToRight
		case bidi.R, bidi.AL:
			each[i] = rightToLeft
		case bidi.EN, bidi.AN:
			each[i] = last
		}
		first, last = cmp.Or(first, each[i]), cmp.Or(each[i], last)
	}
	return each, cmp.Or(first, leftToRight)
}

// settleBrackets replaces each pair of brackets by letters of the one direction
// that both must have (rule N0). The bidi package fails to pair them.
func settleBrackets(characters, each []rune, main rune) {
	var open []int
	for end, character := range characters {
		properties, _ := bidi.LookupRune(character)
		if properties.IsOpeningBracket() {
			open = append(open, end)
		}
		if !properties.IsBracket() || properties.IsOpeningBracket() || len(open) == 0 {
			continue
		}
		start := open[len(open)-1]
		open = open[:len(open)-1]
		inside, before := cmp.Or(each[start:end]...), main
		for _, direction := range each[:start] {
			before = cmp.Or(direction, before)
		}
		if inside == 0 {
			continue
		}
		if slices.Contains(each[start:end], main) {
			before = main
		}
		characters[start], characters[end], each[end] = before, before, before
	}
}

var leadingNumber = regexp.MustCompile(`^[#%°\p{Sc}]*\p{Nd}+([-+−.,:/٫٬]\p{Nd}+)*[#%°\p{Sc}]*`)

// setLevels finds the direction of each letter (Unicode's annex 9). The bidi package
// tells only directions, from which follow the levels of text with no explicit embedding.
func (t Text) setLevels() {
	characters := []rune(t.Shown())
	each, main := directions(characters)
	settleBrackets(characters, each, main)
	var paragraph bidi.Paragraph
	if _, err := paragraph.SetString(string(characters)); err != nil {
		return
	}
	order, err := paragraph.Order()
	if err != nil {
		return
	}
	fromRight := main == rightToLeft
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
