package deck

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
)

// outline is shapes of one style that become one object.
type outline struct {
	style canvas.Shape
	paths [][]canvas.Shape // each a shape, followed by any hole in it
	box   canvas.Box
}

// group is the outlines of one series.
type group struct {
	canvas.Group
	outlines []*outline
	last     *outline
}

func bounds(shape canvas.Shape) canvas.Box {
	box := canvas.Between(shape.Points[0], shape.Points[0])
	for _, p := range shape.Points {
		box = box.Union(canvas.Between(p, p))
	}
	return box.Grow(shape.Radius)
}

func newOutline(style canvas.Shape) *outline { return &outline{style: style, box: bounds(style)} }

func (o *outline) takes(s canvas.Shape) bool {
	return o.style.Colour == s.Colour && o.style.Width == s.Width && slices.Equal(o.style.Dashes, s.Dashes)
}

func (o *outline) add(s canvas.Shape) {
	o.paths, o.box = append(o.paths, []canvas.Shape{s}), o.box.Union(bounds(s))
}

func (s *surface) Shape(shape canvas.Shape) {
	switch {
	case bounds(shape) == canvas.Box{W: s.drawing.Width, H: s.drawing.Height}: // the master has the background
	case shape.Group != canvas.Group{}:
		s.addToGroup(shape)
	default:
		if s.pending == nil || !s.pending.takes(shape) {
			s.flush()
			s.pending = newOutline(shape)
		}
		s.pending.add(shape)
	}
}

func (s *surface) flush() {
	if s.pending != nil {
		s.writeOutline(s.pending, s.pending.kind())
	}
	s.pending = nil
}

func (s *surface) addToGroup(shape canvas.Shape) {
	at := slices.IndexFunc(s.groups, func(g *group) bool { return g.Group == shape.Group })
	if at < 0 {
		at, s.groups = len(s.groups), append(s.groups, &group{Group: shape.Group})
	}
	g := s.groups[at]
	if shape.Width == 0 && shape.Colour == s.drawing.Background {
		g.addPaper(shape)
		return
	}
	at = slices.IndexFunc(g.outlines, func(o *outline) bool { return o.takes(shape) })
	if at < 0 {
		at, g.outlines = len(g.outlines), append(g.outlines, newOutline(shape))
	}
	g.last = g.outlines[at]
	g.last.add(shape)
}

// addPaper makes the middle of a hollow marker a real hole, and drops a marker's
// rim. As shapes of their own, both would be recoloured with the series.
func (g *group) addPaper(shape canvas.Shape) {
	if g.last == nil || g.last.style.Width > 0 {
		return
	}
	path := &g.last.paths[len(g.last.paths)-1]
	marker, paper := bounds((*path)[0]), bounds(shape)
	if paper.W < marker.W && marker.Contains(paper.At(0, 0)) && marker.Contains(paper.At(1, 1)) {
		*path = append(*path, shape)
	}
}

func (o *outline) kind() string {
	if o.style.Width > 0 {
		return "Lines"
	}
	return "Shapes"
}

func (s *surface) writeGroup(g *group) {
	if len(g.outlines) == 1 {
		s.writeOutline(g.outlines[0], g.Name)
		return
	}
	box := g.outlines[0].box
	for _, o := range g.outlines {
		box = box.Union(o.box)
	}
	inner := strings.NewReplacer("a:off", "a:chOff", "a:ext", "a:chExt").Replace(frame(box))
	fmt.Fprintf(&s.under, `<p:grpSp><p:nvGrpSpPr>%s<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>`+
		`<p:grpSpPr><a:xfrm>%s%s</a:xfrm></p:grpSpPr>`, s.named(g.Name), frame(box), inner)
	for _, o := range g.outlines {
		s.writeOutline(o, g.Name+": "+strings.ToLower(o.kind()))
	}
	s.under.WriteString("</p:grpSp>")
}

// writeOutline marks paths as never filled or never stroked, so that giving a whole group a colour adds nothing.
func (s *surface) writeOutline(o *outline, name string) {
	only, paint := `stroke="0"`, fill(o.style.Colour)+"<a:ln><a:noFill/></a:ln>"
	if o.style.Width > 0 {
		only, paint = `fill="none"`, "<a:noFill/>"+pen("ln", o.style)
	}
	fmt.Fprintf(&s.under, `<p:sp><p:nvSpPr>%s<p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr><a:xfrm>%s</a:xfrm>`+
		`<a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/><a:rect l="0" t="0" r="r" b="b"/><a:pathLst>`,
		s.named(name), frame(o.box))
	for _, path := range o.paths {
		fmt.Fprintf(&s.under, `<a:path w="%d" h="%d" %s>`, max(emu(o.box.W), 1), max(emu(o.box.H), 1), only)
		for _, shape := range path {
			s.trace(shape, o.box.At(0, 0))
		}
		s.under.WriteString("</a:path>")
	}
	fmt.Fprintf(&s.under, "</a:pathLst></a:custGeom>%s</p:spPr></p:sp>", paint)
}

func (s *surface) trace(shape canvas.Shape, origin vg.Point) {
	step := "moveTo"
	for _, p := range shape.Points {
		p = p.Sub(origin)
		fmt.Fprintf(&s.under, `<a:%s><a:pt x="%d" y="%d"/></a:%[1]s>`, step, emu(p.X+shape.Radius), emu(p.Y))
		step = "lnTo"
	}
	if shape.Radius > 0 {
		const halfTurn = 180 * 60_000
		for _, from := range []int{0, halfTurn} {
			fmt.Fprintf(&s.under, `<a:arcTo wR="%d" hR="%[1]d" stAng="%d" swAng="%d"/>`,
				emu(shape.Radius), from, halfTurn)
		}
	}
	if shape.Width == 0 {
		s.under.WriteString("<a:close/>")
	}
}

// pen describes a line. Its dashes are in 100,000ths of its width, and include their round ends.
func pen(element string, line canvas.Shape) string {
	dashes := ""
	for pair := range slices.Chunk(line.Dashes, 2) {
		drawn, skipped := pair[0]/line.Width+1, max(pair[len(pair)-1]/line.Width-1, 0)
		dashes += fmt.Sprintf(`<a:ds d="%.0f" sp="%.0f"/>`, drawn*100_000, skipped*100_000)
	}
	if dashes != "" {
		dashes = "<a:custDash>" + dashes + "</a:custDash>"
	}
	return fmt.Sprintf(`<a:%s w="%d" cap="rnd">%s%s<a:round/></a:%[1]s>`,
		element, emu(line.Width), fill(line.Colour), dashes)
}
