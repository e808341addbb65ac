package figure_test

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/figure/figuretest"
)

var rewrite = flag.Bool("rewrite", false, "write the golden pictures anew; look at them before committing")

var goldenIDs = []string{
	"edited", "det-grid-2", "bars", "points", "bank-size", "hog-2", "polar", "histogram", "rate", "match",
	"operators", "weights", "table", "heat", "gaps",
}

func TestFiguresLookLikeTheirGoldenPictures(t *testing.T) {
	const mostChanged = 40 // pixels; a lost marker or digit is more
	all := slices.Concat(figuretest.All(), figuretest.Awkward())
	for i, id := range goldenIDs {
		f := all[slices.IndexFunc(all, func(f figure.Figure) bool { return f.ID == id })]
		got, _ := figure.Raster(f, figure.Screen(480, 320, 1, i%5 == 4))
		path := filepath.Join("testdata", id+".png")
		if *rewrite {
			writePNG(t, path, got)
		}
		if changed := changedPixels(got, readPNG(t, path)); changed > mostChanged {
			t.Errorf("%s differs in %d pixels; if that is meant, run this test with -rewrite", path, changed)
		}
	}
}

// changedPixels overlooks the faint differences that rounding makes from one processor to another.
func changedPixels(got *image.RGBA, want image.Image) (count int) {
	const faint = 48 << 8
	differs := func(a, b uint32) bool { return max(a, b)-min(a, b) > faint }
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			r, g, b, _ := got.At(x, y).RGBA()
			wantR, wantG, wantB, _ := want.At(x, y).RGBA()
			if differs(r, wantR) || differs(g, wantG) || differs(b, wantB) {
				count++
			}
		}
	}
	return count
}

func writePNG(t *testing.T, path string, picture image.Image) {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

func readPNG(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}
