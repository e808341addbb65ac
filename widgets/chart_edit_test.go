package widgets

import (
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/figure/figuretest"
)

func TestAClickOnATitleAsksToEditIt(t *testing.T) {
	test.NewTempApp(t)
	chart := NewChart(func(err error) { t.Error(err) })
	// A picture of twice the widget's pixels, away from its corner.
	_, chart.layout = figure.Draw(figuretest.Summary(), figure.Screen(1200, 800, 2, false))
	chart.pixels = image.Pt(1200, 800)
	chart.picture.Resize(fyne.NewSize(600, 400))
	chart.picture.Move(fyne.NewPos(100, 50))
	var edited []figure.Element
	click := fyne.NewPos(125, 72)
	chart.OnEdit = func(spot figure.Spot, at fyne.Position, size fyne.Size) {
		edited = append(edited, spot.Element)
		if within := click.Subtract(at); min(within.X, within.Y) < 0 || within.X > size.Width || size.Height > 40 {
			t.Errorf("the title is %v at %v", size, at)
		}
	}
	test.TapAt(chart, click)
	test.TapAt(chart, fyne.NewPos(25, 22))
	if len(edited) != 1 || edited[0] != figure.Title {
		t.Errorf("edited %v", edited)
	}
}
