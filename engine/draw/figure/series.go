package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
)

// lineWidth is thinner where many series share a chart.
func (p painter) lineWidth(series int) vg.Length {
	if series > 6 {
		return 0.125 * p.em
	}
	return 0.16 * p.em
}

func (p painter) markerRadius() vg.Length { return 0.29 * p.em }

// positionDirection is the one along which bars stand in a row.
func (v *chartView) positionDirection() direction { return 1 - v.valueDirection() }

func (v *chartView) categorical() bool { return len(v.axis(v.positionDirection()).Categories) > 0 }

// sideBySide lists the series that share out the width of each category.
func (v *chartView) sideBySide() []int {
	var sharing []int
	taken, crowded := map[float64]bool{}, false
	for i, s := range v.Series {
		if v.categorical() && (s.Shape == Bars || s.Shape == Points) {
			sharing = append(sharing, i)
			places := s.along(v.positionDirection())
			crowded = crowded || slices.ContainsFunc(places, func(place float64) bool { return taken[place] })
			for _, place := range places {
				taken[place] = true
			}
		}
	}
	if !crowded { // a series for each category, say: all can stand in the middle
		return sharing[:min(len(sharing), 1)]
	}
	return sharing
}

// track places one series on the page.
type track struct {
	*chartView
	series       Series
	shift, width float64    // of its bars or points, in units of the position axis
	floors       [2]float64 // where a rate of zero is drawn on each axis
	path         []vg.Point
}

// thickestBar is in type sizes.
const thickestBar = 3.2

// unitLength is how far one step in position goes on the page.
func (v *chartView) unitLength() vg.Length {
	d := v.positionDirection()
	return [2]vg.Length{v.area.W, v.area.H}[d] / vg.Length(v.scales[d].span)
}

// lay places the series in the area that the ranges span.
func (v *chartView) lay(area canvas.Box) {
	v.area = area
	sharing := v.sideBySide()
	tracks := make([]track, len(v.Series))
	for i, s := range v.Series {
		tracks[i] = track{chartView: v, series: s, floors: [2]float64{v.floor(s, across), v.floor(s, upward)}}
		if v.categorical() {
			tracks[i].width = min(0.76/float64(max(len(sharing), 1)), float64(thickestBar*v.em/v.unitLength()))
		} else if s.Shape == Bars {
			tracks[i].width = s.barSpacing(v.positionDirection())
		}
		if rank := slices.Index(sharing, i); rank >= 0 {
			tracks[i].shift = (float64(rank) - float64(len(sharing)-1)/2) * tracks[i].width
		}
		tracks[i].path = tracks[i].trace()
	}
	v.tracks = tracks
}

// at places a value beside point i, moved by a share of the track's width.
func (t track) at(i int, value, aside float64) vg.Point {
	position := t.series.along(t.positionDirection())[i] + t.shift + aside*t.width
	if t.valueDirection() == across {
		position, value = value, position
	}
	return t.place(max(position, t.floors[across]), max(value, t.floors[upward]))
}

// floor keeps a curve that leaves a probit axis from coming back to its edge on reaching zero.
func (v *chartView) floor(s Series, d direction) float64 {
	least := math.Inf(1)
	for _, value := range s.along(d) {
		if value > 0 {
			least = min(least, value)
		}
	}
	if v.scales[d].Scale != Probit || least >= v.scales[d].Min {
		return math.Inf(-1)
	}
	return least
}

func (t track) value(i int) float64 { return t.series.along(t.valueDirection())[i] }

func (t track) trace() []vg.Point {
	path := make([]vg.Point, t.series.points())
	for i := range path {
		path[i] = t.at(i, t.value(i), 0)
	}
	return path
}

// drawSeries works in layers, so that no band hides a line and no line a marker.
// Within a layer the first series comes out on top.
func (v *chartView) drawSeries() {
	tracks := slices.Clone(v.tracks)
	slices.Reverse(tracks)
	for _, layer := range []func(track){track.drawArea, track.drawLine, track.drawErrorBars, track.drawMarkers} {
		for _, t := range tracks {
			layer(t)
		}
	}
}

func (t track) drawArea() {
	switch t.series.Shape {
	case Line:
		t.drawBand()
	case Bars:
		t.drawBars()
	}
}

