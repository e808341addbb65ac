package widgets

import (
	"image"
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
)

func TestDotsAreCentredOnTheirPlaces(t *testing.T) {
	layer := image.NewRGBA(image.Rect(0, 0, 20, 20))
	outside := fyne.NewPos(-50, 400)
	dots{[]fyne.Position{{X: 5, Y: 3}, outside}, 2, color.White}.paint(layer, 2)
	want := image.Rect(8, 4, 12, 8)
	for y := range 20 {
		for x := range 20 {
			if isPainted := layer.RGBAAt(x, y).A > 0; isPainted != image.Pt(x, y).In(want) {
				t.Fatalf("pixel %d, %d: painted is %t", x, y, isPainted)
			}
		}
	}
}
