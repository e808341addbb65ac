package workspace

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gaborscope/app/catalogue"
	"gaborscope/engine/draw/export"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/project"
	"gaborscope/engine/sys/parallel"
)

func TestOldCombinationThatCannotBeMadeIsNamedInAnExport(t *testing.T) {
	contents := newBench(t).Contents()
	contents.State.Figures.Combined = []project.Combination{
		{ID: "combined-1", Title: "Counts", Parts: []string{"label-counts", "faces-per-subject"}},
		{ID: "combined-2", Title: "Of a deleted run", Parts: []string{"label-counts", "det"}},
	}
	folder, err := datafiles.Open(contents.Data, filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	order := catalogue.Order{Formats: []export.Format{export.CSV}, Scope: catalogue.StoryAlone}
	outcome, err := contents.Export(t.Context(), folder, order, parallel.Silent)
	names := func(title string) bool {
		return slices.ContainsFunc(outcome.Warnings, func(w string) bool { return strings.HasPrefix(w, title+":") })
	}
	if err != nil || names("Counts") || !names("Of a deleted run") {
		t.Errorf("%v; warnings %q", err, outcome.Warnings)
	}
}
