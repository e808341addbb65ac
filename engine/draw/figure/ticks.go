package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
)

type tick struct {
	share vg.Length // of the axis, from its Min
	label block
}

// tickRow is the ticks of one axis and the room that their labels take at right angles to it.
type tickRow struct {
	ticks []tick
	depth vg.Length
	angle float64
}

// probitTicks are in order of importance: later ones are added where there is room.
var probitTicks = []float64{
	0.01, 0.05, 0.2, 0.001, 0.8, 0.4, 0.1, 0.6, 0.95, 0.02, 0.99, 0.005, 0.002, 0.9, 1e-4, 0.999, 1e-5,
}

func (p painter) numberTicks(s scale, d direction, length vg.Length) (row tickRow) {
	for _, t := range (ticker{p, s, d, length}).Ticks(s.Min, s.Max) {
		label := p.word(t.Label)
		row.ticks = append(row.ticks, tick{vg.Length(s.share(t.Value)), label})
		row.depth = max(row.depth, [2]vg.Length{label.h, label.w}[d])
	}
	return row
}

// ticker is a plot.Ticker that labels an axis of a known length as densely as is easy to read.
type ticker struct {
	painter
	scale
	direction
	length vg.Length
}

func (t ticker) Ticks(low, high float64) (ticks []plot.Tick) {
	t.scale = t.between(low, high)
	outside := func(value float64) bool { return value < low*(1-1e-9) || value > high*(1+1e-9) || t.Whole && value < 1 }
	switch {
	case t.Scale == Probit:
		ends := slices.DeleteFunc([]float64{low, high}, func(end float64) bool { return len(t.format(end, -1)) > 6 })
		return t.spaced(slices.DeleteFunc(append(ends, probitTicks...), outside), -1)
	case t.Scale == Log && high >= 2000*low:
		return t.spaced(slices.DeleteFunc(t.decades(1), outside), -1)
	case t.Scale == Log && high > 5*low:
		return t.spaced(slices.DeleteFunc(slices.Concat(t.decades(1), t.decades(2), t.decades(5)), outside), -1)
	}
	spacing := [2]vg.Length{3.2, 2}[t.direction] * t.em
	for _, step := range t.steps(min(max(float64(t.length/spacing), 2.5), 10)) {
		values, decimals := t.multiples(step)
		fitting := t.spaced(values, decimals)
		if len(fitting) >= min(2, len(ticks)) {
			ticks = fitting
		}
		if len(fitting) == len(values) {
			break
		}
	}
	return ticks
}

// spaced keeps each value whose label stays clear of those before it.
func (t ticker) spaced(values []float64, decimals int) (ticks []plot.Tick) {
	var taken []canvas.Box
	for _, value := range values {
		label, needed := t.format(value, decimals), 1.35*t.small()
		if t.direction == across || t.Scale == Probit { // both axes of a DET chart get the same ticks
			needed = vg.Length(t.set(label).Width())*t.small() + 0.55*t.em
		}
		room := canvas.Box{X: vg.Length(t.share(value))*t.length - needed/2, W: needed, H: 1}
		if !slices.ContainsFunc(taken, room.Meets) {
			taken, ticks = append(taken, room), append(ticks, plot.Tick{Value: value, Label: label})
		}
	}
	return ticks
}

// steps lists distances between ticks, from one that makes at most so many intervals upwards.
func (s scale) steps(intervals float64) []float64 {
	span := s.Max - s.Min
	if s.Step > 0 && span/s.Step <= 50 {
		return []float64{s.Step, 2 * s.Step, 4 * s.Step, 8 * s.Step}
	}
	step := roundStep(span / intervals)
	if values, _ := s.multiples(step); len(values) < 2 {
		step = roundStep(step * 0.39)
	}
	if s.Whole {
		step = max(step, 1)
	}
	return []float64{step, roundStep(step * 1.5), roundStep(step * 3)}
}

// multiples returns those of step that lie on the axis, and the decimals that they need.
func (s scale) multiples(step float64) (values []float64, decimals int) {
	first := math.Ceil(s.Min/step - 1e-6)
	for i := 0.0; i <= 50 && first+i <= s.Max/step+1e-6; i++ {
		values = append(values, (first+i)*step)
	}
	if s.Percent {
		step *= 100
	}
	for ; decimals < 12 && math.Abs(step-math.Round(step)) > 1e-6*step; step *= 10 {
		decimals++
	}
	return values, decimals
}

// decades returns factor times each power of ten that may lie on the axis.
func (s scale) decades(factor float64) []float64 {
	var values []float64
	for power := math.Floor(math.Log10(s.Min)); power <= math.Log10(s.Max)+1e-9; power++ {
		values = append(values, factor*math.Pow(10, power))
	}
	return values
}

// format writes a tick's value with so many decimals, or with those it needs for -1.
func (s scale) format(value float64, decimals int) string {
	unit := ""
	if s.Percent {
		value *= 100
		if !strings.Contains(s.Label, "%") {
			unit = "%"
		}
	}
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	switch size := math.Abs(value); {
	case size == 0:
		text = "0"
	case decimals < 0 || decimals > 6 || size >= 1e7:
		text = strconv.FormatFloat(value, 'g', 7, 64)
	}
	return strings.Replace(text, "-", "−", 1) + unit
}

// slant is the angle of category names that are too long to lie level.
const slant = -math.Pi / 4

// categoryTicks names the categories, taking no more than reach at right angles to the axis.
// Only when even the least type would collide are some names skipped.
func (p painter) categoryTicks(s scale, d direction, length, reach vg.Length) tickRow {
	names := p.setAll(s.Categories)
	slot := length / vg.Length(s.span)
	var row tickRow
	labels, every := wrapAll(names, p.small(), unlimited, 0), 1
	switch {
	case d == upward:
		labels = p.fitAll(names, p.small(), reach, slot*0.92)
		row.depth, every = labels.w, stride(labels.size, slot)
	case labels.w < 3*p.em && slot < math.Sqrt2*p.least: // short names that must be thinned in any case stay level
		row.depth, every = labels.h, stride(labels.w+p.em, slot)
	default:
		labels = p.fitAll(names, p.small(), slot-0.4*p.em, min(reach, 3*leading*p.small()))
		row.depth = labels.h
		if labels.spoilt || labels.size < 0.8*p.small() {
			slot /= math.Sqrt2
			labels = p.fitAll(names, p.small(), reach*math.Sqrt2-p.em, min(slot*0.85, 2*leading*p.small()))
			row.depth, row.angle = (labels.w+labels.h)/math.Sqrt2, slant
			every = stride(labels.size, slot)
		}
	}
	for i := 0; i < len(names); i += every {
		if share := s.share(float64(i)); share >= 0 && share <= 1 {
			row.ticks = append(row.ticks, tick{vg.Length(share), labels.each[i]})
		}
	}
	return row
}
