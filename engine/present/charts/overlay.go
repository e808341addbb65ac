package charts

import (
	"context"
	"errors"
	"strings"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/sys/lists"
)

// NamedRun is a detection run that the user has kept.
type NamedRun struct {
	Name   string
	Result *detect.Result
}

// Overlay draws several runs' DET curves together, in a panel for each label that any of them has.
func Overlay(runs []NamedRun) Item {
	var from source
	var credits []string
	for _, run := range runs {
		credits, from.partial = lists.AppendNew(credits, run.Result.Cohort.Credit), from.partial || run.Result.Partial
	}
	from.credit = strings.Join(credits, " · ")
	return from.slowItem("overlay", "Runs overlaid", "The DET curves of several runs on the same axes, to see what a change of data or settings did. Nearer the bottom left is better.",
		func(ctx context.Context) (View, error) { return overlay(ctx, runs) })
}

func overlay(ctx context.Context, runs []NamedRun) (View, error) {
	if len(runs) == 0 {
		return View{}, errors.New("choose at least one run to overlay")
	}
	var entrants []entrant
	var labels, protocols []string
	for _, run := range runs {
		d := newDetection(run.Result)
		for _, e := range d.sets {
			short, _, _ := strings.Cut(run.Name, ": ") // the rest of a given name lists its labels and features
			e.title = short + ": " + e.title
			entrants = append(entrants, e)
		}
		labels, protocols = lists.AppendNew(labels, d.labelNames()...), append(protocols, run.Name+": "+protocol(run.Result))
	}
	for i, colour := range featureColours(words.Each(entrants, func(e entrant) string { return e.Name })) {
		entrants[i].colour = colour
	}
	names := words.Each(labels, func(label string) string { return soughtAmong(entrants, label) })
	f := figure.Figure{Title: "Runs compared for " + subjectOf(names), Caption: words.Paragraph(protocols...)}
	v, err := contest(ctx, f, probitDET, labels, entrants)
	if err != nil {
		return View{}, err
	}
	point := v.Point
	v.Point = func(hit figure.Hit) (Pick, bool) { // a label and a feature set do not say which run is meant
		pick, ok := point(hit)
		return Pick{Text: pick.Text}, ok
	}
	return v, nil
}
