package app

import (
	"slices"
	"testing"

	averagespage "gaborscope/app/pages/averages"
	"gaborscope/app/studies"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
	"gaborscope/engine/study/average"
)

func TestTheAveragesPageOpensOnTheSharpFaceAndMorphs(t *testing.T) {
	h := newHarness(t, demotest.Folder(t, 3))
	h.pages.GoTo(studies.Averages.Page)
	h.settle()
	p := h.pages.current().(*averagespage.Page)
	shown := func() string {
		h.settle()
		h.until("the figure", func() bool { return !p.Gallery.Main.Making.Busy() })
		return p.Gallery.Main.View.Figure.Panels[0].Pictures.Tiles[0].Caption
	}
	if shown() != "front\nn = 18" || p.Pair.Content.Visible() || p.SaveFaces.Disabled() {
		t.Errorf("the page opens on %q", shown())
	}
	p.Gallery.Chosen = charts.MorphID
	p.ShowFigures(p.Result())
	h.until("the reason", p.Gallery.Main.IsRefused)
	isStrip := func(item charts.Item) bool { return item.ID == charts.StripID }
	if slices.ContainsFunc(p.Gallery.Items, isStrip) || p.Pair.Slider.Visible() || !p.Pair.Content.Visible() {
		t.Error("two views can be morphed, or no other pair can be chosen")
	}
	p.Work.Update(func(state *project.State) {
		studies.Averages.Change(state, func(s *average.Settings) { s.By, s.Where = "AU12", []string{"view=front"} })
	})
	if shown() != "50%" || p.Gallery.Main.IsRefused() || !p.Pair.Content.Visible() {
		t.Errorf("the morph opens on %q", shown())
	}
	p.Pair.Slider.SetValue(-30)
	if shown() != "−30%" {
		t.Errorf("the slider led to %q", shown())
	}
}
