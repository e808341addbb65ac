package charts

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/detect"
)

// paperItems are those of the margin paper's figures for which the run holds the feature sets.
func (d detection) paperItems() (items []Item) {
	raw, banks := d.named(detect.Raw), d.gaborBanks()
	if len(raw) > 0 && len(banks) > 1 {
		items = append(items, d.slowItem("best-bank", "Best bank", "Plain pixels against whichever Gabor bank did best for each label (the margin paper's Figure 2). "+
			"The winner was picked after seeing the results, so it looks a little better than it is.",
			func(ctx context.Context) (View, error) { return d.bestBank(ctx, raw[0], banks) }))
	}
	if len(banks) > 1 {
		items = append(items, d.slowItem("bank-size", "Bank size", "The error rate as the bank grows from a few filters to many (the margin paper's Figure 3). "+
			"Where the line is flat, more filters add nothing.",
			func(ctx context.Context) (View, error) { return d.bankSize(ctx, raw, banks) }))
	}
	if full, sampled := d.named(detect.StandardBank), d.named(detect.Downsampled, detect.DownsampledNormed); len(full) > 0 && len(sampled) > 0 {
		items = append(items, d.item("down-sampling", "Down-sampling", "Keeping every filter response against the old short cut of keeping only a few (the margin paper's Figure 5). "+
			"Shorter bars mean fewer errors.", func() View { return d.downSampling(slices.Concat(full, sampled)) }))
	}
	return items
}

// gaborBanks returns the run's full-resolution Gabor banks, the smallest first.
func (d detection) gaborBanks() []entrant {
	banks := d.where(isGaborBank)
	slices.SortStableFunc(banks, func(a, b entrant) int { return cmp.Compare(a.Bank.Len(), b.Bank.Len()) })
	return banks
}

func (e entrant) size() string { return fmt.Sprintf("%d×%d", e.Bank.Scales, len(e.Bank.Scale(0))) }

func (d detection) bestBank(ctx context.Context, raw entrant, banks []entrant) (View, error) {
	f := figure.Figure{Title: "Raw pixels against the best Gabor bank" + d.forLabels(), Caption: words.Paragraph(
		"For each label, raw pixels stand beside the bank with the lowest EER among "+words.List(words.Each(banks, entrant.size))+
			" (scales × orientations). That bank was picked after the fact, on these same scores, so its EER is optimistic.", protocol(d.Result))}
	c := newCurves(probitDET, len(d.Labels), 2)
	return c.view(ctx, f, d.labelNames(), func(p *plot, label string) string {
		best, lowest := banks[0], math.Inf(1)
		for _, bank := range banks {
			if found := bank.finished(label); found != nil && found.EER < lowest {
				best, lowest = bank, found.EER
			}
		}
		c.add(p, raw, label)
		c.add(p, best, label)
		s := &p.Series[1]
		s.Name, s.Colour = "Best bank, picked after the fact", wine
		s.Note += words.If(s.Note != "", " ("+best.size()+")")
		return sought(d.Result, label)
	})
}

// meanEER is a gap until every label has finished.
func (e entrant) meanEER(at int) estimate {
	mean, interval, ok := e.run.MeanEER(e.Name)
	if !ok {
		return estimate{at: float64(at), value: math.NaN(), interval: noInterval}
	}
	return estimate{float64(at), mean, interval, say("%s: mean EER %s", e.title, words.Estimate(mean, interval))}
}

func (d detection) meanAxis() figure.Axis {
	axis := eerAxis()
	if len(d.Labels) > 1 {
		axis.Label = "Mean equal error rate"
	}
	return axis
}

func (d detection) meanWords() string {
	return "Equal error rate " + words.If(len(d.Labels) > 1, "averaged ") + "for " + strings.Join(d.sought(d.labelNames()), ", ")
}

// forLabels ends a title with what the run's detectors look for.
func (d detection) forLabels() string { return ", for " + subjectOf(d.sought(d.labelNames())) }

func (d detection) bankSize(ctx context.Context, raw, banks []entrant) (View, error) {
	p := byCategory(append(words.Each(raw, func(entrant) string { return "Raw" }), words.Each(banks, entrant.size)...), d.meanAxis(), false)
	p.X.Label = "Bank size (scales × orientations)"
	for _, e := range raw {
		p.addEstimates(figure.Series{Name: e.title, Colour: e.colour, Shape: figure.Points}, e.meanEER(0))
	}
	var means []estimate
	for i, e := range banks {
		if err := ctx.Err(); err != nil {
			return View{}, err
		}
		means = append(means, e.meanEER(len(raw)+i))
	}
	p.addEstimates(figure.Series{Name: "Gabor banks", Colour: blue, Shape: figure.LineAndPoints}, means...)
	p.fromZero()
	return compose(figure.Figure{Title: "Error rate against the size of the bank" + d.forLabels(), Caption: words.Paragraph(
		d.meanWords()+", against the size of the Gabor bank.", d.intervalsNote(), protocol(d.Result))}, p.panel("")), nil
}

func (d detection) downSampling(sets []entrant) View {
	step := d.Settings.SampleStep
	sets[0].title += ", full resolution"
	return compose(figure.Figure{Title: "Full resolution against down-sampled responses" + d.forLabels(), Legend: figure.Nowhere, Caption: words.Paragraph(
		fmt.Sprintf("%s, with the 8×8 bank's responses kept at full resolution, or sampled every %d pixels each way (ρ = %d).", d.meanWords(), step, step*step),
		words.If(len(d.named(detect.DownsampledNormed)) > 0, "Normalised responses have zero mean and unit variance for each filter."), d.intervalsNote(), protocol(d.Result)),
	}, byEntrant(sets, d.meanAxis(), entrant.meanEER).panel(""))
}
