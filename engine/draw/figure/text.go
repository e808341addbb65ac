package figure

import (
	"cmp"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"gaborscope/engine/draw/canvas"
	"gaborscope/engine/draw/typeface"
	"gaborscope/engine/sys/lists"
)

// painter draws at one type size, from which every other length follows.
type painter struct {
	drawing *canvas.Drawing
	page    *draw.Canvas // the same, for gonum/plot
	theme
	set         func(string) typeface.Text
	em          vg.Length // the type size
	least       vg.Length // below which text is cut and not shrunk
	part, panel int       // that is being drawn, or -1
	spots       *[]Spot
}

// within returns a painter whose type is no larger than em, as far as that stays readable.
func (p painter) within(em vg.Length) painter {
	p.em = min(p.em, max(em, p.least*1.15))
	return p
}

// small is the type size of ticks, legends and captions.
func (p painter) small() vg.Length { return max(0.9*p.em, p.least) }

func (p painter) hairline(colour color.NRGBA) draw.LineStyle {
	return draw.LineStyle{Color: colour, Width: 0.065 * p.em}
}

func (p painter) line(style draw.LineStyle, points ...vg.Point) { p.page.StrokeLines(style, points) }

func (p painter) fill(box canvas.Box, colour color.NRGBA) {
	if box.W > 0 && box.H > 0 {
		p.page.FillPolygon(colour, box.Corners())
	}
}

// inGroup ties what draw draws to all else of that series in this part.
func (p painter) inGroup(name string, colour int, draw func()) {
	p.drawing.SetGroup(canvas.Group{Name: cmp.Or(name, "Series"), Part: p.part, Shade: colour})
	draw()
	p.drawing.SetGroup(canvas.Group{})
}

// over returns a box of the page as the canvas of a plotter.
func (p painter) over(box canvas.Box) draw.Canvas {
	return draw.Canvas{Canvas: p.drawing, Rectangle: vg.Rectangle{Min: box.At(0, 0), Max: box.At(1, 1)}}
}

func (p painter) setAll(plain []string) []typeface.Text { return lists.Map(plain, p.set) }

const (
	leading   = 1.18 // from one baseline to the next, in type sizes
	unlimited = 1e6
)

// block is text broken into lines. Empty text makes a block of no size.
type block struct {
	lines      []typeface.Text
	text       typeface.Text // before it was broken
	size, w, h vg.Length
	spoilt     bool // a word is split or the end is cut off
}

// wrap breaks text into a room of w by h at one size, keeping at least one line.
func wrap(text typeface.Text, size, w, h vg.Length) block {
	lines, whole := text.Wrap(float64(w / size))
	b := block{lines: lines, text: text, size: size, spoilt: !whole}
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

// sizes lists type sizes from the given one down to the least.
func (p painter) sizes(from vg.Length) (all []vg.Length) {
	for size := from; size > p.least; size *= 0.93 {
		all = append(all, size)
	}
	return append(all, min(from, p.least))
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
	for _, size := range p.sizes(size) {
		all = wrapAll(texts, size, w, h)
		if !all.spoilt && size <= h {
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
// Its lines are aligned by the same share. It returns the room taken.
func (p painter) write(b block, at vg.Point, across, down vg.Length, colour color.NRGBA) canvas.Box {
	return p.writeTurned(b, at, across, down, 0, colour)
}

// upright is the angle of text that reads from bottom to top.
const upright = -math.Pi / 2

func (p painter) writeTurned(
	b block, at vg.Point, across, down vg.Length, angle float64, colour color.NRGBA,
) canvas.Box {
	if len(b.lines) == 0 {
		return canvas.Box{}
	}
	// moved goes along the lines and down them, from the anchor.
	moved := func(along, below vg.Length) vg.Point {
		return canvas.Towards(canvas.Towards(at, along, angle), below, angle+math.Pi/2)
	}
	p.drawing.Object(func() {
		for i, line := range b.lines {
			baseline := b.size*(leading*(vg.Length(i)+0.5)+typeface.CapHeight/2) - down*b.h
			start := moved(-across*vg.Length(line.Width())*b.size, baseline)
			p.drawing.Label(canvas.Label{Text: line, At: start, Size: b.size, Angle: angle, Colour: colour})
		}
	}, func(e canvas.Editor) {
		middle := moved((0.5-across)*b.w, (0.5-down)*b.h)
		box := canvas.Box{X: middle.X - b.w/2, Y: middle.Y - b.h/2, W: b.w, H: b.h}
		e.TextBox(canvas.TextBox{
			Paragraphs: b.lines, Box: box, Angle: angle, Size: b.size, Align: across, Colour: colour,
		})
	})
	return canvas.Between(moved(-across*b.w, -down*b.h), moved((1-across)*b.w, (1-down)*b.h))
}

// flowing is the block as one paragraph for an editor to break, unless some of it was cut off.
func (b block) flowing() []typeface.Text {
	if b.spoilt {
		return b.lines
	}
	return []typeface.Text{b.text}
}

// writeFlowing draws a block at the top of a room across which it may be retyped.
func (p painter) writeFlowing(b block, as canvas.TextBox) (taken canvas.Box) {
	as.Paragraphs, as.Size, as.Wraps, as.Box.H = b.flowing(), b.size, true, b.h
	if len(b.lines) > 0 {
		p.drawing.Object(func() { taken = p.write(b, as.Box.At(as.Align, 0), as.Align, 0, as.Colour) },
			func(e canvas.Editor) { e.TextBox(as) })
	}
	return taken
}

// word is a short text on one line at the small size.
func (p painter) word(text string) block { return wrap(p.set(text), p.small(), unlimited, unlimited) }

// planned is the part of a view that fits itself to any room. It makes each
// costly plan only once, since a grid asks about the same few sizes many times.
type planned[Plan interface{ extent() vg.Point }] struct {
	planFor func(w, h vg.Length) Plan
	made    map[vg.Point]Plan
	chosen  Plan // for the room that used was last asked about
}

func (p *planned[Plan]) plan(w, h vg.Length) Plan {
	if _, known := p.made[point(w, h)]; !known {
		p.made[point(w, h)] = p.planFor(w, h)
	}
	return p.made[point(w, h)]
}

func (p *planned[Plan]) margins(_, _ vg.Length) margins { return margins{} }
func (p *planned[Plan]) natural(w vg.Length) vg.Length  { return p.plan(w, unlimited).extent().Y }

func (p *planned[Plan]) used(w, h vg.Length) (vg.Length, vg.Length) {
	p.chosen = p.plan(w, h)
	return p.chosen.extent().X, p.chosen.extent().Y
}

func point(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func zeros(n int) []vg.Length { return make([]vg.Length, n) }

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
