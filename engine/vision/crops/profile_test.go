package crops

import (
	"os"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/sys/parallel"
)

func TestLabelledProfileWithDoubtfulEyesIsLeftOut(t *testing.T) {
	const london = "../../../../shared/data/london"
	if _, err := os.Stat(london); err != nil {
		t.Skip("needs the real faces")
	}
	demotest.Home(t)
	d, err := dataset.Open(t.Context(), london, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := d.Where([]string{"view=left_profile", "view=right_profile", "subject=044", "subject=114", "subject=008"})
	var files []string
	for _, row := range rows {
		files = append(files, d.Faces[row].File)
	}
	used := func(d *dataset.Dataset) (n int) {
		set, err := Load(t.Context(), d, rows, auto, parallel.Silent)
		for _, row := range rows {
			if err != nil || set.Usable(row) {
				n++
			}
		}
		return n
	}
	labelled := used(d)
	unlabelled := used(d.Edited(dataset.Edits{}.WithLabel(files, "view", "")))
	if labelled != 0 || unlabelled == 0 {
		t.Errorf("%d labelled profiles are used, and %d without their label", labelled, unlabelled)
	}
}
