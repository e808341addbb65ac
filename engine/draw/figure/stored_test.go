package figure_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/figure/figuretest"
)

func restored(t *testing.T, f figure.Figure) (figure.Figure, []byte) {
	t.Helper()
	stored, err := json.Marshal(f)
	if err != nil {
		t.Fatal(f.ID, err)
	}
	var back figure.Figure
	if err := json.Unmarshal(stored, &back); err != nil {
		t.Fatal(f.ID, err)
	}
	return back, stored
}

func TestAStoredFigureKeepsItsPixelsAndNumbers(t *testing.T) {
	jpeg := image.NewYCbCr(image.Rect(0, 0, 8, 8), image.YCbCrSubsampleRatio420)
	for i := range jpeg.Y {
		jpeg.Y[i] = uint8(4 * i)
	}
	tiles := []figure.Tile{{Photo: jpeg}, {}}
	photo := figure.Figure{Panels: []figure.Panel{{Pictures: &figure.Pictures{Tiles: tiles}}}}
	figures := slices.Concat(figuretest.All(), figuretest.Awkward(), []figure.Figure{photo})
	for seed := range uint64(30) {
		figures = append(figures, figuretest.Random(seed))
	}
	style := figure.Screen(500, 350, 1, false)
	for _, f := range figures {
		back, stored := restored(t, f)
		want, _ := figure.Raster(f, style)
		got, _ := figure.Raster(back, style)
		_, wantRows := f.Numbers()
		_, gotRows := back.Numbers()
		_, again := restored(t, back)
		if !bytes.Equal(got.Pix, want.Pix) || !reflect.DeepEqual(gotRows, wantRows) || !bytes.Equal(stored, again) {
			t.Errorf("%s has changed", f.ID)
		}
	}
}

func TestStoringKeepsEditsAndOddNumbers(t *testing.T) {
	f := figuretest.DET([]string{"a", "b"}, 2000).Edited(figure.Edits{
		XLabel: "the *x*", Series: []figure.SeriesEdit{{Name: "a", Rename: "**A**"}},
	})
	f.Panels[0].Chart.Marks = []figure.Mark{{At: math.Inf(-1)}, {At: 0.1 + 1e-17}}
	back, stored := restored(t, f)
	if !reflect.DeepEqual(back, f) {
		t.Error("the figure has changed")
	}
	if numbers := 2 * 4 * 2000; len(stored) > 5*numbers {
		t.Errorf("%d numbers take %d bytes", numbers, len(stored))
	}
}

// kept opens a sample. Samples are never written again: they stand for what users have kept.
func kept(t *testing.T, path string) figure.Figure {
	t.Helper()
	stored, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var f figure.Figure
	if err := json.Unmarshal(stored, &f); err != nil {
		t.Fatal(err)
	}
	_, again := restored(t, f)
	if !slices.Equal(keys(t, again), keys(t, stored)) {
		t.Errorf("a field has been renamed: %q became %q", keys(t, stored), keys(t, again))
	}
	return f
}

func TestTheFirstStoredFormStillOpens(t *testing.T) {
	f := kept(t, "testdata/stored1.json")
	chart, tile := f.Panels[0].Chart, f.Panels[1].Pictures.Tiles[0]
	if chart.X.Scale != figure.Probit || chart.Series[0].Y[19] != 0 || tile.Photo.Bounds().Dx() != tile.Values.W {
		t.Errorf("the sample opens as %+v", chart)
	}
}

func TestAStoredCloudOfFacesStillOpens(t *testing.T) {
	f := kept(t, "testdata/stored1-cloud.json")
	s := f.Panels[0].Chart.Series[0]
	if s.Shape != figure.Cloud || !slices.Equal(s.Y, []float64{4, -1, 2.5}) || len(s.Faces) != 1 || !f.HasFaces() {
		t.Fatalf("the sample opens as %+v", s)
	}
	if face := s.Faces[0]; face.Point != 2 || face.Photo.At(1, 0) != (color.Gray{Y: 80}) {
		t.Errorf("its face opens as %+v", face)
	}
}

func keys(t *testing.T, stored []byte) (all []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(`"(\w+)":`).FindAllSubmatch(stored, -1) {
		all = append(all, string(match[1]))
	}
	slices.Sort(all)
	return all
}
