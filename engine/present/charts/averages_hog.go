package charts

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/average"
)

const hogAbout = "The grey average face, beside a count of how much of it has edges at each angle (a histogram of " +
	"oriented gradients, or HOG). 0° means upright edges and 90° level ones; the dots mark the angles that stand out."

// selected returns the orientations chosen for a group, if their search has finished.
func (a averages) selected(group string) angles.Set {
	if a.search != nil {
		for _, g := range a.search.Groups {
			if g.Name == group && a.search.Settings.By == a.Settings.By && finished(g.Main()) {
				return a.search.Selected(g)
			}
		}
	}
	return 0
}

func (a averages) hogPanel(g average.Group, title string, polar bool) panel {
	h := g.Histogram
	curve := figure.Series{Name: "HOG and its peaks", Dots: h.Peaks()}
	for bin, votes := range h {
		curve.X, curve.Y = append(curve.X, h.Degrees(bin)), append(curve.Y, votes)
	}
	chart := &figure.Chart{
		X:     figure.Axis{Max: 180, Step: 45},
		Y:     figure.Axis{Label: "Share of votes", Percent: true},
		Polar: polar,
	}
	if !polar { // 180° is 0° again
		curve.X, curve.Y = append(curve.X, 180), append(curve.Y, h[0])
		chart.X.Label = "Gradient direction (degrees)"
	}
	chart.Series = []figure.Series{curve}
	set := a.selected(g.Name)
	for _, o := range set.List() {
		degrees := angles.Degrees(o)
		chart.Marks = append(chart.Marks, figure.Mark{At: degrees, Name: "Selected orientation", Colour: vermilion})
		across := o + angles.Orientations/2
		if across < angles.Orientations && set.Has(across) {
			pair := figure.Arrow{From: degrees, To: angles.Degrees(across), Name: "Orthogonal pair"}
			chart.Arrows = append(chart.Arrows, pair)
		}
	}
	return panel{figure.Panel{Title: title, Chart: chart}, func(hit figure.Hit) (Pick, bool) {
		if !(hit.X >= 0 && hit.X <= 180) {
			return Pick{}, false
		}
		bin := int(math.Round(hit.X/180*float64(len(h)))) % len(h)
		peak := words.If(slices.Contains(curve.Dots, bin), ", a peak")
		text := fmt.Sprintf("%s: %s of the votes are at %s%s",
			a.name(g), words.Percent(h[bin]), words.Degrees(h.Degrees(bin)), peak)
		return Pick{Text: text, Group: g.Name, Degrees: h.Degrees(bin), HasAngle: true}, true
	}}
}

func (a averages) hogCaption(opening string, groups []average.Group) string {
	marked := ""
	if slices.ContainsFunc(groups, func(g average.Group) bool { return a.selected(g.Name) != 0 }) {
		marked = fmt.Sprintf("Dashed lines are the %s selected for classifying %s; "+
			"double arrows join orthogonal pairs.",
			words.Count(a.search.Settings.Size, "orientation"), a.search.Label)
	}
	shown := fmt.Sprintf("%s (HOG; %s). Dots mark the peaks.", opening, words.Histogram(a.Settings.HOG))
	const directions = "Directions turn clockwise from the right, so vertical edges vote for 0° and " +
		"horizontal edges for 90°."
	return words.Paragraph(shown, marked, directions, a.origin(groups))
}

// hogsOnPage keeps the faces large, unless that would take too many pages.
func hogsOnPage(groups int) int {
	const few = 3
	if groups <= few*few {
		return few
	}
	return 2 * few
}

func (a averages) besideHOG(groups []average.Group) View {
	var panels []panel
	for _, g := range groups {
		faces := figure.Pictures{Tiles: []figure.Tile{portrait(g.Mean)}}
		if g.Sharp.Picture != nil {
			faces.Tiles = append([]figure.Tile{{Photo: g.Sharp.Picture}}, faces.Tiles...)
		}
		faces.Columns = len(faces.Tiles)
		panels = append(panels, facePictures("", faces), a.hogPanel(g, a.counted(g), false))
	}
	widths := []float64{1, 1.6}
	shown := "The average face (left) and its histogram of oriented gradients"
	if a.HasSharp() {
		widths = []float64{1.2, 1}
		shown = "The average of the photos in colour (left), the grey average of the aligned faces (middle), " +
			"and the grey one's histogram of oriented gradients"
	}
	return compose(figure.Figure{
		Title: "The average face and its edge directions" + a.byColumn(), Columns: 2, Widths: widths,
		Caption: a.hogCaption(shown, groups),
	}, panels...)
}

func (a averages) polar(groups []average.Group) View {
	var panels []panel
	for _, g := range groups {
		panels = append(panels, a.hogPanel(g, a.counted(g), true))
	}
	const shown = "Polar view, repeated through 180°, of the average face's histogram of oriented gradients"
	return compose(figure.Figure{
		Title:   "Edge directions of the average face" + a.byColumn(),
		Caption: a.hogCaption(shown, groups),
	}, panels...)
}
