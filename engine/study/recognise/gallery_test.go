package recognise

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"gaborscope/engine/data/clips"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
)

// twoClipsEach gives each of four people a clip of two frames and one of four.
func twoClipsEach(t *testing.T) *dataset.Dataset {
	recipe := studytest.Small()
	recipe.People, recipe.Photos = 4, 6
	folder := t.TempDir()
	for i, f := range studytest.Synthetic(t, recipe).Faces {
		frame := i % recipe.Photos
		name := fmt.Sprintf("%s-%c%d.pgm", f.Subject, "aabbbb"[frame], frame)
		if err := os.WriteFile(filepath.Join(folder, name), f.Pixels, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	d := studytest.Must(importer.Open(t.Context(), folder, importer.Options{NumberedFPS: clips.DefaultRate}))(t)
	for i := range d.Faces {
		d.Faces[i].Subject, d.Faces[i].Anonymous = d.Faces[i].File[:2], false
	}
	d.SubjectFrom = "the names"
	return d
}

func checkClipsAreApart(t *testing.T, r *Result) {
	t.Helper()
	enrolled := map[string]bool{}
	for _, sample := range r.Gallery {
		enrolled[clips.FileOf(r.Cohort.Files[sample])] = true
	}
	for _, sample := range r.Probes {
		if file := r.Cohort.Files[sample]; enrolled[clips.FileOf(file)] {
			t.Errorf("%s is matched with its own clip", file)
		}
	}
}

func TestTheGalleryTakesWholeClips(t *testing.T) {
	d := twoClipsEach(t)
	for _, random := range []bool{true, false} {
		s := Defaults()
		s.Features, s.Random = []string{Eigenfaces}, random
		r := studytest.Must(runOn(t, d, s))(t)
		checkClipsAreApart(t, r)
		if r.Settings.Train != 1 || len(r.Gallery)+len(r.Probes) != len(d.Faces) {
			t.Errorf("%d clips each give a gallery of %d, and %d probes", r.Settings.Train, len(r.Gallery),
				len(r.Probes))
		}
	}
}

func TestOneClipOfEachPersonIsRefused(t *testing.T) {
	d := twoClipsEach(t)
	for i := range d.Faces {
		d.Faces[i].Subject = d.Faces[i].Source()
	}
	_, err := runOn(t, d, Defaults())
	studytest.Refused(t, err, "nobody has two")
}

func TestAColumnCannotPutOneClipOnBothSides(t *testing.T) {
	d := twoClipsEach(t)
	studytest.SetLabel(d, "known", func(face int) bool { return face%6 == 0 })
	s := Defaults()
	s.Features, s.Split = []string{Eigenfaces}, "known"
	r := studytest.Must(runOn(t, d, s))(t)
	checkClipsAreApart(t, r)
	if len(r.Probes) != 16 || !studytest.HasNote(r.Remarks, study.Note{Kind: study.CopiedProbes, Count: 4}) {
		t.Errorf("%d probes, with the notes %v", len(r.Probes), r.Remarks)
	}
	studytest.SetLabel(d, "known", func(face int) bool { return face%2 == 0 })
	_, err := runOn(t, d, s)
	studytest.Refused(t, err, "left to recognise")
}
