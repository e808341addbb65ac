// Package catalogue lists every figure that a project can make, with the user's edits, and exports them.
package catalogue

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"gaborscope/app/flags"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/report"
	"gaborscope/engine/project"
	"gaborscope/engine/study/average"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/orient"
	"gaborscope/engine/study/recognise"
	"gaborscope/engine/vision/crops"
)

// Contents is what figures are made from. Whatever is absent gives no section.
type Contents struct {
	Title     string
	Data      *dataset.Dataset
	Source    flags.Data // for the commands that repeat the runs
	Overview  bool       // chart the dataset's labels
	Crops     *crops.Set // of Data, to show the faces that were mismatched
	Averages  *average.Result
	Bench     *charts.Bench
	Detect    *detect.Result
	Orient    *orient.Result
	Recognise *recognise.Result

	Difference [2]string // two of the Averages
	Overlaid   []charts.NamedRun
	Figures    project.Figures
	Topics     project.Topics
	Outdated   []project.Kind // the runs whose data has changed since
	Earlier    []project.Kind // the runs that were made by the earlier method
	Omitted    []string       // sections to leave out of an export
}

// Section is the figures of one page of the window.
type Section struct {
	Name    string
	Methods string
	Command string
	Notes   []string
	Items   []charts.Item
}

// The names of the sections.
const (
	Faces        = "Faces"
	Averages     = "Averages"
	Filters      = "Filters"
	Detect       = "Detect"
	Orientations = "Orientations"
	Recognise    = "Recognise"
	Combined     = "Combined"
)

// OutdatedNote goes with a run whose data has changed.
const OutdatedNote = "The data has changed since this run was made."

// EarlierNote goes with a run that was made by the earlier method.
const EarlierNote = "This run was made by the earlier method of version 1.0.0, " +
	"which can be far off with few people. Run it again before you quote it."

// Sections lists the figures. It makes none, and so is quick.
func (c Contents) Sections() []Section {
	var sections []Section
	if c.Overview {
		sections = append(sections, Section{Name: Faces, Items: charts.Dataset(c.Data)})
	}
	if r := c.Averages; r != nil {
		sections = append(sections, Section{Averages, report.AverageMethods(r),
			flags.Repeat("average", c.Source, flags.Average, average.Defaults(), r.Settings), nil, c.AverageItems()})
	}
	if c.Bench != nil && c.Bench.Bank.Check() == nil {
		sections = append(sections, Section{Name: Filters, Items: charts.Filters(*c.Bench)})
	}
	if r := c.Detect; r != nil {
		sections = append(sections, Section{Detect, report.DetectMethods(r),
			flags.Repeat("detect", c.Source, flags.Detect, detect.Defaults(), r.Settings) + flags.Consent(r.Cohort), c.notes(project.Detection, r.Notes), c.DetectItems()})
	}
	if r := c.Orient; r != nil {
		sections = append(sections, Section{Orientations, report.OrientMethods(r),
			flags.Repeat("orient", c.Source, flags.Orient, orient.Defaults(), r.Settings) + flags.Consent(r.Cohort), c.notes(project.Orientation, r.Notes), c.OrientItems()})
	}
	if r := c.Recognise; r != nil {
		sections = append(sections, Section{Recognise, report.RecogniseMethods(r),
			flags.Repeat("recognise", c.Source, flags.Recognise, recognise.Defaults(), r.Settings), c.notes(project.Recognition, r.Notes), c.RecogniseItems()})
	}
	for _, s := range sections {
		for i, item := range s.Items {
			s.Items[i] = c.Edited(s.Name, item)
		}
	}
	if combined := c.combined(Items(sections)); len(combined) > 0 {
		sections = append(sections, Section{Name: Combined, Items: combined})
	}
	return sections
}

// Items returns the figures of all the sections.
func Items(sections []Section) (items []charts.Item) {
	for _, s := range sections {
		items = append(items, s.Items...)
	}
	return items
}

func (c Contents) notes(kind project.Kind, notes []string) []string {
	if slices.Contains(c.Outdated, kind) {
		notes = append([]string{OutdatedNote}, notes...)
	}
	if slices.Contains(c.Earlier, kind) {
		notes = append([]string{EarlierNote}, notes...)
	}
	return notes
}

