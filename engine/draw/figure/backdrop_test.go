package figure_test

import (
	"testing"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/raster"
)

func TestABackdropStaysUnderItsValuesWhenRangesAreEdited(t *testing.T) {
	values := raster.NewPlane(40, 40) // black, but grey where x > 2 and y > 3
	for i := range values.Pix {
		if i%40 >= 20 && i/40 < 10 {
			values.Pix[i] = 0.5
		}
	}
	axis := figure.Axis{Max: 4}
	f := lone(figure.Chart{X: axis, Y: axis, Backdrop: &figure.Backdrop{Values: values, Max: 1}})
	edited, _ := restored(t, f.Edited(figure.Edits{XMin: new(1.0), YMax: new(6.0)}))
	for _, f := range []figure.Figure{f, edited} {
		pixels, layout := figure.Raster(f, screen)
		for x := 100; x < 750; x++ {
			for y := 40; y < 540; y += 7 {
				hit, _ := layout.Locate(float64(x), float64(y))
				got := pixels.RGBAAt(x, y).R
				wrongGrey := hit.X > 2.1 && hit.Y > 3.1 && hit.Y < 3.9 && got != 127
				wrongBlack := (hit.X < 1.9 && hit.Y < 3.9 || hit.Y < 2.9) && got != 0
				if wrongGrey || wrongBlack || hit.Y > 4.1 && got != 255 {
					t.Fatalf("the level at (%.2f, %.2f) is %d", hit.X, hit.Y, got)
				}
			}
		}
	}
}
