package figure

import "slices"

// Missing lists the characters in f that no font has, and that are drawn as boxes.
func Missing(f Figure) (missing []rune) {
	drawing, _ := Draw(f, Style{Width: 400, DPI: 100, TypeSize: 8}) // with room for every word
	for _, label := range drawing.Labels {
		for _, letter := range label.Text {
			if letter.Missing && !slices.Contains(missing, letter.Character) {
				missing = append(missing, letter.Character)
			}
		}
	}
	return missing
}
