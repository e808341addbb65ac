package app

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/catalogue"
	"gaborscope/app/page"
	"gaborscope/app/studies"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/features"
)

func TestWindowAsksOnceWhoIsWho(t *testing.T) {
	h := newHarness(t, demotest.Nameless(t, 6))
	h.train(0)
	h.expectDialog("who is in each photo")
	h.until("faces are shown", func() bool {
		return len(visible[*canvas.Image](h)) >= page.StripPeople*page.StripPhotos
	})
	h.press("Go on")
	h.settle()
	if len(h.ws.Runs) > 0 {
		t.Fatal("it trained with no answer")
	}
	h.press("Train")
	first := visible[*widget.RadioGroup](h)[0]
	first.SetSelected(first.Options[0])
	h.press("Go on")
	h.until("it has trained", func() bool { return len(h.ws.Runs) == 1 })
	h.press("Train")
	h.settle()
	if len(h.ws.Runs) != 2 || len(h.ws.Runs[1].Result.About().Cohort.Subjects) != 6 {
		t.Errorf("%d runs, of %d people", len(h.ws.Runs), h.ws.People)
	}
}

func TestWindowAsksBeforeLosingMostOfAClass(t *testing.T) {
	photos := demotest.Folder(t, 8)
	demotest.Spoil(t, photos, "view", "left", 10)
	h := newHarness(t, photos)
	h.changeDetect(func(s *detect.Settings) { s.Delta = false })
	h.train(0)
	h.expectDialog("10 of 16 (62%) where view is left")
	if len(h.ws.Runs) > 0 {
		t.Fatal("it trained without asking")
	}
	h.press("Go on")
	h.settle()
	if summary := h.ws.Runs[0].Result.About().Cohort.Summary(); !strings.Contains(summary, "10 of 16") {
		t.Errorf("the run says %q", summary)
	}
}

func (h *harness) trainOn(labels ...string) {
	h.changeDetect(func(s *detect.Settings) {
		s.Labels = labels
		s.Features = []string{features.Raw}
	})
	h.pages.GoTo(studies.Detect.Page)
	h.press("Train")
	h.settle()
}

func (h *harness) figure(id string) figure.Figure {
	for _, item := range catalogue.Items(h.ws.Contents().Listing()) {
		if item.ID == id {
			f, err := catalogue.Figure(h.t.Context(), h.ws.Contents().Edited(item))
			must(h.t, err)
			return f
		}
	}
	h.t.Fatalf("there is no figure %s", id)
	return figure.Figure{}
}

func TestEditsBelongToWhatTheyDescribe(t *testing.T) {
	h := newHarness(t, demotest.Folder(t, 6))
	titles := func() []string {
		f := h.figure("det")
		all := []string{f.Title}
		for _, panel := range f.Panels {
			all = append(all, panel.Title)
		}
		return all
	}
	h.trainOn("AU25", "AU1")
	edits := figure.Edits{Title: "Mouth and brows"}.WithPanelTitle(0, h.figure("det").PanelNames()[0], "Lips part")
	key := h.ws.Contents().KeyOf("det")
	h.ws.Update(func(s *project.State) { s.Figures = s.Figures.WithEdits(key, edits) })
	edited := titles()
	if edited[0] != "Mouth and brows" || edited[1] != "Lips part" {
		t.Fatalf("the titles are %q", edited)
	}
	h.trainOn("AU12", "AU25")
	if got := titles(); got[0] == edited[0] || got[1] == "Lips part" || got[2] != "Lips part" {
		t.Errorf("after a run on other labels the titles are %q", got)
	}
	h.trainOn("AU25", "AU1")
	if got := titles(); !slices.Equal(got, edited) {
		t.Errorf("back on the first labels the titles are %q", got)
	}
}

func TestRunOfTheEarlierMethodIsMarkedAndRunAgainInOneClick(t *testing.T) {
	h := newHarness(t, demotest.Folder(t, 4))
	h.trainOn("AU25")
	studies.Detect.ResultOf(h.ws.Runs[0]).Method = study.SecondMethod
	h.changeDetect(func(s *detect.Settings) { s.Labels = []string{"AU1"} })
	if opened := h.pages.current().(*page.StudyPage); !strings.HasPrefix(opened.Runs.Selected, "(earlier method)") {
		t.Errorf("the run is listed as %q", opened.Runs.Selected)
	}
	h.press("Run again")
	h.settle()
	if again := h.ws.Runs[1]; again.ByEarlierMethod() || studies.Detect.ResultOf(again).Labels[0].Name != "AU25" {
		t.Errorf("the new run is %s", again.Name)
	}
}

func TestARunCountsOnlyThePeopleWhoHaveItsLabel(t *testing.T) {
	h := newHarness(t, demotest.Folder(t, 9))
	for i, value := range h.ws.Column("AU25").Values {
		if f := h.ws.Data.Faces[i]; f.Subject <= "p005" {
			h.ws.Edit(func(e dataset.Edits) dataset.Edits { return e.WithLabel([]string{f.File}, "coded", value) })
		}
	}
	h.settle()
	h.trainOn("coded")
	caution := h.pages.current().(*page.StudyPage).Caution.String()
	if !strings.Contains(caution, "of 5 people") || !strings.Contains(caution, "So few people") {
		t.Errorf("the caution is %q", caution)
	}
}
