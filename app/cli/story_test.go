package cli

import (
	"path/filepath"
	"testing"

	"gaborscope/app/catalogue"
	"gaborscope/engine/data/demo/demotest"
)

func TestDeckIsTheShortStoryUnlessAllIsAskedFor(t *testing.T) {
	data := demotest.Folder(t, 4)
	slides := func(figures string) int {
		return demotest.Slides(t, succeed(t, "detect", data, "--labels", "AU25", "--features", "raw", "--dpi", "50",
			"--figures", figures))
	}
	story := slides("pptx")
	all := slides("all")
	if story < 4 || story > catalogue.MostProposed || all <= story {
		t.Errorf("the story has %d slides, and everything %d", story, all)
	}
}

func TestParticipantsArePicturedOnlyWhenAskedFor(t *testing.T) {
	data := demotest.Folder(t, 4)
	pictured := func(flags ...string) bool {
		out := succeed(t, append([]string{"average", data, "--dpi", "50"}, flags...)...)
		if !exists(filepath.Join(out, "average-hog.png")) {
			t.Errorf("with %q there are no averages", flags)
		}
		return exists(filepath.Join(out, "sample-faces.png"))
	}
	if pictured() || pictured("--figures", "all") || !pictured("--individuals") {
		t.Error("sample faces must come with --individuals, and only then")
	}
}
