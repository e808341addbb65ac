package charts

import (
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/features"
	"gaborscope/engine/study/predict"
	"gaborscope/engine/study/regress"
	"gaborscope/engine/sys/lists"
)

// prediction makes the figures of a run that predicts numbers.
type prediction struct {
	source
	*predict.Result
	sets    []features.Set
	colours []int // of the sets
}

const ceilingName = "Raters' ceiling"

// Predict lists the figures of a prediction run, or of a snapshot of one.
func Predict(r *predict.Result) []Item {
	const (
		scatterAbout = "Each point is a face: its true value across, and upwards what was predicted by a model " +
			"that never saw that person. r is 1 for a perfect prediction and 0 for guessing. " +
			"Predictions are cautious, so they spread less than the truth."
		barsAbout = "How closely each way of describing a face predicts the label, with 95% intervals. " +
			"The ceiling, where there is one, is the most that the raters' own agreement allows."
		tableAbout = "The numbers to quote. The mean error is in the label's own units, beside that of guessing " +
			"without the face. A p under 0.05 says that r is beyond chance."
	)
	p := prediction{source: source{credit: r.Cohort.Credit, partial: r.Partial}, Result: r, sets: r.Settings.Sets()}
	p.colours = featureColours(words.Each(p.sets, func(s features.Set) string { return s.Name }))
	var scatters []Item
	for i, label := range r.Labels {
		id := "predict-scatter" + words.If(i > 0, fmt.Sprint("-", i+1))
		name := "Predicted " + label.Name
		scatters = append(scatters, p.item(id, name, scatterAbout, func() View { return p.scatters(label) }))
	}
	scatters[0] = scatters[0].asMain(p.finding())
	bars := paged(p.source, "predict-correlation", "Correlations", barsAbout, r.Labels, 6, p.correlations)
	labelsOnPage := max(tableRows/len(p.sets), 1)
	table := paged(p.source, "predict-results", "Results table", tableAbout, r.Labels, labelsOnPage, p.table)
	return slices.Concat(scatters[:1], bars, scatters[1:], table, p.errorItems())
}

// protocol counts only the faces that have one of these labels.
func (p prediction) protocol(labels ...predict.Label) string {
	s := p.Settings
	shown := *p.Result
	shown.Labels = labels
	method := fmt.Sprintf("Ridge regression (λ = %g) on %s%s; tested by %s.",
		s.Penalty, words.Faces(shown.Used(), s.Selection), words.Controlled(s.Controls), p.Validation())
	return words.Paragraph(method, caveats(p.Confounds, words.Each(labels, func(l predict.Label) string {
		return l.Name
	})))
}

func estimateOf(found *predict.Predictor) string {
	return fmt.Sprintf("r = %s (95%% interval %s%s)", words.Correlation(found.R),
		words.CorrelationRange(found.Interval), words.If(found.P > 0, "; "+words.Chance(found.P)))
}

func (p prediction) finding() string {
	var sentences []string
	for _, label := range p.Labels[:min(len(p.Labels), mostFindings)] {
		best := p.Best(label.Name)
		if best == nil {
			continue
		}
		errors := fmt.Sprintf("On average it was off by %s, and guessing by %s.",
			p.meanError(label, best.Errors), p.meanError(label, label.Guessing))
		found := fmt.Sprintf("Predicting %s%s gave %s%s%s.", label.Name, words.Controlled(p.Settings.Controls),
			estimateOf(best), bestOf(p.setTitle(best), len(p.sets), "feature set"), p.doubt(best))
		sentences = append(sentences, words.Paragraph(found, words.If(best.Errors != nil, errors),
			words.Alone(p.Remarks, label.Name), words.Caveat(p.Confounds, label.Name)))
	}
	return strings.Join(sentences, "\n")
}

func (p prediction) doubt(best *predict.Predictor) string {
	switch {
	case best.Interval.Low <= 0 || best.P > regress.Level:
		return ", which may be chance"
	case best.P*float64(len(p.sets)) > regress.Level:
		return ", which is too little to allow for that choice"
	}
	return ""
}

// scatters draws one label, with a panel for each feature set.
func (p prediction) scatters(label predict.Label) View {
	values := slices.Clone(label.Values)
	for _, set := range p.sets {
		found := p.Find(label.Name, set.Name)
		if found != nil {
			values = append(values, found.Predictions...)
		}
	}
	margin := 0.05 * (slices.Max(values) - slices.Min(values))
	axis := figure.Axis{Min: slices.Min(values) - margin, Max: slices.Max(values) + margin}
	var panels []panel
	for i := range p.sets {
		panels = append(panels, p.scatter(label, i, axis))
	}
	controlled := len(p.Settings.Controls) > 0
	return compose(figure.Figure{
		Title: "Predicting " + label.Name + " in new people" + words.Controlled(p.Settings.Controls),
		Caption: words.Paragraph("Held-out prediction against the true value of each face; on the diagonal they "+
			"are equal. Brackets hold the 95% interval of Pearson's r.",
			words.If(controlled, "Both are adjusted by removing what the controls explain in the training people."),
			p.protocol(label)),
	}, panels...)
}

