package app

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2/widget"

	"gaborscope/app/studies"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/present/charts"
	"gaborscope/widgets"
)

func (h *harness) toggle(text string) {
	h.t.Helper()
	for _, box := range visible[*widgets.Check](h) {
		if box.Text == text {
			box.SetChecked(!box.Checked)
			return
		}
	}
	h.t.Fatalf("no tick box says %q", text)
}

func TestTickingANumberPredictsIt(t *testing.T) {
	h := newHarness(t, demotest.Folder(t, 6))
	for i, f := range h.ws.Data.Faces {
		rating := fmt.Sprint(i % 7)
		h.ws.Edit(func(e dataset.Edits) dataset.Edits { return e.WithLabel([]string{f.File}, "rating", rating) })
	}
	h.settle()
	h.train(0)
	h.settle()
	page := h.pages.current().(*studyPage)
	h.toggle("rating")
	h.press("Predict")
	h.settle()
	if len(h.ws.Runs) != 2 || page.gallery.main.item.ID != "predict-scatter" {
		t.Fatalf("%d runs, and %q on show", len(h.ws.Runs), page.gallery.main.item.ID)
	}
	h.toggle("Split numbers into high and low")
	if page.main.Text != "Train" || !slices.Equal(studies.Detect.Settings(h.ws.State).Labels, []string{"rating"}) {
		t.Errorf("the button says %s, for %v", page.main.Text, studies.Detect.Settings(h.ws.State).Labels)
	}
	page.runs.SetSelectedIndex(1)
	if page.main.Text != "Predict" || page.run().Number != 2 {
		t.Errorf("choosing the second run shows %s and run %d", page.main.Text, page.run().Number)
	}
	h.toggle("group")
	if page.main.Text != "Train" {
		t.Error("ticking a class does not detect it")
	}
}

func TestOrientationsPageMapsAndSelects(t *testing.T) {
	h := newHarness(t, demotest.Folder(t, 8))
	h.pages.goTo(studies.Tuning.Page)
	h.press("Map")
	h.settle()
	page := h.pages.current().(*studyPage)
	if page.gallery.main.item.ID != "tuning-map" {
		t.Fatalf("%q is on show; %s", page.gallery.main.item.ID, h.dialogText())
	}
	visible[*widget.RadioGroup](h)[0].SetSelected("Select a few orientations")
	if page.main.Text != "Select orientations" || !page.gallery.placard.content.Visible() {
		t.Errorf("the button says %s", page.main.Text)
	}
	visible[*widget.RadioGroup](h)[0].SetSelected("Map what carries a label")
	page.gallery.main.onPick(charts.Pick{Filter: new(studies.Tuning.Settings(h.ws.State).Bank().Filter(3, 4))})
	h.expectDialog("Faces through one band")
}
