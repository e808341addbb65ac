package charts

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/average"
	"gaborscope/engine/charts/words"
	"gaborscope/engine/figure"
	"gaborscope/engine/orient"
	"gaborscope/engine/picture"
)

// selection makes the figures of an orientation study.
type selection struct {
	source
	*orient.Result
}

// Orient lists the figures of an orientation study, or of a snapshot of one.
func Orient(r *orient.Result) []Item {
	s := selection{source{r.Cohort.Credit, r.Partial}, r}
	return slices.Concat([]Item{
		s.item("orientation-count", "How many", "How often the label is told correctly on new people as more filter angles are used, and what each face then costs in time (the orientation paper's Figure 4). "+
			"Where the accuracy levels off, more angles only cost time.", s.byCount),
		s.item("orientation-ranking", "Ranking", "The sets of angles that were tried, best first. The winner of many tries owes something to luck, so quote the accuracy in the results table, not this one.", s.ranking),
	}, paged(s.source, "orientation-hog", "Selected angles", hogAbout+" Dashed lines are the filter angles that were selected.", r.Groups, groupsOnPage, s.besideHOG), []Item{
		s.item("orientation-groups", "Against baselines", "The selected angles against all eight, against angles taken at random, and against always guessing the commoner answer (the orientation paper's Figure 5). "+
			"Where the lines overlap widely, the difference may be chance.", s.byGroup),
		s.item("orientation-split", "Who took part", "How many faces of each class were used to train and to test (the orientation paper's Table 1).", s.split),
		s.item("orientation-results", "Results table", "The numbers to quote (the orientation paper's Table 2). An accuracy means little unless it is well above the larger class's share.", s.results),
	})
}

func finished(o *orient.Outcome) bool { return o != nil && o.Finished }

func (s selection) name(g orient.Group) string { return groupName(s.Settings.By, g.Name) }

// protocol is the sentence with which a caption says how the study was made.
func (s selection) protocol() string {
	return fmt.Sprintf("Linear SVMs (C = %g) on LGBMP features of %d scales classify %s in %s%s; tested by %s. Orientations were chosen within the training people.",
		s.Settings.C, orient.Scales, words.Question(s.Label, s.Positive, s.Negative), words.Faces(s.Cohort, s.Settings.Selection),
		words.If(s.Settings.By != "", ", separately for each value of "+s.Settings.By), s.Settings.Protocol())
}

func (s selection) withIMED() string {
	return words.If(s.Settings.IMED, "Faces had the image Euclidean distance (IMED) transform.")
}

// outcome is the search that the settings ask for. Group.Main would stand in the plain one until that has begun.
func (s selection) outcome(g orient.Group) *orient.Outcome {
	if s.Settings.IMED {
		return g.IMED
	}
	return g.Plain
}

func (s selection) besideHOG(groups []orient.Group) View {
	a := averages{search: s.Result, Result: &average.Result{
		Cohort: s.Cohort, Settings: average.Settings{Selection: s.Settings.Selection, By: s.Settings.By, HOG: s.Settings.HOG},
	}}
	for _, g := range groups {
		a.Groups = append(a.Groups, average.NewGroup(g.Name, 0, picture.Plane{W: s.Cohort.W, H: s.Cohort.H, Pix: g.Average}, s.Settings.HOG))
	}
	v := a.besideHOG(a.Groups)
	v.Figure.Title = "Orientations selected for " + s.Label + a.byColumn()
	return v
}

// contender is one way of choosing orientations.
type contender struct {
	name     string
	colour   int
	size     int
	accuracy func(*orient.Outcome) orient.Accuracy
}

func (s selection) contenders() []contender {
	k := s.Settings.Size
	all := []contender{{fmt.Sprintf("Selected %d", k), vermilion, k, func(o *orient.Outcome) orient.Accuracy { return o.Accuracy[k-1] }}}
	if s.Settings.Unpruned {
		all = append(all, contender{fmt.Sprintf("Unpruned %d", k), pink, k, func(o *orient.Outcome) orient.Accuracy { return o.Unpruned[k-1] }})
	}
	if manual := s.Settings.Manual; manual != 0 {
		all = append(all, contender{fmt.Sprintf("Manual %d", manual.Len()), orange, manual.Len(), func(o *orient.Outcome) orient.Accuracy { return *o.Manual }})
	}
	all = append(all, contender{"All 8", blue, orient.Orientations, func(o *orient.Outcome) orient.Accuracy { return o.Accuracy[orient.Orientations-1] }})
	if s.Settings.Baselines {
		all = append(all, contender{fmt.Sprintf("Random %d (mean)", k), figure.Muted, k, func(o *orient.Outcome) orient.Accuracy { return rateAlone(o.Random[k-1]) }})
	}
	return all
}

func rateAlone(rate float64) orient.Accuracy {
	return orient.Accuracy{Rate: rate, Interval: noInterval, Balanced: math.NaN()}
}

func accuracyAt(at int, name string, a orient.Accuracy) estimate {
	return estimate{float64(at), a.Rate, a.Interval, say("%s: %s correct", name, words.Estimate(a.Rate, a.Interval))}
}

func accuracyAxis() figure.Axis { return figure.Axis{Label: "Accuracy", Percent: true} }