func (t track) drawBand() {
	n := min(t.series.points(), len(t.series.Low), len(t.series.High))
	lower, upper := make([]vg.Point, n), make([]vg.Point, n)
	for i := range n {
		lower[i], upper[i] = t.at(i, t.series.Low[i], 0), t.at(i, t.series.High[i], 0)
	}
	colour := faded(t.look(t.series.Colour).colour, min(0.17, 0.6/float64(len(t.Series))))
	for from, to := range unbroken(n, func(i int) bool { return placed(lower[i]) && placed(upper[i]) }) {
		slices.Reverse(upper[from:to])
		t.Polygon(t.area.ClipPolygon(slices.Concat(t.simplified(lower[from:to]), t.simplified(upper[from:to]))), colour)
	}
}

// overlapping reports whether bars of several series cover one another, as in a pair of histograms.
func (v *chartView) overlapping() bool {
	bars := 0
	for _, s := range v.Series {
		if s.Shape == Bars {
			bars++
		}
	}
	return bars > 1 && !v.categorical()
}

// overlapOpacity is that of the fill of overlapping bars.
const overlapOpacity = 0.3

// foot is the value from which bars grow.
func (t track) foot() float64 {
	s := t.scales[t.valueDirection()]
	return min(max(0, s.Min), s.Max)
}

func (t track) bar(i int) (box canvas.Box, present bool) {
	a, b := t.at(i, t.foot(), -0.46), t.at(i, t.value(i), 0.46)
	return canvas.Between(t.area.Nearest(a), t.area.Nearest(b)), placed(a) && placed(b)
}

func (t track) drawBars() {
	l, overlapping := t.look(t.series.Colour), t.overlapping()
	var outline []vg.Point
	for i := range t.series.points() {
		box, present := t.bar(i)
		switch {
		case !present:
		case overlapping:
			outline = append(outline, t.area.Nearest(t.at(i, t.value(i), -0.5)), t.area.Nearest(t.at(i, t.value(i), 0.5)))
		default:
			t.Rectangle(box, l.colour)
		}
	}
	if len(outline) > 0 {
		floor := t.coordinate(upward, t.foot())
		outline = slices.Concat([]vg.Point{point(outline[0].X, floor)}, outline, []vg.Point{point(outline[len(outline)-1].X, floor)})
		t.Polygon(outline, faded(l.colour, overlapOpacity))
		t.Line(l.pen(0.11*t.em), outline...)
	}
}

func (t track) drawLine() {
	if t.series.Shape == Line || t.series.Shape == LineAndPoints {
		t.stroke(t.look(t.series.Colour).pen(t.lineWidth(len(t.Series))), t.path)
	}
}

// room is the width on the page that a point has to itself.
func (t track) room() vg.Length {
	if t.width > 0 && (t.series.Shape == Points || t.series.Shape == Bars) {
		return t.unitLength() * vg.Length(t.width)
	}
	return [2]vg.Length{t.area.W, t.area.H}[t.positionDirection()] / vg.Length(max(t.series.points(), 1))
}

func (t track) drawErrorBars() {
	if t.series.Shape == Line {
		return
	}
	pen := canvas.Pen{Colour: t.look(t.series.Colour).colour, Width: min(0.1*t.em, max(t.room()/4, 0.04*t.em))}
	if t.series.Shape == Bars {
		pen.Colour, pen.Width = faded(t.ink, 0.85), 0.75*pen.Width
	}
	for i := range t.series.points() {
		low, high := t.series.interval(i)
		t.stroke(pen, []vg.Point{t.at(i, low, 0), t.at(i, high, 0)})
		if t.series.Shape == Bars && t.room() > t.em {
			for _, end := range []float64{low, high} {
				t.stroke(pen, []vg.Point{t.at(i, end, -0.12), t.at(i, end, 0.12)})
			}
		}
	}
}

func (t track) drawMarkers() {
	l, n := t.look(t.series.Colour), t.series.points()
	mark := func(i int, radius vg.Length) {
		if at := t.path[i]; t.area.Grow(0.01).Contains(at) {
			t.marker(l, at, radius)
		}
	}
	for i := range n {
		switch t.series.Shape {
		case Points:
			mark(i, min(t.markerRadius(), max(t.room()*0.6, t.markerRadius()*0.55)))
		case LineAndPoints: // markers that would touch are thinned out
			if i%stride(t.em, t.room()) == 0 {
				mark(i, t.markerRadius())
			}
		case Line: // a point between two gaps has no line to show it
			if gap := func(j int) bool { return j < 0 || j >= n || !finite(t.value(j)) }; gap(i-1) && gap(i+1) {
				mark(i, t.markerRadius()*0.7)
			}
		}
	}
	for _, i := range t.series.Dots {
		if i >= 0 && i < n {
			mark(i, t.markerRadius()*1.1)
		}
	}
}
