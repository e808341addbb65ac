package charts

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/sys/lists"
)

// panelsInForest are the labels on one page of comparisons, where each has a panel.
const panelsInForest = 3

// comparesOnePair reports whether each label has a single comparison, and so needs a row and not a panel.
func (d detection) comparesOnePair() bool { return len(d.sets) == 2 && len(d.Labels) > 1 }

func (d detection) comparisonItems() []Item {
	if len(d.sets) < 2 {
		return nil
	}
	const (
		plotAbout = "Whether one way of describing faces really does better than another on the same people. " +
			"Colour marks a difference beyond chance, allowing for how many comparisons the run makes. "
		tableAbout = "The numbers behind Comparisons. The verdict allows for how many comparisons the run makes."
	)
	labels := d.labelNames()
	perPage := max(tableRows/len(d.sets), 1)
	inForest := panelsInForest
	if d.comparesOnePair() {
		inForest = tableRows
	}
	return slices.Concat(
		paged(d.source, "comparisons-plot", "Comparisons", plotAbout+d.compared().reading, labels, inForest, d.forest),
		paged(d.source, "comparisons", "Comparisons table", tableAbout, labels, perPage, d.comparisons))
}

// forest has a panel for each label and a row for each pair of feature sets.
func (d detection) forest(labels []string) View {
	all := d.Comparisons()
	shared := d.Title(d.Set(all[0].Against))
	if slices.ContainsFunc(all, func(c detect.Comparison) bool { return c.Against != all[0].Against }) {
		shared = ""
	}
	compared := "Feature sets compared" + words.If(shared != "", " with "+shared)
	rowName := func(c detect.Comparison) string {
		return d.Title(d.Set(c.Features)) + words.If(shared == "", "\n− "+d.Title(d.Set(c.Against)))
	}
	byPanel := slices.Collect(slices.Chunk(labels, 1))
	if d.comparesOnePair() {
		compared = d.Title(d.Set(all[0].Features)) + " compared with " + shared
		rowName = func(c detect.Comparison) string { return sought(d.Result, c.Label) }
		byPanel = [][]string{labels}
	}
	reach := d.compared().leastReach
	var plots []*plot
	for _, shown := range byPanel {
		own := lists.Keep(all, func(c detect.Comparison) bool { return slices.Contains(shown, c.Label) })
		plots = append(plots, d.forestOf(own, rowName))
		for _, c := range own {
			reach = reach.Holding(tested(c).Interval)
		}
	}
	var panels []panel
	for i, p := range plots {
		p.X.Min = 1.08 * reach.Low
		p.X.Max = 1.08 * reach.High
		panels = append(panels, p.panel(words.If(len(plots) > 1, sought(d.Result, labels[i]))))
	}
	title := compared + " in detecting " + d.subject(labels)
	caption := words.Paragraph(d.comparisonsCaption(len(all)), protocol(d.Result, labels...))
	return compose(figure.Figure{Title: title, Caption: caption, Columns: len(panels)}, panels...)
}

// compared is the quantity in which feature sets are set against each other.
type compared struct {
	axis, reading, caption string
	leastReach             eval.Interval
	write                  func(float64) string
}

func (d detection) compared() compared {
	if d.Method < study.ThirdMethod {
		return compared{
			axis:       "Difference in EER (points)",
			reading:    "Left of the zero line the first makes fewer errors.",
			caption:    "Differences in equal error rate (EER), in percentage points, each with its own 95% interval.",
			leastReach: eval.Interval{Low: -2, High: 2},
			write:      func(points float64) string { return signedPoints(points / 100) },
		}
	}
	return compared{
		axis:    "Gain in separation",
		reading: "Right of the zero line the first keeps the scores of the two classes further apart.",
		caption: "Differences in how far the classes' held-out scores are separated (Fisher's z of the correlation " +
			"of score and class), each with its own 95% interval.",
		leastReach: eval.Interval{Low: -0.1, High: 0.1},
		write:      words.Correlation,
	}
}

// tested is the difference that a comparison's p is about.
func tested(c detect.Comparison) eval.Contrast {
	if c.Separation != nil {
		return *c.Separation
	}
	return eval.Contrast{
		Value: 100 * c.Gap, Interval: eval.Interval{Low: 100 * c.Interval.Low, High: 100 * c.Interval.High},
	}
}

func (m compared) estimate(c eval.Contrast) string {
	return fmt.Sprintf("%s (%s to %s)", m.write(c.Value), m.write(c.Interval.Low), m.write(c.Interval.High))
}

func (d detection) forestOf(comparisons []detect.Comparison, rowName func(detect.Comparison) string) *plot {
	p := byCategory(make([]string, len(comparisons)), figure.Axis{Label: d.compared().axis}, true)
	p.Marks = []figure.Mark{{At: 0, Colour: figure.Muted}}
	var beyond, chance []estimate
	for row, c := range comparisons {
		first := d.Title(d.Set(c.Features))
		second := d.Title(d.Set(c.Against))
		p.Y.Categories[row] = rowName(c)
		e := estimate{at: float64(row), value: math.NaN(), interval: noInterval}
		if c.Finished {
			e.value = tested(c).Value
			e.interval = tested(c).Interval
			e.pick = say("%s against %s: the EER is %s. %s: %s; corrected p %s, %s", first, second, gapWords(c.Gap),
				d.compared().axis, d.compared().estimate(tested(c)), correctedP(c.Difference), verdict(c.Difference))
		}
		if c.Finished && c.Real() {
			beyond = append(beyond, e)
		} else {
			chance = append(chance, e)
		}
	}
	p.addEstimates(figure.Series{Name: "Beyond chance", Colour: blue, Shape: figure.Points}, beyond...)
	p.addEstimates(figure.Series{Name: "May be chance", Colour: figure.Muted, Shape: figure.Points}, chance...)
	return p
}

func (d detection) comparisonsCaption(comparisons int) string {
	corrected := ", corrected by Holm's method for the run's " + words.Count(comparisons, "comparison")
	return words.Paragraph(
		d.compared().caption,
		"p is from a paired test over people"+words.If(comparisons > 1, corrected)+".",
		"A difference is called real, or beyond chance, when p is under 0.05.")
}

func correctedP(d eval.Difference) string {
	const least = 0.001
	if d.Corrected < least {
		return "< 0.001"
	}
	return fmt.Sprintf("%.3f", d.Corrected)
}
