package charts

import (
	"fmt"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/stimuli"
)

// StimuliTable has a header, and then a row for each quantity in which two classes of stimuli were compared.
func StimuliTable(c *stimuli.Comparison) [][]string {
	rows := [][]string{{"In grey levels", "Before", "", "After", ""}}
	for _, row := range c.Rows {
		rows = append(rows, []string{
			quantityName(row), meansOf(row.Before), verdictOn(row.Before), meansOf(row.After), verdictOn(row.After),
		})
	}
	return rows
}

// StimuliCompared names the classes in the order of the table's numbers.
func StimuliCompared(c *stimuli.Comparison) string {
	yes, no := words.Classes(c.Classes[0], c.Classes[1])
	return fmt.Sprintf("%s: %s (n = %d) against %s (n = %d)", c.Label, yes, c.Faces[0], no, c.Faces[1])
}

func quantityName(row stimuli.Row) string {
	switch row.Quantity {
	case stimuli.Luminance:
		return "Luminance"
	case stimuli.RMSContrast:
		return "Contrast"
	}
	return fmt.Sprintf("%g–%g cycles per face", row.From, 2*row.From)
}

func meansOf(g stimuli.Gap) string { return fmt.Sprintf("%.1f and %.1f", g.Means[0], g.Means[1]) }

func verdictOn(g stimuli.Gap) string {
	switch {
	case g.Equal():
		return "equal"
	case g.Differs():
		return "they differ"
	}
	return "may be chance"
}

// Stimuli shows a few faces before and after, over the comparison of two classes if there is one.
func Stimuli(p *stimuli.Preview, credit string) Item {
	const caption = "Faces before and after filtering and matching. Luminance is the mean grey level inside the mask " +
		"and contrast its standard deviation; an octave's contrast is that of its frequencies alone, over the whole " +
		"picture. Differences were tested with people as the units, and corrected for their number."
	return source{credit: credit}.item("stimuli", "Stimuli", "", func() View {
		var tiles []figure.Tile
		for _, s := range p.Stimuli {
			tiles = append(tiles, figure.Tile{Photo: s.Before, Caption: "Before"})
			tiles = append(tiles, figure.Tile{Photo: s.After, Caption: "After"})
		}
		panels := []panel{facePictures("", figure.Pictures{Tiles: tiles})}
		if p.Comparison != nil {
			rows := StimuliTable(p.Comparison)
			table := &figure.Table{Header: rows[0], Rows: rows[1:]}
			panels = append(panels, panel{Panel: figure.Panel{Title: StimuliCompared(p.Comparison), Table: table}})
		}
		return compose(figure.Figure{Caption: caption, Columns: 1}, panels...)
	}).ofIndividuals()
}