// AverageItems are the figures of the average faces.
func (c Contents) AverageItems() []charts.Item {
	r := c.Averages
	items := append(charts.Averages(r, c.Orient), charts.LeftOut("average-left-out", r.Cohort)...)
	if len(r.Groups) < 2 {
		return items
	}
	first, second := Compared(r, c.Difference)
	return append(items, charts.Difference(r, first, second))
}

// Compared returns the wanted groups if both exist, and otherwise the first two.
func Compared(r *average.Result, wanted [2]string) (first, second string) {
	if r.Find(wanted[0]) != nil && r.Find(wanted[1]) != nil {
		return wanted[0], wanted[1]
	}
	return r.Groups[0].Name, r.Groups[1].Name
}

// DetectItems are the figures of the detection run, and of any runs laid over it.
func (c Contents) DetectItems() []charts.Item {
	items := append(charts.Detect(c.Detect), charts.LeftOut("detect-left-out", c.Detect.Cohort)...)
	if len(c.Overlaid) < 2 {
		return items
	}
	return slices.Insert(items, 2, charts.Overlay(c.Overlaid))
}

// OrientItems are the figures of the orientation run.
func (c Contents) OrientItems() []charts.Item {
	return append(charts.Orient(c.Orient), charts.LeftOut("orientation-left-out", c.Orient.Cohort)...)
}

// RecogniseItems are the figures of the recognition run.
func (c Contents) RecogniseItems() []charts.Item {
	return charts.Recognise(c.Recognise, func(file string) image.Image {
		if i, found := c.Data.Find(file); found && c.Crops != nil && i < len(c.Crops.Faces) && c.Crops.Usable(i) {
			return c.Crops.Image(i)
		}
		return nil
	})
}

// Key names a section's figure as it is now, for its edits.
func (c Contents) Key(section, id string) project.FigureKey {
	key := project.FigureKey{ID: id, Topic: c.Topics.Other}
	switch section {
	case Averages:
		key.Topic = c.Topics.Averages
	case Filters:
		key.Topic = c.Topics.Filters
	case Detect:
		key.Topic = c.Topics.Detect
	case Orientations:
		key.Topic = c.Topics.Orient
	case Recognise:
		key.Topic = c.Topics.Recognise
	}
	return key
}

// Edited returns a section's item with the user's edits to its figure.
func (c Contents) Edited(section string, item charts.Item) charts.Item {
	edits := c.Figures.EditsOf(c.Key(section, item.ID))
	plain := item.Make
	item.Make = func(ctx context.Context) (charts.View, error) {
		view, err := plain(ctx)
		view.Figure = view.Figure.Edited(edits)
		if len(edits.Series) > 0 {
			view.Point = nil // the series are no longer where it would look for them
		}
		return view, err
	}
	return item
}

// combined leaves out a combination while any of its parts cannot be made.
func (c Contents) combined(items []charts.Item) (combined []charts.Item) {
	for _, combination := range c.Figures.Combined {
		var parts []charts.Item
		for _, id := range combination.Parts {
			if i := slices.IndexFunc(items, func(item charts.Item) bool { return item.ID == id }); i >= 0 {
				parts = append(parts, items[i])
			}
		}
		if len(parts) < len(combination.Parts) {
			continue
		}
		combined = append(combined, c.Edited(Combined, charts.Item{ID: combination.ID, Name: cmp.Or(combination.Title, combination.ID), About: "Several figures as lettered panels.",
			Make: func(ctx context.Context) (charts.View, error) {
				figures, errs := make([]figure.Figure, len(parts)), make([]error, len(parts))
				for i, part := range parts {
					figures[i], errs[i] = Make(ctx, part)
				}
				return charts.View{Figure: figure.Combine(combination.ID, combination.Title, figures)}, errors.Join(errs...)
			}}))
	}
	return combined
}

// Make returns an item's figure.
func Make(ctx context.Context, item charts.Item) (figure.Figure, error) {
	view, err := item.Make(ctx)
	return view.Figure, err
}
