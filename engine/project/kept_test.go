package project

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gaborscope/engine/draw/figure"
)

func keptChart(id string) Kept {
	chart := &figure.Chart{Series: []figure.Series{{Name: "a", X: []float64{0, 1}, Y: []float64{0.25, math.NaN()}}}}
	snapshot := &Snapshot{
		Figure:   figure.Figure{ID: id, Title: "Errors", Panels: []figure.Panel{{Chart: chart}}},
		Name:     "Error rates",
		Findings: []string{"A quarter were wrong."},
		Origin:   Origin{Section: "Detect", Stamp: "then", Study: "detect", Settings: []byte(`{"c":1}`)},
	}
	return Kept{ID: id, Style: figure.Slide(false)}.Showing(snapshot)
}

func storyOf(kept ...Kept) (f Figures) {
	for _, k := range kept {
		f, _ = f.WithKept(k)
	}
	return f
}

func idsOf(f Figures) (ids []string) {
	for _, k := range f.Kept {
		ids = append(ids, k.ID)
	}
	return ids
}

func TestStoryOpensWithItsTitleAndClosesWithItsSummary(t *testing.T) {
	f := storyOf(keptChart("a"), keptChart(SummarySlide), keptChart("a"), keptChart(TitleSlide))
	want := []string{"title-1", "a-1", "a-2", "summary-1"}
	moved := f.Moved("a-1", 9).Moved("a-2", -1)
	if !slices.Equal(idsOf(f), want) || !slices.Equal(idsOf(moved), []string{"a-2", "title-1", "summary-1", "a-1"}) {
		t.Errorf("the story is %q, and after moving %q", idsOf(f), idsOf(moved))
	}
}

func TestSnapshotIsWrittenOnceAndGoesWithItsLastFigure(t *testing.T) {
	single := keptChart("a")
	state := NewState("story", Source{})
	state.Figures = storyOf(single, Combine("Both", single.Style, []Kept{single, keptChart("b")}))
	p, err := Create(filepath.Join(t.TempDir(), "story"+Extension), Contents{State: state})
	if err != nil {
		t.Fatal(err)
	}
	path := snapshotPath(p.Folder, single.File)
	first, firstErr := os.Stat(path)
	state.Figures = state.Figures.Without("a-1")
	saveErr := p.Save(state)
	second, secondErr := os.Stat(path)
	c, err := Read(p.Folder, nil)
	if err := errors.Join(firstErr, saveErr, secondErr, err); err != nil {
		t.Fatal(err)
	}
	if !os.SameFile(first, second) || c.State.Figures.Kept[0].Parts[1].Snapshot.Figure.ID != "b" {
		t.Error("the snapshot was written again, or a part was lost")
	}
	state.Figures = state.Figures.Without("combined-1")
	if err := errors.Join(p.Save(state), p.Close()); err != nil || !missing(path) {
		t.Errorf("the file of a removed figure stays (%v)", err)
	}
}

func TestDamagedSnapshotIsNamedAndLeftAlone(t *testing.T) {
	damaged := keptChart("a")
	state := NewState("story", Source{})
	state.Figures = storyOf(damaged, keptChart("b"))
	p, err := Create(filepath.Join(t.TempDir(), "story"+Extension), Contents{State: state})
	if err != nil {
		t.Fatal(err)
	}
	path := snapshotPath(p.Folder, damaged.File)
	writeErr := os.WriteFile(path, []byte("{"), 0o600)
	c, err := Read(p.Folder, nil)
	if err := errors.Join(writeErr, err, p.Save(c.State), p.Close()); err != nil {
		t.Fatal(err)
	}
	if len(c.Notes) != 1 || c.State.Figures.Kept[1].Snapshot == nil || missing(path) {
		t.Errorf("notes %q", c.Notes)
	}
}

func TestKeptFigureOfVersion1Opens(t *testing.T) {
	s, err := snapshotFormat.Read("testdata/kept-figure1.json")
	if err != nil {
		t.Fatal(err)
	}
	y := s.Figure.Panels[0].Chart.Series[0].Y
	if y[0] != 0.25 || !math.IsNaN(y[1]) || s.Name != "Error rates" || len(s.Findings) != 1 ||
		s.Origin.Stamp != "then" || string(s.Origin.Settings) != `{"c":1}` {
		t.Errorf("the sample reads as %+v", s)
	}
}
