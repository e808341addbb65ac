package charts

import (
	"math"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
)

const (
	mostRows = 6  // categories that are listed downwards; more of them stand side by side
	mostBars = 18 // more are clearer as points
)

func eerAxis() figure.Axis { return figure.Axis{Label: "Equal error rate", Percent: true} }

// byCategory returns a plot of values against named things.
func byCategory(names []string, values figure.Axis, downwards bool) *plot {
	p := &plot{Chart: figure.Chart{X: figure.Axis{Categories: names}, Y: values}}
	if downwards {
		p.X, p.Y = p.Y, p.X
	}
	return p
}

// eer returns a detector's EER, which until it has finished is that of the faces scored so far.
func (e runSet) eer(label string, at int) estimate {
	found := estimate{at: float64(at), value: math.NaN(), interval: noInterval}
	d := e.run.Find(label, e.Name)
	if d == nil {
		return found
	}
	threshold := d.Threshold
	text := words.Estimate(d.EER, d.Interval)
	if d.Finished {
		found.value, found.interval = d.EER, d.Interval
	} else {
		found.value, threshold = e.run.Ranking(d).Curve().EER()
		text = words.Percent(found.value) + " so far"
	}
	found.pick = say("%s, %s: EER %s", label, e.title, text)
	found.pick.Label = label
	found.pick.Features = e.Name
	found.pick.Threshold = threshold
	return found
}

// eerByLabel sets the feature sets side by side for each label.
func (d detection) eerByLabel(labels []string) *plot {
	p := byCategory(d.sought(labels), eerAxis(), len(labels) > mostPanels)
	shape := figure.Points
	if len(labels)*len(d.sets) <= mostBars {
		shape = figure.Bars
	}
	for _, e := range d.sets {
		var rates []estimate
		for i, label := range labels {
			rates = append(rates, e.eer(label, i))
		}
		p.addEstimates(figure.Series{Name: e.title, Colour: e.colour, Shape: shape}, rates...)
	}
	p.fromZero()
	return p
}

// bySet gives each set a bar of its own, with its value in its name.
func bySet(sets []runSet, values figure.Axis, measure func(e runSet, at int) estimate) *plot {
	p := byCategory(make([]string, len(sets)), values, true)
	for i, e := range sets {
		rate := measure(e, i)
		p.Y.Categories[i] = e.title + words.If(!math.IsNaN(rate.value), ": "+words.Percent(rate.value))
		p.addEstimates(figure.Series{Name: e.title, Colour: e.colour, Shape: figure.Bars}, rate)
	}
	p.fromZero()
	return p
}

func (d detection) errorRates() View {
	labels := d.labelNames()
	const shown = "Equal error rate (EER) of each feature set, from pooled held-out scores; " +
		"lower is better and chance is 50%."
	f := figure.Figure{
		Title:   "Equal error rates for " + d.subject(labels),
		Caption: words.Paragraph(shown, d.intervalsNote(), protocol(d.Result)),
	}
	if len(labels) > 1 {
		return compose(f, d.eerByLabel(labels).panel(""))
	}
	f.Legend = figure.Nowhere
	eer := func(e runSet, at int) estimate { return e.eer(labels[0], at) }
	return compose(f, bySet(d.sets, eerAxis(), eer).panel(""))
}
