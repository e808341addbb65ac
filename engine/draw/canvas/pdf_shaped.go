package canvas

import (
	"fmt"
	"unicode/utf16"

	"golang.org/x/image/font/sfnt"

	"gaborscope/engine/draw/typeface"
)

// shapedLabel draws glyphs as outlines, since fpdf can embed only a TrueType font's plain letters.
// Over each lies an unseen letter that is marked with the real text, to be searched and copied.
func (p *pdf) shapedLabel(l Label) {
	const filled, unseen = 0, 3 // PDF's ways of showing text
	standIn, size := typeface.Literal("n"), l.Size.Points()
	p.use(p.file.SetFillColor, l.Colour)
	p.setFont(standIn[0].Face, l.Size)
	p.file.SetTextRenderingMode(unseen)
	for _, glyph := range l.Text.Placed() {
		x, y := l.At.X.Points()+glyph.X*size, l.At.Y.Points()+glyph.Y*size
		p.outline(glyph.Glyph, x, y, size)
		if glyph.Spells == "" {
			continue
		}
		spelled := ""
		for _, unit := range utf16.Encode([]rune(glyph.Spells)) {
			spelled += fmt.Sprintf("%04X", unit)
		}
		stretch := 100 * max(glyph.Advance, 0.01) / standIn.Width()
		p.file.RawWriteStr(fmt.Sprintf("/Span <</ActualText <FEFF%s>>> BDC %.1f Tz", spelled, stretch))
		p.file.Text(x, l.At.Y.Points(), standIn.Shown())
		p.file.RawWriteStr("100 Tz EMC")
	}
	p.file.SetTextRenderingMode(filled)
}

func (p *pdf) outline(glyph *typeface.Glyph, left, baseline, size float64) {
	segments, units := glyph.Outline()
	for _, segment := range segments {
		var x, y [3]float64
		for i, at := range segment.Args {
			x[i], y[i] = left+float64(at.X)*size/units, baseline+float64(at.Y)*size/units
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			p.file.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			p.file.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo: // PDF has only cubic curves
			fromX, fromY := p.file.GetXY()
			p.file.CurveBezierCubicTo((fromX+2*x[0])/3, (fromY+2*y[0])/3, (x[1]+2*x[0])/3, (y[1]+2*y[0])/3, x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			p.file.CurveBezierCubicTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	if len(segments) > 0 {
		p.file.DrawPath("F")
	}
}
