package widgets

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestNamesFitTheirCellAndKeepBothEnds(t *testing.T) {
	newScreen(t)
	const name = "Rafd090_01_Caucasian_female_angry_frontal"
	for _, width := range []float32{LeastCellWidth, UsualCellWidth, 160, MostCellWidth} {
		first, second := inTwoLines(name, width)
		for _, line := range []string{first, second} {
			if fyne.MeasureText(line, captionSize, fyne.TextStyle{}).Width > width+cellMargin*2 {
				t.Errorf("%q is wider than %g", line, width)
			}
		}
		whole := first + second
		hasEnds := strings.HasPrefix(whole, "Rafd090") && strings.HasSuffix(whole, "frontal")
		if !hasEnds || width >= 160 && whole != name {
			t.Errorf("at %g the name reads %q", width, whole)
		}
	}
}
