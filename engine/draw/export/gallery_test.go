package export_test

import (
	"flag"
	"path/filepath"
	"testing"

	"gaborscope/engine/draw/export"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/figure/figuretest"
	"gaborscope/engine/sys/parallel"
)

var gallery = flag.String("gallery", "", "write every sample figure, in every preset, into this folder to be looked at")

func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("needs -gallery FOLDER")
	}
	figures := append(figuretest.All(), figuretest.Awkward()...)
	for _, preset := range figure.Presets() {
		formats := []export.Format{export.SVG, export.PDF}
		if preset.Style.Height > 0 {
			formats = append(formats, export.PPTX)
		}
		outcome, err := exportAll(
			t.Context(),
			filepath.Join(*gallery, preset.ID),
			figures,
			preset.Style,
			formats,
			parallel.Silent,
		)
		if err != nil || len(outcome.Warnings) > 0 {
			t.Errorf("%s: %v %v", preset.ID, err, outcome.Warnings)
		}
	}
	for name, style := range map[string]figure.Style{
		"screen": figure.Screen(900, 600, 1, false), "small-screen": figure.Screen(400, 250, 1, true),
	} {
		if _, err := exportAll(
			t.Context(),
			filepath.Join(*gallery, name),
			figures,
			style,
			[]export.Format{export.PNG},
			parallel.Silent,
		); err != nil {
			t.Error(err)
		}
	}
}
