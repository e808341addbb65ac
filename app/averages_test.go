package app

import (
	"testing"

	"gaborscope/app/studies"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/present/charts"
)

func TestTheAveragesPageOpensOnTheSharpFaceAndMorphs(t *testing.T) {
	h := newHarness(t, demotest.Folder(t, 3))
	h.pages.goTo(studies.Averages.Page)
	h.settle()
	p := h.pages.current().(*averagesPage)
	shown := func() string {
		h.settle()
		h.until("the figure", func() bool { return !p.gallery.main.making.Busy() })
		return p.gallery.main.view.Figure.Panels[0].Pictures.Tiles[0].Caption
	}
	if shown() != "front\nn = 18" || p.pair.content.Visible() || p.saveFaces.Disabled() {
		t.Errorf("the page opens on %q", shown())
	}
	p.gallery.chosen = charts.MorphID
	p.showFigures(p.result())
	if shown() != "50%" || !p.pair.content.Visible() {
		t.Errorf("the morph opens on %q", shown())
	}
	p.pair.slider.SetValue(-30)
	if shown() != "−30%" {
		t.Errorf("the slider led to %q", shown())
	}
}
