package charts

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/numeric/hog"
	"gaborscope/engine/numeric/raster"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/regress"
	"gaborscope/engine/study/tuning"
)

func orientationAxis() figure.Axis {
	return figure.Axis{Label: "Stripes (0° and 180° vertical, 90° horizontal)", Max: 180, Step: 45}
}

func (t tuned) frequencyAxis() figure.Axis {
	return figure.Axis{
		Label: "Cycles per face",
		Scale: figure.Log,
		Min:   t.Cell(t.Settings.Scales-1, 0).CyclesPerFace / 1.15,
		Max:   t.Cell(0, 0).CyclesPerFace * 1.15,
	}
}

// meanOf is a finished profile's point, or else the mean so far of the cells that belong to it.
func (t tuned) meanOf(profile []eval.Contrast, point int, belongs func(tuning.Cell) bool) (e estimate, found bool) {
	if point < len(profile) {
		return estimate{value: profile[point].Value, interval: profile[point].Interval}, true
	}
	e.interval = noInterval
	count := 0.0
	for _, cell := range t.Cells {
		if belongs(cell) && !cell.Pending {
			count++
			e.value += (cell.Score - e.value) / count
		}
	}
	return e, count > 0
}

// orientationProfile repeats 0° at 180°.
func (t tuned) orientationProfile() (profile []estimate) {
	n := t.Settings.Orientations
	for turn := range n + 1 {
		angle := t.Cell(0, turn%n).Angle
		e, found := t.meanOf(t.ByOrientation, turn%n, func(c tuning.Cell) bool { return c.Angle == angle })
		if found {
			e.at = 180 * float64(turn) / float64(n)
			e.pick = say("Mean r of %s: %s", stripesAt(angle), words.Correlation(e.value))
			profile = append(profile, e)
		}
	}
	return profile
}

func (t tuned) frequencyProfile() (profile []estimate) {
	for scale := t.Settings.Scales - 1; scale >= 0; scale-- {
		first := t.Cell(scale, 0)
		e, found := t.meanOf(t.ByScale, scale, func(c tuning.Cell) bool { return c.Wavelength == first.Wavelength })
		if found {
			e.at = first.CyclesPerFace
			e.pick = say("Mean r at %s cycles per face (a wavelength of %s pixels): %s",
				twoFigures(e.at), twoFigures(first.Wavelength), words.Correlation(e.value))
			profile = append(profile, e)
		}
	}
	return profile
}

// spanning is an axis of scores that holds zero and all the estimates.
func spanning(label string, estimates ...estimate) figure.Axis {
	axis := figure.Axis{Label: label, Max: 0.1}
	for _, e := range estimates {
		for _, value := range []float64{e.value, e.interval.Low, e.interval.High} {
			if !math.IsNaN(value) {
				axis.Min = min(axis.Min, 1.06*value)
				axis.Max = max(axis.Max, 1.06*value)
			}
		}
	}
	return axis
}

const profileNote = "Bars are 95% intervals, from leaving out each person in turn."

func (t tuned) profiles() View {
	orientations := t.orientationProfile()
	frequencies := t.frequencyProfile()
	scores := spanning("Mean r", slices.Concat(orientations, frequencies)...)
	curve := figure.Series{Shape: figure.LineAndPoints, Colour: blue}
	byOrientation := plot{Chart: figure.Chart{X: orientationAxis(), Y: scores}}
	byOrientation.addEstimates(curve, orientations...)
	byFrequency := plot{Chart: figure.Chart{X: t.frequencyAxis(), Y: scores}}
	byFrequency.addEstimates(curve, frequencies...)
	return compose(figure.Figure{
		Title: "Tuning of " + t.question(),
		Caption: words.Paragraph("The scores of the bands, averaged over frequencies and over orientations.",
			profileNote, axesNote, t.protocol()),
	}, byOrientation.panel("By orientation"), byFrequency.panel("By frequency"))
}

