package charts

import (
	"fmt"
	"image"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/recognise"
	"gaborscope/engine/sys/lists"
)

// recognition makes the figures of a recognition study.
type recognition struct {
	source
	*recognise.Result
	crop func(file string) image.Image
}

// Recognise lists the figures of a recognition study, or of a snapshot of one. crop gives the face
// in a file. It may be nil or return nil, and the mistakes are then listed by name.
func Recognise(r *recognise.Result, crop func(file string) image.Image) []Item {
	s := recognition{source{r.Cohort.Credit, r.Partial}, r, crop}
	const (
		ratesAbout = "How often a new photo is matched to the right person, " +
			"as each face is summed up in more numbers, called components (the orientation paper's Figure 3). " +
			"Higher is better, and each panel measures likeness in a different way."
		cumulativeAbout = "How often the right person is among the closest one, two, three and so on. " +
			"A curve that reaches the top early means that mistakes are near misses."
		verificationAbout = "The two mistakes in checking that a photo is who it claims to be: " +
			"letting in an impostor, and turning away the right person. Nearer the bottom left is better, " +
			"and at the dot the two are equally common."
		eersAbout     = "The equal error rates of Verification, and how far each might move with other people."
		resultsAbout  = "The numbers to quote for each way of describing and comparing faces."
		mistakesAbout = "Photos that were taken for someone else, each with the photo that it was matched to. " +
			"They often share a pose or lighting, or reveal a wrong name."
	)
	items := []Item{
		s.item("recognition-rate", "Recognition rate", ratesAbout, s.rates).asMain(s.finding()),
		s.item("cumulative-match", "Cumulative match", cumulativeAbout, s.cumulative),
		s.item("verification", "Verification", verificationAbout, s.verification),
		s.item("recognition-results", "Results table", resultsAbout, s.results),
		s.item("verification-results", "Verification table", eersAbout, s.verificationTable),
		s.item("mismatches", "Mistakes", mistakesAbout, s.mismatches).ofIndividuals(),
	}
	return slices.Insert(items, 1, s.breakdownItems()...)
}

// protocol is the sentence with which a caption says how the study was made.
func (s recognition) protocol() string {
	orientations := words.Remark(s.Use.Notes())
	if s.Use == nil && s.Settings.SelectedName() != "" {
		orientations = "The selected orientations are " + s.Settings.Orientations.String() + "."
	}
	used := s.Cohort.Subset(slices.Concat(s.Gallery, s.Probes))
	return words.Paragraph(
		"Nearest-neighbour matching on principal components, among "+words.Faces(used, s.Settings.Selection)+".",
		fmt.Sprintf("The gallery (%s) is %s; the other %s are probes.",
			words.UnitIn(&s.Cohort).Count(len(s.Gallery)), s.Enrolled(), words.Whole(len(s.Probes))),
		orientations)
}

// title names a matcher's features.
func (s recognition) title(m recognise.Matcher) string {
	return recognise.Title(m.Features) + words.If(m.Features == s.Settings.SelectedName(), s.Use.Suffix())
}

func matcherName(m recognise.Matcher) string {
	return recognise.Title(m.Features) + ", " + m.Measure.Title() + " distance"
}

// matcherColour agrees with the orientation study's figures.
func matcherColour(features string) int {
	switch features {
	case recognise.Eigenfaces:
		return figure.Muted
	case recognise.FullBank:
		return blue
	}
	return vermilion
}

// byMeasure makes a panel for each distance.
// draw adds one matcher to it, as a series that has its name and colour already.
func (s recognition) byMeasure(chart figure.Chart, draw func(*plot, figure.Series, recognise.Matcher)) []panel {
	var panels []panel
	for _, measure := range recognise.Measures() {
		if !slices.Contains(s.Settings.Measures, measure) {
			continue
		}
		p := &plot{Chart: chart}
		for _, m := range s.Matchers {
			if m.Measure == measure {
				draw(p, figure.Series{Name: s.title(m), Colour: matcherColour(m.Features)}, m)
			}
		}
		panels = append(panels, p.panel(measure.Title()+" distance"))
	}
	return panels
}

// addRates draws rates against 1, 2, 3 ... The readout's format takes the name, the rate and that number.
func addRates(p *plot, s figure.Series, m recognise.Matcher, rates []float64, format string) {
	s.X = lists.Map(lists.UpTo(len(rates)), func(i int) float64 { return float64(i + 1) })
	s.Y = rates
	p.add(s, func(i int) Pick { return say(format, matcherName(m), words.Percent(rates[i]), i+1) })
}

