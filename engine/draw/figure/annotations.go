package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
)

func (p painter) drawMark(mark Mark, line ...vg.Point) {
	pen := look{colour: p.look(mark.Colour).colour, dashes: []vg.Length{4, 3}}.pen(0.09 * p.em)
	p.inGroup(cmp.Or(mark.Name, "Mark"), mark.Colour, func() { p.line(pen, line...) })
}

func (a Arrow) reaches(b Arrow) bool { return max(a.From, a.To) >= min(b.From, b.To) }

// arrowLanes gives each arrow the first lane in which it meets no other, and counts the lanes.
func (v *chartView) arrowLanes() (lanes []int, count int) {
	for _, arrow := range v.Arrows {
		var blocked []int
		for j, lane := range lanes {
			if arrow.reaches(v.Arrows[j]) && v.Arrows[j].reaches(arrow) {
				blocked = append(blocked, lane)
			}
		}
		lane := 0
		for slices.Contains(blocked, lane) {
			lane++
		}
		lanes, count = append(lanes, lane), max(count, lane+1)
	}
	return lanes, count
}

// headroom is the strip above the data that is kept for arrows, in a chart of height h.
func (v *chartView) headroom(h vg.Length) vg.Length {
	_, lanes := v.arrowLanes()
	each := 0.75 * v.em
	if v.namedArrows {
		each = 1.1 * v.em
	}
	return min(vg.Length(lanes)*each, 0.35*h)
}

func (v *chartView) drawArrows(body canvas.Box) {
	lanes, count := v.arrowLanes()
	for i, arrow := range v.Arrows {
		depth := v.headroom(body.H) / vg.Length(count)
		y := body.Y + depth*(vg.Length(lanes[i])+0.4)
		from, to := point(v.coordinate(across, arrow.From), y), point(v.coordinate(across, arrow.To), y)
		if !placed(from) || !placed(to) {
			continue
		}
		from, to = body.Nearest(from), body.Nearest(to)
		v.arrow(min(0.5*v.em, depth), from, to)
		name := v.fit(v.set(arrow.Name), min(v.small(), depth), canvas.Distance(from, to)-1.5*v.em, 1)
		if v.namedArrows && len(name.lines) > 0 && !name.spoilt && name.size >= 0.8*v.least {
			between := canvas.Between(from, to)
			v.fill(between.Place(name.w+0.5*v.em, 0.8*name.size, 0.5, 0.5), v.paper)
			v.write(name, between.At(0.5, 0.5), 0.5, 0.5, v.soft)
		}
	}
}

// arrow draws a line with a head of the given length at each end.
func (p painter) arrow(head vg.Length, line ...vg.Point) {
	last := len(line) - 1
	head = min(head, canvas.Distance(line[0], line[last])/2.5)
	if head == 0 {
		return
	}
	shaft := slices.Clone(line)
	for _, end := range [][2]int{{0, 1}, {last, last - 1}} {
		tip, back := line[end[0]], line[end[1]].Sub(line[end[0]])
		angle := math.Atan2(float64(back.Y), float64(back.X))
		p.page.FillPolygon(p.soft, append(canvas.Arc(tip, head, angle-0.38, angle+0.38, 1), tip))
		shaft[end[0]] = canvas.Towards(tip, head/2, angle)
	}
	p.line(p.hairline(p.soft), shaft...)
}
