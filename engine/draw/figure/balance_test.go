package figure

import (
	"image"
	"math"
	"testing"
)

func curvePanel(square bool) Panel {
	line := Series{X: []float64{0, 1}, Y: []float64{0, 1}}
	return Panel{Chart: &Chart{X: Axis{Label: "x"}, Y: Axis{Label: "y"}, Square: square, Series: []Series{line}}}
}

func photoPanel(w, h int) Panel {
	return Panel{Pictures: &Pictures{Tiles: []Tile{{Photo: image.NewGray(image.Rect(0, 0, w, h))}}}}
}

func TestAThirdPanelInAColumnStandsInTheMiddle(t *testing.T) {
	f := Figure{Panels: []Panel{curvePanel(true), curvePanel(true), curvePanel(true)}}
	_, layout := Draw(f, Style{Width: 89, DPI: 300, TypeSize: 7})
	above := layout.cells[0].body.Union(layout.cells[1].body)
	last := layout.cells[2].body
	if last.Y < above.Bottom() || math.Abs(float64(last.At(0.5, 0).X-above.At(0.5, 0).X)) > 1 {
		t.Errorf("%v is not centred under %v", last, above)
	}
	if layout.cells[0].chart.unlabelled[across] {
		t.Error("a chart with none straight below it has no tick labels")
	}
}

func TestSquareChartsAndPicturesInARowAreEquallyTall(t *testing.T) {
	f := Figure{Panels: []Panel{curvePanel(true), curvePanel(true), photoPanel(70, 100), photoPanel(70, 100)}}
	_, layout := Draw(f, Style{Width: 340, Height: 150, DPI: 192, TypeSize: 18})
	for _, c := range layout.cells {
		if math.Abs(float64(c.body.H/layout.cells[0].body.H)-1) > 0.02 {
			t.Errorf("%v stands beside %v", c.body, layout.cells[0].body)
		}
	}
}

func TestCurvesOnASlideGiveWayToFaces(t *testing.T) {
	f := Figure{Columns: 2, Panels: []Panel{photoPanel(2, 1), photoPanel(2, 1), curvePanel(false), curvePanel(false)}}
	_, layout := Draw(f, Slide(false))
	faces := layout.cells[0].body.H
	curve := layout.cells[2].body.H
	if faces < curve {
		t.Errorf("the faces are %.0f high and the curve %.0f", faces, curve)
	}
}