func (s selection) byGroup() View {
	p, legend := byCategory(words.Each(s.Groups, s.name), accuracyAxis(), len(s.Groups) <= mostRows), figure.Automatic
	alone := s.Settings.By == "" // the rows are then free to name the contenders
	if alone {
		p.Y.Categories, legend = nil, figure.Nowhere
	}
	add := func(name string, colour int, accuracy func(orient.Group) orient.Accuracy) {
		var rates []estimate
		for at, g := range s.Groups {
			if alone {
				at = len(p.Series)
			}
			rates = append(rates, accuracyAt(at, s.name(g)+", "+name, accuracy(g)))
		}
		if alone {
			p.Y.Categories = append(p.Y.Categories, name)
		}
		p.addEstimates(figure.Series{Name: name, Colour: colour, Shape: figure.Points}, rates...)
	}
	for _, c := range s.contenders() {
		add(c.name, c.colour, func(g orient.Group) orient.Accuracy {
			if o := s.outcome(g); finished(o) {
				return c.accuracy(o)
			}
			return rateAlone(math.NaN())
		})
	}
	add("Always the larger class", black, func(g orient.Group) orient.Accuracy { return rateAlone(g.Test.LargerShare()) })
	return compose(figure.Figure{Title: "Selected orientations against the baselines, for " + s.Label, Legend: legend, Caption: words.Paragraph(
		"Accuracy on held-out people for each way of choosing orientations.", words.If(s.Settings.Baselines, "Random is the mean over every set of that size."),
		intervalsNote, s.withIMED(), s.protocol())}, p.panel(""))
}

// meanAccuracy averages over the groups that have finished. Only a single group's has an interval.
func (s selection) meanAccuracy(outcome func(orient.Group) *orient.Outcome, accuracy func(*orient.Outcome) orient.Accuracy) orient.Accuracy {
	sum, count := 0.0, 0.0
	for _, g := range s.Groups {
		if o := outcome(g); finished(o) {
			if len(s.Groups) == 1 {
				return accuracy(o)
			}
			sum, count = sum+accuracy(o).Rate, count+1
		}
	}
	return rateAlone(sum / count)
}

func countAxis() figure.Axis {
	return figure.Axis{Label: "Number of orientations", Min: 0.6, Max: orient.Orientations + 0.4, Whole: true, Step: 1}
}

func (s selection) accuracyByCount() *plot {
	p := &plot{Chart: figure.Chart{X: countAxis(), Y: accuracyAxis()}}
	add := func(name string, colour int, outcome func(orient.Group) *orient.Outcome, accuracy func(o *orient.Outcome, k int) orient.Accuracy) {
		var rates []estimate
		for k := range orient.Orientations {
			mean := s.meanAccuracy(outcome, func(o *orient.Outcome) orient.Accuracy { return accuracy(o, k) })
			rates = append(rates, accuracyAt(k+1, name+", "+words.Count(k+1, "orientation"), mean))
		}
		series := figure.Series{Name: name, Colour: colour}
		for k := range rates {
			series.Dots = append(series.Dots, k)
		}
		p.addEstimates(series, rates...)
	}
	selected := func(o *orient.Outcome, k int) orient.Accuracy { return o.Accuracy[k] }
	suffix := words.If(s.Settings.IMED, ", with IMED")
	add("Selected"+suffix, vermilion, s.outcome, selected)
	if s.Settings.IMED {
		add("Selected, without IMED", green, func(g orient.Group) *orient.Outcome { return g.Plain }, selected)
	}
	if s.Settings.Unpruned {
		add("Unpruned"+suffix, pink, s.outcome, func(o *orient.Outcome, k int) orient.Accuracy { return rateAlone(o.Unpruned[k].Rate) })
	}
	if s.Settings.Baselines {
		add("Random"+suffix, figure.Muted, s.outcome, func(o *orient.Outcome, k int) orient.Accuracy { return rateAlone(o.Random[k]) })
	}
	return p
}

func (s selection) byCount() View {
	times := &plot{Chart: figure.Chart{X: countAxis(), Y: figure.Axis{Label: "Time for one face (ms)"}}}
	var bars []estimate
	for k, ms := range s.Milliseconds {
		if ms > 0 {
			bars = append(bars, estimate{float64(k + 1), ms, noInterval, say("%s: %s ms for one face", words.Count(k+1, "orientation"), words.Rounded(ms))})
		}
	}
	times.addEstimates(figure.Series{Shape: figure.Bars}, bars...)
	share := 0.0
	for _, g := range s.Groups {
		share += g.Test.LargerShare() / float64(len(s.Groups))
	}
	spread := "Bands are 95% intervals from resampling whole people."
	if len(s.Groups) > 1 {
		spread = fmt.Sprintf("Accuracies are means over %d groups.", len(s.Groups))
	}
	return compose(figure.Figure{Title: "Accuracy and time against the number of orientations, for " + s.Label, Columns: 2, Widths: []float64{1.7, 1}, Caption: words.Paragraph(
		"Accuracy on held-out people (left), and the measured time to describe one face on one processor core (right), against the number of orientations.", spread,
		"Always naming the larger class would score "+words.Percent(share)+".", words.If(s.Settings.IMED, "IMED is the image Euclidean distance transform."),
		words.If(s.Settings.Baselines, "Random is the mean over every set of each size."), s.protocol()),
	}, s.accuracyByCount().panel("Accuracy (larger class: "+words.Percent(share)+")"), times.panel("Time"))
}
