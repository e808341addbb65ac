package deck

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
	"gaborscope/engine/draw/typeface"
)

// Label is for text that was drawn outside any text box.
func (s *surface) Label(l canvas.Label) {
	const rise, height = 0.345, 1.2 // from the baseline to the middle, and of a line, in type sizes
	w, h := l.Size*vg.Length(l.Text.Width()), height*l.Size
	middle := canvas.Towards(canvas.Towards(l.At, w/2, l.Angle), rise*l.Size, l.Angle-math.Pi/2)
	box := canvas.Box{X: middle.X - w/2, Y: middle.Y - h/2, W: w, H: h}
	s.TextBox(canvas.TextBox{
		Paragraphs: []typeface.Text{l.Text}, Box: box, Angle: l.Angle, Size: l.Size, Colour: l.Colour,
	})
}

func (s *surface) TextBox(t canvas.TextBox) {
	if len(t.Paragraphs) == 0 {
		return
	}
	const longestName = 40
	name := t.Paragraphs[0][:min(len(t.Paragraphs[0]), longestName)].String()
	kind, flow := `<p:cNvSpPr txBox="1"/><p:nvPr/>`, `wrap="none" anchor="ctr"`
	if t.IsTitle {
		name, kind = "Title", `<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph type="title"/></p:nvPr>`
	}
	if t.Wraps {
		flow = `wrap="square" anchor="t"`
	}
	turn := int(math.Round(math.Mod(t.Angle*180/math.Pi+360, 360) * 60_000))
	object := fmt.Sprintf(`<p:sp><p:nvSpPr>%s%s</p:nvSpPr><p:spPr><a:xfrm rot="%d">%s</a:xfrm>%s<a:noFill/></p:spPr>`+
		`<p:txBody><a:bodyPr %s lIns="0" tIns="0" rIns="0" bIns="0"><a:noAutofit/></a:bodyPr>%s</p:txBody></p:sp>`,
		s.named(name), kind, turn, frame(t.Box), rectangle, flow, paragraphs(t))
	if t.IsTitle {
		s.title = object
	} else {
		s.over.WriteString(object)
	}
}

func hundredths(size vg.Length) int { return int(math.Round(float64(size) * 100)) }

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

func paragraphs(t canvas.TextBox) string {
	var out strings.Builder
	size, bullet := max(hundredths(t.Size), 100), "<a:buNone/>"
	if t.Indent > 0 {
		bullet = `<a:buFont typeface="Arial"/><a:buChar char="•"/>`
	}
	if len(t.Paragraphs) == 0 { // a cell must have one
		t.Paragraphs = []typeface.Text{nil}
	}
	for _, text := range t.Paragraphs {
		fmt.Fprintf(&out, `<a:p><a:pPr marL="%d" indent="%d" algn="%s" rtl="%d">`+
			`<a:spcAft><a:spcPts val="%d"/></a:spcAft>%s</a:pPr>`, emu(t.Indent), -emu(t.Indent),
			[]string{"l", "ctr", "r"}[int(2*t.Align+0.5)], flag(text.RightToLeft()), hundredths(t.Gap), bullet)
		language := ""
		if text.Language() != "" {
			language = fmt.Sprintf(` lang="%s"`, text.Language())
		}
		for start, end := 0, 0; start < len(text); start = end {
			emphasis := text[start].Emphasis
			for end < len(text) && text[end].Emphasis == emphasis {
				end++
			}
			look := fmt.Sprintf(`<a:rPr%s sz="%d" b="%d" i="%d">%s</a:rPr>`,
				language, size, flag(emphasis.IsBold()), flag(emphasis.IsItalic()), fill(t.Colour))
			for i, line := range strings.Split(text[start:end].String(), "\n") {
				if i > 0 {
					fmt.Fprintf(&out, "<a:br>%s</a:br>", look)
				}
				fmt.Fprintf(&out, "<a:r>%s<a:t>%s</a:t></a:r>", look, escaped(line))
			}
		}
		fmt.Fprintf(&out, `<a:endParaRPr sz="%d">%s</a:endParaRPr></a:p>`, size, fill(t.Colour))
	}
	return out.String()
}
