package cli

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/table"
)

func TestYawPicksTheTurnedFaces(t *testing.T) {
	demotest.Home(t)
	out := succeed(t, "inspect", demotest.Folder(t, 2), "--where", "yaw>12", "--align", "none")
	views := slices.Compact(column(t, filepath.Join(out, "faces.csv"), "view"))
	if !slices.Equal(views, []string{"right"}) {
		t.Errorf("the views are %q", views)
	}
}

func TestPosesReadBackAreNotDoubledAndLeaveTheNeutrals(t *testing.T) {
	demotest.Home(t)
	folder := demotest.Folder(t, 2)
	first := filepath.Join(succeed(t, "inspect", folder), "faces.csv")
	second := filepath.Join(succeed(t, "inspect", folder, "--table", first), "faces.csv")
	before, err := table.Read(first)
	must(t, err)
	after, err := table.Read(second)
	must(t, err)
	if !slices.Equal(before.Header, after.Header) || !slices.Equal(column(t, first, "yaw"), column(t, second, "yaw")) {
		t.Errorf("%q became %q", before.Header, after.Header)
	}
	problems := strings.Join(column(t, second, "problem"), " ")
	if strings.Contains(problems, "no neutral") {
		t.Error(problems)
	}
}
