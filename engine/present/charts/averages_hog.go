package charts

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/average"
	"gaborscope/engine/study/orient"
)

const hogAbout = "The average face, beside a count of how much of it has edges at each angle (a histogram of oriented gradients, or HOG). " +
	"0° means upright edges and 90° level ones; the dots mark the angles that stand out."

// selected returns the orientations chosen for a group, if their search has finished.
func (a averages) selected(group string) orient.Set {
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
	chart := &figure.Chart{X: figure.Axis{Max: 180, Step: 45}, Y: figure.Axis{Label: "Share of votes", Percent: true}, Polar: polar}
	if !polar { // 180° is 0° again
		curve.X, curve.Y, chart.X.Label = append(curve.X, 180), append(curve.Y, h[0]), "Gradient direction (degrees)"
	}
	chart.Series = []figure.Series{curve}
	set := a.selected(g.Name)
	for _, o := range set.List() {
		chart.Marks = append(chart.Marks, figure.Mark{At: orient.Degrees(o), Name: "Selected orientation", Colour: vermilion})
		if across := o + orient.Orientations/2; across < orient.Orientations && set.Has(across) {
			chart.Arrows = append(chart.Arrows, figure.Arrow{From: orient.Degrees(o), To: orient.Degrees(across), Name: "Orthogonal pair"})
		}
	}
	return panel{figure.Panel{Title: title, Chart: chart}, func(hit figure.Hit) (Pick, bool) {
		if !(hit.X >= 0 && hit.X <= 180) {
			return Pick{}, false
		}
		bin := int(math.Round(hit.X/180*float64(len(h)))) % len(h)
		text := fmt.Sprintf("%s: %s of the votes are at %s%s", a.name(g), words.Percent(h[bin]), words.Degrees(h.Degrees(bin)), words.If(slices.Contains(curve.Dots, bin), ", a peak"))
		return Pick{Text: text, Group: g.Name, Degrees: h.Degrees(bin), HasAngle: true}, true
	}}
}

func (a averages) hogCaption(opening string, groups []average.Group) string {
	marked := ""
	if slices.ContainsFunc(groups, func(g average.Group) bool { return a.selected(g.Name) != 0 }) {
		marked = fmt.Sprintf("Dashed lines are the %s selected for classifying %s; double arrows join orthogonal pairs.", words.Count(a.search.Settings.Size, "orientation"), a.search.Label)
	}
	return words.Paragraph(fmt.Sprintf("%s (HOG; %s). Dots mark the peaks.", opening, words.Histogram(a.Settings.HOG)), marked,
		"Directions turn clockwise from the right, so vertical edges vote for 0° and horizontal edges for 90°.", a.origin(groups))
}

func (a averages) besideHOG(groups []average.Group) View {
	var panels []panel
	for _, g := range groups {
		panels = append(panels, facePictures("", figure.Pictures{Tiles: []figure.Tile{portrait(g.Mean)}}), a.hogPanel(g, a.counted(g), false))
	}
	widths := []float64{1, 3}
	if len(groups) == 1 {
		widths[1] = 1.6
	}
	return compose(figure.Figure{
		Title: "The average face and its edge directions" + a.byColumn(), Columns: 2, Widths: widths,
		Caption: a.hogCaption("The average face (left) and its histogram of oriented gradients", groups),
	}, panels...)
}

func (a averages) polar(groups []average.Group) View {
	var panels []panel
	for _, g := range groups {
		panels = append(panels, a.hogPanel(g, a.counted(g), true))
	}
	return compose(figure.Figure{
		Title:   "Edge directions of the average face" + a.byColumn(),
		Caption: a.hogCaption("Polar view, repeated through 180°, of the average face's histogram of oriented gradients", groups),
	}, panels...)
}
