package charts

import (
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/recognise"
)

// bestMatchers has each feature set with the distance that suited it best.
func (s recognition) bestMatchers() (best []recognise.Matcher) {
	for _, m := range s.Matchers {
		last := len(best) - 1
		switch {
		case last < 0 || best[last].Features != m.Features:
			best = append(best, m)
		case m.FinalRate() > best[last].FinalRate():
			best[last] = m
		}
	}
	return best
}

func (s recognition) breakdownItems() (items []Item) {
	var q question
	for _, m := range s.bestMatchers() {
		q.systems = append(q.systems, system{
			Series:   figure.Series{Name: s.title(m) + ", " + m.Measure.Title(), Colour: matcherColour(m.Features)},
			outcomes: func() []study.Outcome { return s.Outcomes(m) },
		})
	}
	for _, g := range s.Groupings {
		describe := func([]question) (title, caption string) {
			const best = "Each feature set has its best distance, picked after the fact."
			picked := words.If(len(s.Settings.Measures) > 1, best)
			return "Recognition errors by " + g.Column, words.Paragraph("Groups are of probes.", picked, s.protocol())
		}
		b := breakdown{
			source: s.source, Grouping: g, id: "recognise", cohort: &s.Cohort, bootstrap: s.Bootstrap(),
			axis: "Faces taken for someone else", questions: []question{q}, describe: describe,
		}
		items = append(items, b.items()...)
	}
	return items
}