func (p prediction) scatter(label predict.Label, set int, axis figure.Axis) panel {
	chart := plot{Chart: figure.Chart{X: axis, Y: axis, Diagonal: true, Square: true}}
	chart.X.Label = "True " + label.Name + words.If(len(p.Settings.Controls) > 0, ", adjusted")
	chart.Y.Label = "Predicted"
	title := p.sets[set].Title()
	found := p.Find(label.Name, p.sets[set].Name)
	if found == nil {
		return chart.panel(title)
	}
	points := figure.Series{Shape: figure.Points, Colour: p.colours[set], X: label.Values, Y: found.Predictions}
	chart.add(points, func(i int) Pick {
		return say("%s: %s is %s, and was predicted as %s", p.Cohort.Files[label.Samples[i]], label.Name,
			words.Rounded(label.Values[i]), words.Rounded(found.Predictions[i]))
	})
	title += fmt.Sprintf("\nr = %s (%s)", words.Correlation(found.R), words.CorrelationRange(found.Interval))
	return chart.panel(title)
}

func (p prediction) correlations(labels []predict.Label) View {
	chart := plot{Chart: figure.Chart{
		X: figure.Axis{Categories: words.Each(labels, func(l predict.Label) string { return l.Name })},
		Y: figure.Axis{Label: "Correlation with the truth, r", Max: 1},
	}}
	for i, set := range p.sets {
		var estimates []estimate
		for at, label := range labels {
			found := p.Find(label.Name, set.Name)
			if found != nil {
				pick := say("%s by %s: %s", label.Name, set.Title(), estimateOf(found))
				estimates = append(estimates, estimate{float64(at), found.R, found.Interval, pick})
				chart.Y.Min = min(chart.Y.Min, 1.1*found.Interval.Low)
			}
		}
		chart.addEstimates(figure.Series{Name: set.Title(), Colour: p.colours[i], Shape: figure.Bars}, estimates...)
	}
	rated := slices.DeleteFunc(lists.UpTo(len(labels)), func(at int) bool { return labels[at].Ceiling == 0 })
	for n, at := range rated {
		label := labels[at]
		name := ceilingName + words.If(len(labels) > 1, " for "+label.Name)
		mark := figure.Mark{At: label.Ceiling, Horizontal: true, Name: name, Colour: black + n}
		chart.Marks = append(chart.Marks, mark)
	}
	return compose(figure.Figure{
		Title: "How well the face predicts" + words.Controlled(p.Settings.Controls),
		Caption: words.Paragraph("Pearson's r between held-out predictions and true values, with 95% intervals.",
			ceilingNote(labels), p.protocol(labels...)),
	}, chart.panel(""))
}

func ceilingNote(labels []predict.Label) string {
	return words.If(slices.ContainsFunc(labels, func(l predict.Label) bool { return l.Ceiling > 0 }),
		"The ceiling is the square root of the reliability of the mean rating.")
}

func (p prediction) table(labels []predict.Label) View {
	t := figure.Table{Header: []string{"Label", "Features", "Faces", "r", "95% interval", "Against chance"}}
	t.Header = append(t.Header, "Mean error", "By guessing")
	rated := ceilingNote(labels) != ""
	if rated {
		t.Header = append(t.Header, ceilingName)
	}
	for _, label := range labels {
		for _, set := range p.sets {
			found := p.Find(label.Name, set.Name)
			if found == nil {
				continue
			}
			row := []string{
				label.Name, set.Title(), words.Whole(len(label.Samples)), words.Correlation(found.R),
				words.CorrelationRange(found.Interval), orAbsent(found.P, words.Chance),
				p.meanError(label, found.Errors), p.meanError(label, label.Guessing),
			}
			if rated {
				row = append(row, orAbsent(label.Ceiling, words.Correlation))
			}
			t.Rows = append(t.Rows, row)
		}
	}
	return tableView("Predicting numbers in new people"+words.Controlled(p.Settings.Controls),
		words.Paragraph("p is not corrected for the number of rows.", guessingNote,
			ceilingNote(labels), p.protocol(labels...)), t)
}

// orAbsent writes a value for which zero means unknown.
func orAbsent(value float64, write func(float64) string) string {
	if value == 0 {
		return words.Absent
	}
	return write(value)
}
