package charts

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/average"
	"gaborscope/engine/sys/lists"
)

const hogAbout = "The grey average face, with a count of how much of it has edges at each angle (a histogram of " +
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

// mostAbreast is the most groups whose HOGs can stand in a row.
const mostAbreast = 5

// hogsOnPage keeps the faces large, unless that would take too many pages.
func hogsOnPage(groups int) int {
	const few = 3
	if groups <= few*few {
		return few
	}
	return mostAbreast
}

// facesOf is a group's grey average, after its sharp one if it has that.
func facesOf(g average.Group, title string) panel {
	var tiles []figure.Tile
	if g.Sharp.Picture != nil {
		tiles = append(tiles, figure.Tile{Photo: g.Sharp.Picture})
	}
	tiles = append(tiles, figure.Tile{Photo: newMeanFace(g.Samples, g.Mean, g.Mean)})
	return facePictures(title, figure.Pictures{Tiles: tiles})
}

// besideHOG puts a few groups' faces above their HOGs, where they have more room than beside them.
func (a averages) besideHOG(groups []average.Group) View {
	shown := "The average face and its histogram of oriented gradients"
	if a.HasSharp() {
		shown = "The average in colour, the grey average of the aligned faces, " +
			"and the grey one's histogram of oriented gradients"
	}
	f := figure.Figure{
		Title:   "The average face and its edge directions" + a.byColumn(),
		Caption: words.Paragraph(a.hogCaption(shown, groups), a.shortfall()),
	}
	var panels []panel
	if len(groups) == 1 || len(groups) > mostAbreast {
		for _, g := range groups {
			panels = append(panels, facesOf(g, ""), a.hogPanel(g, a.counted(g), false))
		}
		f.Columns = 2
		f.Widths = []float64{1, 1.6}
		if a.HasSharp() {
			f.Widths = []float64{1.2, 1}
		}
		return compose(f, panels...)
	}
	faces := lists.Map(groups, func(g average.Group) panel { return facesOf(g, a.counted(g)) })
	curves := lists.Map(groups, func(g average.Group) panel { return a.hogPanel(g, "", false) })
	f.Columns = len(groups)
	return compose(f, append(faces, curves...)...)
}

func (a averages) polar(groups []average.Group) View {
	panels := lists.Map(groups, func(g average.Group) panel { return a.hogPanel(g, a.counted(g), true) })
	const shown = "Polar view, repeated through 180°, of the average face's histogram of oriented gradients"
	return compose(figure.Figure{
		Title:   "Edge directions of the average face" + a.byColumn(),
		Caption: a.hogCaption(shown, groups),
	}, panels...)
}
