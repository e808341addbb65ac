package charts

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/predict"
	"gaborscope/engine/sys/lists"
)

// meanError is that of all a label's faces, in its units. Runs of 2.0.0 have none.
func (p prediction) meanError(label predict.Label, errors []float64) string {
	return orAbsent(p.Miss(label, errors, nil).Mean, words.ThreeFigures)
}

// errorItems are the worst misses and the breakdowns of each label's best predictor.
func (p prediction) errorItems() (items []Item) {
	const missesAbout = "The faces whose prediction was furthest from the truth. A typing mistake in the sheet " +
		"often shows here. Correcting only these would flatter later runs."
	for i, label := range p.Labels {
		best := p.Best(label.Name)
		if p.Partial || best == nil || best.Errors == nil {
			continue
		}
		suffix := words.If(i > 0, fmt.Sprint("-", i+1))
		named := words.If(len(p.Labels) > 1, ": "+label.Name)
		for _, g := range p.Groupings {
			items = append(items, p.breakdown(BreakdownID("predict", g.Column)+suffix, named, label, g)...)
		}
		misses := func() View { return p.misses(label, best) }
		items = append(items, p.item("predict-misses"+suffix, "Worst misses"+named, missesAbout,
			misses).ofIndividuals())
	}
	return items
}

func (p prediction) setTitle(found *predict.Predictor) string {
	set, _ := p.Settings.Parse(found.Features) // checked before the run
	return set.Title()
}

func lean(tooHigh float64) string {
	if tooHigh < 0 {
		return words.ThreeFigures(-tooHigh) + " too low"
	}
	return words.ThreeFigures(tooHigh) + " too high"
}

func (p prediction) misses(label predict.Label, best *predict.Predictor) View {
	const mostListed = 12
	unit := words.Capital(string(words.UnitIn(&p.Cohort)))
	t := figure.Table{Header: []string{unit, "True " + label.Name, "Predicted"}}
	worst := best.Worst()
	for _, place := range worst[:min(len(worst), mostListed)] {
		file := p.Cohort.Files[label.Samples[place]]
		t.Rows = append(t.Rows, []string{file, words.Signed(label.Values[place]), lean(best.Errors[place])})
	}
	caption := words.Paragraph("The largest held-out errors with "+p.setTitle(best)+".", p.protocol(label))
	return tableView("Worst misses in predicting "+label.Name+words.Controlled(p.Settings.Controls), caption, t)
}

func (p prediction) breakdown(id, named string, label predict.Label, g study.Grouping) []Item {
	about := "How far off the predictions are for each value of " + g.Column + ", with n people behind it, beside " +
		"the error of guessing. Where the lines of two groups overlap much, their difference may be chance."
	view := func(groups []int) View { return p.errorsBy(label, g, groups) }
	items := paged(p.source, id, "By "+g.Column+named, about, lists.UpTo(len(g.Names)), groupsInBreakdown, view)
	items[0] = items[0].asMain("")
	if g.Column == "subject" || g.Column == "file" { // its rows name them
		return allOfIndividuals(items)
	}
	return items
}

func (p prediction) errorsBy(label predict.Label, g study.Grouping, groups []int) View {
	best := p.Best(label.Name)
	names := slices.Concat([]string{"All"}, lists.Pick(spokenValues(&p.Cohort, g), groups))
	places := slices.Concat([][]int{nil}, lists.Pick(label.Places(g), groups))
	estimates := func(errors []float64, by string) (all []estimate) {
		for row, name := range names {
			m := p.Miss(label, errors, places[row])
			e := estimate{at: float64(row), value: math.NaN(), interval: noInterval}
			if m.Faces > 0 {
				e.value = m.Mean
				e.pick = say("%s, %s: off by %s on average, and %s overall, in %s", name, by,
					words.ThreeFigures(m.Mean), lean(m.Lean), words.Count(m.Faces, "face"))
			}
			if m.Interval != (eval.Interval{}) {
				e.interval = m.Interval
			}
			all = append(all, e)
		}
		return all
	}
	chart := byCategory(nil, figure.Axis{Label: "Mean error in " + label.Name}, true)
	for row, name := range names {
		people := p.Miss(label, best.Errors, places[row]).People
		chart.Y.Categories = append(chart.Y.Categories, fmt.Sprintf("%s (n = %s)", name, words.Whole(people)))
	}
	title := p.setTitle(best)
	chart.addEstimates(figure.Series{Name: title, Colour: blue, Shape: figure.Points}, estimates(best.Errors, title)...)
	guessing := figure.Series{Name: "Guessing", Colour: figure.Muted, Shape: figure.Points}
	chart.addEstimates(guessing, estimates(label.Guessing, "guessing")...)
	chart.fromZero()
	return compose(figure.Figure{
		Title: "Errors in predicting " + label.Name + ", by " + g.Column,
		Caption: words.Paragraph("Mean absolute error of the best feature set. Lines are 95% intervals counted in "+
			"people, where a group has three; n counts the people tested.", guessingNote, p.protocol(label)),
	}, chart.panel(""))
}

const guessingNote = "Guessing sees no face, and gives everyone the training people's mean."