func (t tuned) againstHOG() View {
	profile := t.orientationProfile()
	chart := plot{Chart: figure.Chart{X: orientationAxis(), Y: spanning("Mean r", profile...)}}
	h := hog.Sobel(t.averageFace()).Histogram(hog.Defaults())
	curve := figure.Series{Name: "Edges of the average face (HOG, scaled)", Colour: figure.Muted}
	scale := 0.94 * chart.Y.Max / slices.Max(h)
	for bin := range len(h) + 1 {
		curve.X = append(curve.X, h.Degrees(bin))
		curve.Y = append(curve.Y, scale*h[bin%len(h)])
	}
	chart.add(curve, func(bin int) Pick {
		return say("%s of the average face's edges are at %s",
			words.Percent(h[bin%len(h)]), words.Degrees(h.Degrees(bin)))
	})
	chart.addEstimates(figure.Series{Name: "Carries the label", Shape: figure.LineAndPoints, Colour: blue}, profile...)
	return compose(figure.Figure{
		Title: "Do the face's strongest edges carry " + t.question() + "?",
		Caption: words.Paragraph("The orientation profile, over the average face's histogram of oriented gradients "+
			"("+words.Histogram(hog.Defaults())+"), which is scaled to fit the chart.",
			profileNote, axesNote, t.protocol()),
	}, chart.panel(""))
}

func (t tuned) averageFace() raster.Plane {
	return raster.Plane{W: t.Cohort.W, H: t.Cohort.H, Pix: t.Average}
}

// difference gives the test of horizontal against vertical, once it is made.
func (t tuned) difference() string {
	d := t.HorizontalVertical
	return words.If(t.ByOrientation != nil, fmt.Sprintf("horizontal less vertical: %s, 95%% interval %s, %s",
		words.Correlation(d.Value), words.CorrelationRange(d.Interval), words.Chance(d.P)))
}

func (t tuned) comparison() string {
	verdict := "Horizontal stripes carried more of %s than vertical ones (mean r, %s)."
	d := t.HorizontalVertical
	bands, _ := t.Survivors()
	switch {
	case t.ByOrientation == nil:
		return ""
	case bands == 0:
		verdict = "No band carried %s beyond chance, so horizontal against vertical says little (mean r, %s)."
	case d.P > regress.Level:
		verdict = "For %s, the difference between horizontal and vertical stripes may be chance (mean r, %s)."
	case d.Value < 0:
		verdict = "Vertical stripes carried more of %s than horizontal ones (mean r, %s)."
	}
	return fmt.Sprintf(verdict, t.question(), t.difference())
}

func (t tuned) column(orientation int) (column []estimate) {
	for scale := t.Settings.Scales - 1; scale >= 0; scale-- {
		cell := t.Cell(scale, orientation)
		if !cell.Pending {
			pick := say("Band of %s: %s", bandName(cell), evidence(cell.Evidence))
			column = append(column, estimate{cell.CyclesPerFace, cell.Score, noInterval, pick})
		}
	}
	return column
}

func (t tuned) horizontalVertical() View {
	horizontal := t.column(t.Horizontal())
	vertical := t.column(tuning.Vertical)
	scores := spanning("r in new people", slices.Concat(horizontal, vertical, []estimate{{value: t.Threshold}})...)
	chart := plot{Chart: figure.Chart{X: t.frequencyAxis(), Y: scores}}
	curve := func(name string, colour int) figure.Series {
		return figure.Series{Name: name, Colour: colour, Shape: figure.LineAndPoints}
	}
	chart.addEstimates(curve("Horizontal stripes (90°)", vermilion), horizontal...)
	chart.addEstimates(curve("Vertical stripes (0°)", blue), vertical...)
	if !t.Partial {
		chance := figure.Mark{At: t.Threshold, Horizontal: true, Name: "Beats chance", Colour: figure.Muted}
		chart.Marks = append(chart.Marks, chance)
	}
	return compose(figure.Figure{
		Title: "Horizontal against vertical for " + t.question(),
		Caption: words.Paragraph("The score of each horizontal and vertical band.", t.comparison(),
			"The test is paired, on the same people. The dashed line marks "+t.correction()+".", t.protocol()),
	}, chart.panel(words.If(t.ByOrientation != nil, "Mean r, "+strings.Replace(t.difference(), ": ", ":\n", 1))))
}
