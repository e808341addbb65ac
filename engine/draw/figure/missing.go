package figure

import (
	"slices"
	"strings"
	"unicode"

	"gaborscope/engine/draw/typeface"
)

// Missing lists the characters in f that no font has, and that are drawn as boxes.
func Missing(f Figure) []rune {
	var missing []rune
	for _, text := range f.texts() {
		for _, letter := range typeface.Literal(text) {
			if letter.Missing && !slices.Contains(missing, letter.Character) {
				missing = append(missing, letter.Character)
			}
		}
	}
	return missing
}

// RightToLeft reports whether f has Hebrew or Arabic, whose letters are drawn in the wrong order.
func RightToLeft(f Figure) bool {
	return strings.ContainsFunc(strings.Join(f.texts(), ""), func(r rune) bool { return unicode.In(r, unicode.Hebrew, unicode.Arabic) })
}

func (f Figure) texts() []string {
	texts := []string{f.Title, f.Credit}
	for _, part := range f.Parts {
		texts = append(texts, part.Title)
	}
	for _, panel := range f.Panels {
		texts = append(append(texts, panel.Title), panel.texts()...)
	}
	return texts
}

func (p Panel) texts() []string {
	var texts []string
	switch {
	case p.Chart != nil:
		texts = slices.Concat([]string{p.Chart.X.Label, p.Chart.Y.Label}, p.Chart.X.Categories, p.Chart.Y.Categories)
		for _, series := range p.Chart.Series {
			texts = append(texts, series.Name, series.Note)
		}
		for _, mark := range p.Chart.Marks {
			texts = append(texts, mark.Name)
		}
		for _, arrow := range p.Chart.Arrows {
			texts = append(texts, arrow.Name)
		}
	case p.Pictures != nil:
		texts = slices.Concat([]string{p.Pictures.XLabel, p.Pictures.YLabel, p.Pictures.Bar}, p.Pictures.RowNames, p.Pictures.ColumnNames)
		for _, tile := range p.Pictures.Tiles {
			texts = append(texts, tile.Caption)
		}
	case p.Table != nil:
		texts = append(slices.Concat(p.Table.Rows...), p.Table.Header...)
	}
	return texts
}
