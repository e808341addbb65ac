package app

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"gaborscope/app/studies"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/regress"
	"gaborscope/engine/study/tuning"
	"gaborscope/engine/sys/parallel"
)

var (
	tuningSettings = settingsOf(studies.Tuning)
	tuningLabel    = inside(tuningSettings, func(s *tuning.Settings) *string { return &s.Label })
)

const tuningInvitation = "Choose a label, either two classes or a number, and press Map.\n\n" +
	"Each band of stripes, from vertical to horizontal and from coarse to fine, is tried by itself on people " +
	"whom it has not seen. So is each part of the face. Whatever beats chance is marked."

func tuningControls(f *form) {
	selection := inside(tuningSettings, func(s *tuning.Settings) *study.Selection { return &s.Selection })
	regression := inside(tuningSettings, func(s *tuning.Settings) *regress.Settings { return &s.Settings })
	f.oneLabel(tuningLabel)
	f.controlFor(regression)
	f.where(selection)
	f.fold("Expert settings")
	f.check("Delta features", inside(selection, func(s *study.Selection) *bool { return &s.Delta }))
	f.hint(explainDelta)
	number(f, "Frequencies", inside(tuningSettings, func(s *tuning.Settings) *int { return &s.Scales }))
	number(f, "Orientations", inside(tuningSettings, func(s *tuning.Settings) *int { return &s.Orientations }))
	number(f, "Regions across the face", inside(tuningSettings, func(s *tuning.Settings) *int { return &s.Regions }))
	f.regression(regression)
	f.tuning(inside(tuningSettings, func(s *tuning.Settings) *gabor.Tuning { return &s.Tuning }))
	f.frame(selection)
}

func (e env) tuningActions(run project.Run) []*fyne.MenuItem {
	r := studies.Tuning.ResultOf(run)
	return []*fyne.MenuItem{fyne.NewMenuItem("Show faces through the best band…", func() {
		e.showFacesThrough(r, r.Settings.Bank().Filters()[slices.Index(r.Cells, r.BestCell())])
	})}
}

func (e env) showFacesThrough(r *tuning.Result, f gabor.Filter) {
	load := e.ws.Loader()
	v := newViewer(e, 2)
	e.present("Faces through one band", v.content, 1000, 580)
	v.show(charts.FacesThrough(r, f, func(ctx context.Context) (*study.Faces, error) {
		return load(ctx, r.Settings.Selection, parallel.Silent)
	}))
}