func (s recognition) rates() View {
	chart := figure.Chart{
		X: figure.Axis{Label: "Number of components", Whole: true},
		Y: figure.Axis{Label: "Recognition rate", Percent: true, Max: 1},
	}
	panels := s.byMeasure(chart, func(p *plot, series figure.Series, m recognise.Matcher) {
		series.Note = words.Percent(m.FinalRate())
		addRates(p, series, m, m.Rate, "%s: %s recognised up to component %d")
	})
	const shown = "Share of probes whose nearest gallery face shows the same person, " +
		"against the number of principal components. The rates in each panel are those with every component."
	f := figure.Figure{
		Title:   "Recognition rate against the number of components",
		Caption: words.Paragraph(shown, s.protocol()),
	}
	return compose(f, panels...)
}

func (s recognition) cumulative() View {
	chart := figure.Chart{
		X: figure.Axis{Label: "Rank", Scale: figure.Log},
		Y: figure.Axis{Label: "Right person found", Percent: true},
	}
	panels := s.byMeasure(chart, func(p *plot, series figure.Series, m recognise.Matcher) {
		addRates(p, series, m, m.Cumulative, "%s: %s have the right person among the nearest %d")
	})
	const shown = "Share of probes whose own person is among the nearest people up to each rank, with every component."
	f := figure.Figure{Title: "Cumulative match curves", Caption: words.Paragraph(shown, s.protocol())}
	return compose(f, panels...)
}

func eerInterval(m recognise.Matcher) eval.Interval {
	if m.EERInterval == nil {
		return noInterval
	}
	return *m.EERInterval
}

func (s recognition) verification() View {
	panels := s.byMeasure(probitDET.chart(), func(p *plot, series figure.Series, m recognise.Matcher) {
		curve := make(eval.Curve, len(m.FAR))
		for i := range curve {
			curve[i] = eval.Point{FAR: float64(m.FAR[i]), FRR: float64(m.FRR[i])}
		}
		series.Note = "EER " + words.Percent(m.EER)
		curve = traceCurve(&series, offTheEdges(curve), m.EER, 0)
		p.add(series, func(i int) Pick {
			return say("%s: %s of impostors are accepted and %s of true claims rejected",
				matcherName(m), words.Percent(curve[i].FAR), words.Percent(curve[i].FRR))
		})
	})
	frameDETs(panels)
	const shown = "Detection error trade-off (DET) curves, on probit axes, for accepting or rejecting the claim " +
		"that a probe shows a given person, by its distance to that person's nearest gallery face. " +
		"Dots mark the equal error rate (EER)."
	f := figure.Figure{Title: "Errors in verifying identity", Caption: words.Paragraph(shown, s.protocol())}
	return compose(f, panels...)
}

func (s recognition) verificationTable() View {
	t := figure.Table{Header: []string{"Features", "Distance", "EER", "95% interval"}}
	for _, m := range s.Matchers {
		row := []string{s.title(m), m.Measure.Title(), words.Percent(m.EER), words.Range(eerInterval(m))}
		t.Rows = append(t.Rows, row)
	}
	const shown = "Equal error rate (EER) in verifying identity, with its 95% interval from resampling the people " +
		"whose probes made the claims, widened where they are few."
	return tableView("Verification results", words.Paragraph(shown, s.protocol()), t)
}

func (s recognition) results() View {
	t := figure.Table{Header: []string{
		"Features", "Distance", "Filters", "Length", "Time (ms)", "Components", "Recognised", "95% interval", "EER",
	}}
	for _, m := range s.Matchers {
		t.Rows = append(t.Rows, []string{
			s.title(m), m.Measure.Title(), words.Whole(m.Filters), words.Whole(m.Length), milliseconds(m.Milliseconds),
			words.Whole(len(m.Rate)), words.Percent(m.FinalRate()), words.Range(m.Interval), words.Percent(m.EER),
		})
	}
	const shown = "Number of filters, length of the features before PCA, measured time to describe one face on one " +
		"processor core, recognition rate with its 95% interval over whole people, " +
		"and equal error rate (EER) of verification."
	return tableView("Recognition results", words.Paragraph(shown, s.protocol()), t)
}
