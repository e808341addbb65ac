package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
	"gaborscope/engine/draw/typeface"
)

// painter draws at one type size, from which every other length follows.
type painter struct {
	*canvas.Drawing
	theme
	set   func(string) typeface.Text
	em    vg.Length // the type size
	least vg.Length // below which text is cut and not shrunk
}

// within returns a painter whose type is no larger than em, as far as that stays readable.
func (p painter) within(em vg.Length) painter {
	p.em = min(p.em, max(em, p.least*1.15))
	return p
}

// small is the type size of ticks, legends and captions.
func (p painter) small() vg.Length { return max(0.9*p.em, p.least) }

func (p painter) hairline(colour color.NRGBA) canvas.Pen {
	return canvas.Pen{Colour: colour, Width: 0.065 * p.em}
}

func (p painter) setAll(plain []string) []typeface.Text {
	texts := make([]typeface.Text, len(plain))
	for i := range plain {
		texts[i] = p.set(plain[i])
	}
	return texts
}

const (
	leading   = 1.18 // from one baseline to the next, in type sizes
	unlimited = 1e6
)

// block is text broken into lines. Empty text makes a block of no size.
type block struct {
	lines      []typeface.Text
	size, w, h vg.Length
	spoilt     bool // a word is split or the end is cut off
}

// wrap breaks text into a room of w by h at one size, keeping at least one line.
func wrap(text typeface.Text, size, w, h vg.Length) block {
	lines, whole := text.Wrap(float64(w / size))
	b := block{lines: lines, size: size, spoilt: !whole}
	if most := max(1, int((h/size+leading-1)/leading)); len(lines) > most {
		b.spoilt = true
		if typed, _ := text.Wrap(unlimited); len(typed) > 1 && len(typed) <= most {
			b.lines = typed // a long file name must not push out the score beneath it
		} else {
			b.lines = lines[:most]
			b.lines[most-1] = lines[most-1].Cut(float64(w / size))
		}
		for i, line := range b.lines {
			if len(line) > 1 && line.Width() > float64(w/size)+1e-6 {
				b.lines[i] = line.Cut(float64(w / size))
			}
		}
	}
	for _, line := range b.lines {
		b.w = max(b.w, vg.Length(line.Width())*size)
		b.h += leading * size
	}
	return b
}

// sizes yields type sizes from the given one down to the least.
func (p painter) sizes(from vg.Length) func(func(vg.Length) bool) {
	return func(yield func(vg.Length) bool) {
		for size := from; size > p.least; size *= 0.93 {
			if !yield(size) {
				return
			}
		}
		yield(min(from, p.least))
	}
}

// blocks is a set of labels of one size, with the width and height of the largest.
type blocks struct {
	each       []block
	size, w, h vg.Length
	spoilt     bool
}

func wrapAll(texts []typeface.Text, size, w, h vg.Length) blocks {
	all := blocks{each: make([]block, len(texts)), size: size}
	for i, text := range texts {
		b := wrap(text, size, w, h)
		all.each[i], all.w, all.h, all.spoilt = b, max(all.w, b.w), max(all.h, b.h), all.spoilt || b.spoilt
	}
	return all
}

// fitAll wraps texts at the largest size, up to the one given, at which each fits w by h.
func (p painter) fitAll(texts []typeface.Text, size, w, h vg.Length) (all blocks) {
	for size := range p.sizes(size) {
		if all = wrapAll(texts, size, w, h); !all.spoilt && size <= h {
			break
		}
	}
	return all
}

// fit is fitAll for one text, with the height of so many lines at full size.
func (p painter) fit(text typeface.Text, size, w, lines vg.Length) block {
	return p.fitAll([]typeface.Text{text}, size, w, lines*leading*size).each[0]
}

// padded is a length with a gap added, or nothing if there is nothing to set apart.
func padded(length, gap vg.Length) vg.Length {
	if length == 0 {
		return 0
	}
	return length + gap
}

// write draws a block so that the point at the given shares of its width and height lies on at.
// Its lines are aligned by the same share.
func (p painter) write(b block, at vg.Point, across, down vg.Length, colour color.NRGBA) {
	p.writeTurned(b, at, across, down, 0, colour)
}

// upright is the angle of text that reads from bottom to top.
const upright = -math.Pi / 2

func (p painter) writeTurned(b block, at vg.Point, across, down vg.Length, angle float64, colour color.NRGBA) {
	for i, line := range b.lines {
		along := -across * vg.Length(line.Width()) * b.size
		below := -down*b.h + b.size*(leading*(vg.Length(i)+0.5)+typeface.CapHeight/2)
		start := canvas.Towards(canvas.Towards(at, along, angle), below, angle+math.Pi/2)
		p.Label(canvas.Label{Text: line, At: start, Size: b.size, Angle: angle, Colour: colour})
	}
}

// word is a short text on one line at the small size.
func (p painter) word(text string) block { return wrap(p.set(text), p.small(), unlimited, unlimited) }

// remembered makes a costly plan only once for each size, since a grid asks about the same few many times.
func remembered[Plan any](plan func(w, h vg.Length) Plan) func(w, h vg.Length) Plan {
	made := map[vg.Point]Plan{}
	return func(w, h vg.Length) Plan {
		if _, known := made[point(w, h)]; !known {
			made[point(w, h)] = plan(w, h)
		}
		return made[point(w, h)]
	}
}

func point(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func sum(lengths ...[]vg.Length) (total vg.Length) {
	for _, list := range lengths {
		for _, length := range list {
			total += length
		}
	}
	return total
}

// stride says that one in so many things can be shown, where each needs more room than lies between them.
func stride(needed, between vg.Length) int {
	if !(between > 0 && needed > between) {
		return 1
	}
	return int(min(math.Ceil(float64(needed/between)), unlimited))
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
