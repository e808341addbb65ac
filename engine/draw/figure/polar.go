package figure

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
	"gaborscope/engine/sys/lists"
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
		v.line(v.hairline(v.faint), canvas.Arc(centre, radius*ring.share, 0, 2*math.Pi, 120)...)
	}
	v.drawSpokes(centre, radius)
	v.line(v.hairline(v.rule), canvas.Arc(centre, radius, 0, 2*math.Pi, 120)...)
	for _, mark := range v.Marks {
		if !finite(mark.At) {
			continue
		}
		if !mark.Horizontal {
			y, x := math.Sincos(radians(mark.At))
			v.drawMark(mark, v.place(plotter.XY{X: x, Y: y}), v.place(plotter.XY{X: -x, Y: -y}))
		} else if share := v.scales[upward].share(mark.At); share > 0 && share <= 1 {
			v.drawMark(mark, canvas.Arc(centre, radius*vg.Length(share), 0, 2*math.Pi, 120)...)
		}
	}
	for _, t := range v.tracks {
		v.inGroup(t.series.Name, t.series.Colour, t.drawPetals)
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
		v.line(v.hairline(v.faint), centre, canvas.Towards(centre, radius, angle))
		if degrees <= 180 {
			side := canvas.Box{W: 1, H: 1}.Nearest(canvas.Towards(point(0.5, 0.5), -1, angle))
			at := canvas.Towards(centre, radius+v.tickGap()+v.arrowRoom(), angle)
			v.write(v.word(fmt.Sprintf("%d°", degrees)), at, side.X, side.Y, v.soft)
		}
	}
}

// drawPetals draws a series and its copy half a turn on as one closed, tinted shape.
func (t track) drawPetals() {
	half := len(t.xys)
	opposite := func(at plotter.XY) plotter.XY { return plotter.XY{X: -at.X, Y: -at.Y} }
	t.xys = slices.Concat(t.xys, lists.Map(t.xys, opposite), t.xys[:min(half, 1)])
	t.path = lists.Map(t.xys, t.place)
	if t.series.Shape != Points && !slices.ContainsFunc(t.path, func(at vg.Point) bool { return !placed(at) }) {
		t.tint(t.path, 0.16/float64(len(t.Series)))
	}
	t.drawLine()
	all := t.series.Shape == Points || t.series.Shape == LineAndPoints
	t.scatter(t.markerRadius(), func(i int) bool { return all || t.dotted(i%half) })
}
