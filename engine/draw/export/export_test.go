package export_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"gaborscope/engine/draw/export"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/figure/figuretest"
	"gaborscope/engine/sys/parallel"
)

var small = figure.Style{Width: 127, Height: 76.2, DPI: 150, TypeSize: 8}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func written(t *testing.T, f figure.Figure, s figure.Style, format export.Format) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := export.Write(&file, f, s, format); err != nil {
		t.Fatalf("%s as %s: %v", f.ID, format, err)
	}
	return file.Bytes()
}

func curves(names ...string) figure.Figure { return figuretest.DET(names, 40) }

func TestExportingTwiceGivesTheSameBytes(t *testing.T) {
	build := func() figure.Figure {
		parts := []figure.Figure{
			curves("a", "b").Edited(figure.Edits{XLabel: "*x* ∇ **y** ***z***"}),
			figuretest.Bank(2, 3),
			figuretest.Weights(),
		}
		return figure.Combine("all", figuretest.Title, parts)
	}
	for _, format := range export.Formats() {
		first := written(t, build(), small, format)
		for range 3 { // a map's order can repeat by chance
			if !bytes.Equal(first, written(t, build(), small, format)) {
				t.Errorf("%s differs from one export to the next", format)
			}
		}
	}
}

func TestNoFormatDependsOnFacesThatAreLeftOut(t *testing.T) {
	person := func(seed int) figure.Figure {
		face := figuretest.Face(seed)
		return figure.Figure{Panels: []figure.Panel{
			{Pictures: &figure.Pictures{Faces: true, Tiles: []figure.Tile{{Photo: face.Grey(0, 1)}, {Values: face}}}},
			curves("a").Panels[0],
		}}
	}
	without := small
	without.NoFaces = true
	for _, format := range export.Formats() {
		if bytes.Equal(written(t, person(0), small, format), written(t, person(5), small, format)) {
			t.Errorf("%s does not show the face at all", format)
		}
		if !bytes.Equal(written(t, person(0), without, format), written(t, person(5), without, format)) {
			t.Errorf("%s still shows the face", format)
		}
	}
}

func names(t *testing.T, folder string) (all []string) {
	t.Helper()
	for _, entry := range must(os.ReadDir(folder)) {
		if !strings.HasPrefix(entry.Name(), ".gaborscope-") {
			all = append(all, entry.Name())
		}
	}
	return all
}

func TestAllKeepsFilesInTheFolderAndApart(t *testing.T) {
	var figures []figure.Figure
	for _, id := range []string{"../x", "<script>", "same", "Same"} {
		figures = append(figures, curves("a"))
		figures[len(figures)-1].ID = id
	}
	figures = append(figures, figuretest.Sheet())
	root := t.TempDir()
	folder := filepath.Join(root, "out")
	outcome, err := exportAll(
		t.Context(),
		folder,
		figures,
		small,
		[]export.Format{export.CSV, export.SVG, export.HTML},
		parallel.Silent,
	)
	// The sheet of photographs has no numbers.
	if err != nil || len(outcome.Files) != 9 || len(names(t, folder)) != 9 || len(names(t, root)) != 1 {
		t.Fatalf("%v: reported %v, wrote %v", err, outcome.Files, names(t, folder))
	}
	for _, name := range names(t, folder) {
		if strings.ContainsAny(name, "<>") || strings.Contains(name, "..") {
			t.Errorf("unsafe name %q", name)
		}
	}
}

func TestAFailedExportLeavesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	kept := curves("a")
	kept.ID = "kept"
	svg := []export.Format{export.SVG}
	path := must(exportAll(t.Context(), folder, []figure.Figure{kept}, small, svg, parallel.Silent)).Files[0]
	before := must(os.ReadFile(path))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	other := curves("b")
	other.ID = "kept"
	if _, err := exportAll(
		cancelled,
		folder,
		[]figure.Figure{other},
		small,
		export.Formats(),
		parallel.Silent,
	); !errors.Is(
		err,
		context.Canceled,
	) {
		t.Errorf("cancelled All: %v", err)
	}
	if _, err := exportAll(
		t.Context(),
		folder,
		[]figure.Figure{other},
		figure.Style{},
		[]export.Format{export.CSV, export.SVG},
		parallel.Silent,
	); err == nil {
		t.Error("a style of no size was accepted")
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) || !slices.Equal(names(t, folder), []string{"kept.svg"}) {
		t.Errorf("the folder changed, and now holds %v", names(t, folder))
	}
	if _, err := exportAll(
		t.Context(),
		path,
		[]figure.Figure{other},
		small,
		[]export.Format{export.SVG},
		parallel.Silent,
	); err == nil ||
		!strings.Contains(err.Error(), "cannot write in "+path) {
		t.Errorf("saving where no folder can be made: %v", err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAFullDiskIsReported(t *testing.T) {
	for _, format := range export.Formats() {
		if err := export.Write(fullDisk{}, curves("a"), small, format); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func TestAbsurdSizesAreRefused(t *testing.T) {
	for want, style := range map[string]figure.Style{
		"width":      {Width: math.NaN(), DPI: 300, TypeSize: 8},
		"height":     {Width: 100, Height: -1, DPI: 300, TypeSize: 8},
		"resolution": {Width: 100, DPI: 1e6, TypeSize: 8},
		"type size":  {Width: 100, DPI: 300},
		"too large":  {Width: 20, DPI: 300, TypeSize: 96},
		"million":    {Width: 2000, Height: 2000, DPI: 2400, TypeSize: 8},
	} {
		if err := export.Write(
			fullDisk{},
			curves("a"),
			style,
			export.PNG,
		); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want a word on %q", style, err, want)
		}
	}
	for _, preset := range figure.Presets() {
		if err := preset.Style.Check(); err != nil {
			t.Errorf("%s: %v", preset.ID, err)
		}
	}
}

func TestCharactersWithNoFontAreReported(t *testing.T) {
	warnings := func(name string, format export.Format) string {
		outcome := must(
			exportAll(
				t.Context(),
				t.TempDir(),
				[]figure.Figure{curves(name)},
				small,
				[]export.Format{format},
				parallel.Silent,
			),
		)
		return strings.Join(outcome.Warnings, "\n")
	}
	if got := warnings("smile \u0378", export.SVG); !strings.Contains(got, "U+0378") {
		t.Errorf("the warning is %q", got)
	}
	if got := warnings(figuretest.Title+" ∇ Ж", export.SVG) + warnings("smile \u0378", export.CSV); got != "" {
		t.Errorf("needless warning %q", got)
	}
}

func TestParseFormats(t *testing.T) {
	for list, want := range map[string][]export.Format{
		"none": nil, "PNG, tif,png": {export.PNG, export.TIFF}, "all": append(export.Formats(), export.HTML),
	} {
		if got, err := export.ParseFormats(list); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: %v, %v", list, got, err)
		}
	}
	if _, err := export.ParseFormats("png,eps"); err == nil || !strings.Contains(err.Error(), `"eps"`) {
		t.Errorf("eps: %v", err)
	}
}

func BenchmarkFormats(b *testing.B) {
	figures, doubleColumn := figuretest.All(), figure.Presets()[4].Style
	for _, format := range export.Formats() {
		b.Run(string(format), func(b *testing.B) {
			var file bytes.Buffer
			for b.Loop() {
				file.Reset()
				for _, f := range figures {
					if err := export.Write(
						&file,
						f,
						doubleColumn,
						format,
					); err != nil &&
						!errors.Is(err, export.ErrNoNumbers) {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Milliseconds())/float64(b.N*len(figures)), "ms/figure")
			b.ReportMetric(float64(file.Len()/len(figures))/1000, "kB/figure")
		})
	}
}
