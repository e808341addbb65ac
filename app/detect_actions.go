package app

import (
	"fyne.io/fyne/v2"

	"gaborscope/app/studies"
	"gaborscope/engine/data/table"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/project"
	"gaborscope/widgets"
)

// overlayItem offers the other runs, to draw in one chart with this one.
func (e env) overlayItem(run project.Run, shown *gallery) *fyne.MenuItem {
	overlaid := at(func(s *project.State) *[]int { return &s.Shown.Overlaid })
	var items []*fyne.MenuItem
	for _, other := range e.ws.Runs.Of(run.Study) {
		if other.Number == run.Number {
			continue
		}
		in := member(overlaid, other.Number)
		items = append(items, &fyne.MenuItem{
			Label:   widgets.Shorten(other.Name, 50),
			Checked: in.get(&e.ws.State),
			Action: func() {
				shown.chosen = charts.Overlay(nil).ID
				e.ws.Update(func(s *project.State) { in.set(s, !in.get(s)) })
			},
		})
	}
	if len(items) == 0 {
		return &fyne.MenuItem{Label: "Overlay with", Disabled: true}
	}
	return &fyne.MenuItem{Label: "Overlay with", ChildMenu: fyne.NewMenu("", items...)}
}

func (e env) detectActions(run project.Run, shown *gallery) []*fyne.MenuItem {
	r := studies.Detect.ResultOf(run)
	best := r.Best(r.Labels[0].Name)
	scores := func() *table.Table { return datafiles.Scores(r) }
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Show its mistakes…", func() { e.showMistakes(r, best, best.Threshold) }),
		fyne.NewMenuItem("Look for wrong labels…", func() { e.reviewSuspects(r) }),
		breakdownItem(e, run, shown, r.Settings.By, r.BrokenDown),
		e.overlayItem(run, shown),
		fyne.NewMenuItem("Export every score…", func() {
			e.saveQuickTable("Export every score", "scores", scores)
		}),
		fyne.NewMenuItem("Save a detector…", func() { e.saveDetector(r) }),
		fyne.NewMenuItem("Apply a detector to new photos…", e.applyDetector),
	}
}
