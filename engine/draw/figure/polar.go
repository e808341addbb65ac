package figure

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
)

// polarView draws a chart of orientations, which repeat every half turn.
type polarView struct{ *chartView }

func (v polarView) margins(_, _ vg.Length) margins {
	label := v.word("180°")
	wide, tall := label.w+v.tickGap()+v.arrowRoom(), label.h+v.tickGap()+v.arrowRoom()
	return margins{left: wide, right: wide, top: tall, bottom: tall}
}

// arrowRoom is the ring outside the data that is kept for arrows.
func (v polarView) arrowRoom() vg.Length {
	_, lanes := v.arrowLanes()
	return vg.Length(min(lanes, 4)) * 0.5 * v.em
}

func (v polarView) draw(body canvas.Box) {
	v.lay(body)
	centre, radius := body.At(0.5, 0.5), body.W/2
	for _, ring := range v.numberTicks(v.scales[upward], upward, radius).ticks {
		v.Line(v.hairline(v.faint), canvas.Arc(centre, radius*ring.share, 0, 2*math.Pi, 120)...)
	}
	v.drawSpokes(centre, radius)
	v.Line(v.hairline(v.rule), canvas.Arc(centre, radius, 0, 2*math.Pi, 120)...)
	for _, mark := range v.Marks {
		if !mark.Horizontal {
			v.stroke(v.markPen(mark), []vg.Point{canvas.Towards(centre, radius, radians(mark.At)), canvas.Towards(centre, -radius, radians(mark.At))})
		} else if share := v.scales[upward].share(mark.At); share > 0 && share <= 1 {
			v.Line(v.markPen(mark), canvas.Arc(centre, radius*vg.Length(share), 0, 2*math.Pi, 120)...)
		}
	}
	for _, t := range v.tracks {
		v.drawPetals(t)
	}
	radii := v.scales[upward] // naming the rim gives the scale without cluttering the petals
	v.write(v.word("rim = "+radii.format(radii.Max, -1)), body.At(0.5, 0).Sub(point(0, v.tickGap())), 0.5, 1, v.soft)
	lanes, count := v.arrowLanes()
	for i, arrow := range v.Arrows {
		if finite(arrow.From + arrow.To) {
			out := radius + v.arrowRoom()*vg.Length(lanes[i]+1)/vg.Length(count)
			v.arrow(0.45*v.em, canvas.Arc(centre, out, radians(arrow.From), radians(arrow.To), 24)...)
		}
	}
	v.drawNotes(body)
}

func (v polarView) drawSpokes(centre vg.Point, radius vg.Length) {
	step := 45
	if radius < 3*v.em {
		step = 90
	}
	for degrees := 0; degrees < 360; degrees += step {
		angle := radians(float64(degrees))
		v.Line(v.hairline(v.faint), centre, canvas.Towards(centre, radius, angle))
		if degrees <= 180 {
			side := canvas.Box{W: 1, H: 1}.Nearest(canvas.Towards(point(0.5, 0.5), -1, angle))
			v.write(v.word(fmt.Sprintf("%d°", degrees)), canvas.Towards(centre, radius+v.tickGap()+v.arrowRoom(), angle), side.X, side.Y, v.soft)
		}
	}
}

// drawPetals draws a series and its copy half a turn on as one closed, tinted shape.
func (v polarView) drawPetals(t track) {
	l, half := v.look(t.series.Colour), t.path
	outline := slices.Clone(half)
	for _, at := range half {
		outline = append(outline, v.area.At(1, 1).Add(v.area.At(0, 0)).Sub(at))
	}
	if t.series.Shape != Points && len(outline) > 0 {
		if !slices.ContainsFunc(outline, func(at vg.Point) bool { return !placed(at) }) {
			v.Polygon(outline, faded(l.colour, 0.16/float64(len(v.Series))))
		}
		v.stroke(l.pen(v.lineWidth(len(v.Series))), append(outline, outline[0]))
	}
	for i, at := range outline {
		if placed(at) && (t.series.Shape == Points || t.series.Shape == LineAndPoints || slices.Contains(t.series.Dots, i%len(half))) {
			v.marker(l, at, v.markerRadius())
		}
	}
}
