package charts

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/regress"
	"gaborscope/engine/study/tuning"
)

// tuned makes the figures of a tuning study.
type tuned struct {
	source
	*tuning.Result
}

// Tuning lists the figures of a tuning study, or of a snapshot of one.
func Tuning(r *tuning.Result) []Item {
	t := tuned{source{credit: r.Cohort.Credit, partial: r.Partial}, r}
	return []Item{
		t.item("tuning-map", "Map", "How well each band of stripes alone tells the label in new people: 1 is "+
			"perfectly and 0 not at all. A star marks a band that beats chance, allowing for the whole search. "+
			"Click a cell to see faces through it.", t.bands).asMain(t.bandFinding()),
		t.item("tuning-profiles", "Profiles", "The map's columns and rows, averaged, with 95% intervals. "+
			"Few cycles per face are broad shading, and many are fine detail.", t.profiles),
		t.item("tuning-horizontal-vertical", "Horizontal or vertical", "Horizontal stripes, like brows and lips, "+
			"against vertical ones, like the sides of the nose. The title gives the test of their difference, "+
			"averaged over the frequencies.", t.horizontalVertical),
		t.item("tuning-hog", "Against the HOG", "The orientations that carry the label, over those that the "+
			"average face has most of (its HOG). If the orientation paper's claim holds, the two curves "+
			"peak together.", t.againstHOG),
		t.item("tuning-places", "Where", "How well each part of the face alone tells the label in new people. "+
			"The second picture keeps only what beats chance, allowing for the whole search.",
			t.places).asMain(t.comparison()),
	}
}

// question names the label, for a title.
func (t tuned) question() string {
	name := t.Label.Name
	if !t.Label.IsNumber() {
		name = words.Question(name, t.Label.Positive, t.Label.Negative)
	}
	return name + words.Controlled(t.Settings.Controls)
}

func (t tuned) protocol() string {
	return fmt.Sprintf("A score is the correlation of the label with held-out ridge predictions, in %s; tested by %s.",
		words.Faces(t.Used(), t.Settings.Selection), t.Validation())
}

func (t tuned) correction() string {
	return fmt.Sprintf("p ≤ %g against the highest score over all %d bands and %d regions in each of %s of the "+
		"labels (r above %s)", regress.Level, len(t.Cells), len(t.Regions),
		words.Count(t.Settings.Permutations, "shuffle"), words.Correlation(t.Threshold))
}

const axesNote = "Orientations are named by the way their stripes run: 0° is vertical and 90° horizontal, turning " +
	"clockwise. Cycles per face are counted across the width of the crop."

func stripesAt(degrees float64) string {
	return fmt.Sprintf("%s stripes (%s)", words.Stripes(degrees), words.Degrees(degrees))
}

func twoFigures(number float64) string {
	if number < 9.95 {
		return fmt.Sprintf("%.1f", number)
	}
	return fmt.Sprintf("%.0f", number)
}

func bandName(c tuning.Cell) string {
	return fmt.Sprintf("%s at %s cycles per face", stripesAt(c.Angle), twoFigures(c.CyclesPerFace))
}

func evidence(e tuning.Evidence) string {
	return "r = " + words.Correlation(e.Score) + words.If(e.P > 0, ", corrected "+words.Chance(e.P))
}

func (t tuned) bandFinding() string {
	cells, _ := t.Survivors()
	switch {
	case t.Partial:
		return ""
	case cells == 0:
		return fmt.Sprintf("No band of stripes carried %s by more than chance.", t.question())
	}
	best := t.BestCell()
	return fmt.Sprintf("%d of %d bands carried %s; the best was %s (%s).",
		cells, len(t.Cells), t.question(), bandName(best), evidence(best.Evidence))
}

// topScore is the end of the colour scale. Its floor keeps a map of chance dark.
func (t tuned) topScore() float64 { return max(t.BestCell().Score, t.Threshold, 0.3) }

// bands is the map, with the finest frequency at the top.
func (t tuned) bands() View {
	table := figure.Table{Header: []string{"Cycles per face (pixels)"}}
	for _, cell := range t.Cells[:t.Settings.Orientations] {
		table.Header = append(table.Header, columnHead(cell.Angle))
	}
	for cells := range slices.Chunk(t.Cells, t.Settings.Orientations) {
		row := []string{fmt.Sprintf("%s (%s)", twoFigures(cells[0].CyclesPerFace), twoFigures(cells[0].Wavelength))}
		shades := []float64{math.NaN()}
		for _, cell := range cells {
			row = append(row, words.If(!cell.Pending, words.Correlation(cell.Score)+words.If(cell.Survives(), "*")))
			shades = append(shades, max(cell.Score, 0)/t.topScore())
		}
		table.Rows = append(table.Rows, row)
		table.Shade = append(table.Shade, shades)
	}
	key := "r in new people" + words.If(!t.Partial, " (* beats chance)") + "\nStripes: | vertical, — horizontal"
	return compose(figure.Figure{
		Title: "Which stripes carry " + t.question(),
		Caption: words.Paragraph("Each cell is one Gabor filter used by itself; rows give its frequency and, in "+
			"brackets, its wavelength.", "Stars mark "+t.correction()+".", axesNote, t.protocol()),
	}, panel{figure.Panel{Title: key, Table: &table}, t.pointAtBand})
}

// columnHead draws an orientation's stripe above its angle.
func columnHead(degrees float64) string {
	strokes := map[string]string{"vertical": "|", "horizontal": "—", "oblique /": "/", `oblique \`: `\`}
	return strokes[words.Stripes(degrees)] + "\n" + words.Degrees(degrees)
}

func (t tuned) pointAtBand(hit figure.Hit) (Pick, bool) {
	scale := hit.Row
	orientation := hit.Column - 1
	if scale < 0 || scale >= t.Settings.Scales || orientation < 0 || orientation >= t.Settings.Orientations {
		return Pick{}, false
	}
	cell := t.Cell(scale, orientation)
	pick := say("Band of %s: %s. Click to see faces through it.", bandName(cell), evidence(cell.Evidence))
	pick.Filter = new(t.Settings.Bank().Filter(scale, orientation))
	return pick, !cell.Pending
}
