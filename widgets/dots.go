package widgets

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"fyne.io/fyne/v2"
)

// dots are small squares of one colour. Hundreds of canvas objects would slow every frame, so they are painted.
type dots struct {
	places []fyne.Position
	side   float32
	colour color.Color
}

// paint draws them at so many pixels to a unit.
func (d dots) paint(onto *image.RGBA, scale float32) {
	whole := func(units float32) int { return int(math.Round(float64(units * scale))) }
	side := max(whole(d.side), 1)
	ink := image.NewUniform(d.colour)
	for _, place := range d.places {
		corner := image.Pt(whole(place.X-d.side/2), whole(place.Y-d.side/2))
		draw.Draw(onto, image.Rect(0, 0, side, side).Add(corner), ink, image.Point{}, draw.Over)
	}
}
