package figure

import (
	"slices"
	"unicode"
)

// Missing lists the characters in f that no font has, and that are drawn as boxes.
func Missing(f Figure) []rune {
	missing, _ := Unreadable(f)
	return missing
}

// Unreadable also reports whether f has Hebrew or Arabic, whose letters are drawn in the wrong order.
func Unreadable(f Figure) (missing []rune, rightToLeft bool) {
	drawing, _ := Draw(f, Style{Width: 400, DPI: 100, TypeSize: 8}) // with room for every word
	for _, label := range drawing.Labels {
		for _, letter := range label.Text {
			rightToLeft = rightToLeft || unicode.In(letter.Character, unicode.Hebrew, unicode.Arabic)
			if letter.Missing && !slices.Contains(missing, letter.Character) {
				missing = append(missing, letter.Character)
			}
		}
	}
	return missing, rightToLeft
}
