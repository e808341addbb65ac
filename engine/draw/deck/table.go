package deck

import (
	"fmt"

	"gaborscope/engine/draw/canvas"
)

func (s *surface) Table(t canvas.Table) {
	if len(t.Cells) == 0 {
		return
	}
	box, columns := canvas.Box{X: t.At.X, Y: t.At.Y}, ""
	for _, w := range t.Widths {
		box.W += w
		columns += fmt.Sprintf(`<a:gridCol w="%d"/>`, emu(w))
	}
	for _, h := range t.Heights {
		box.H += h
	}
	fmt.Fprintf(&s.over, `<p:graphicFrame><p:nvGraphicFramePr>%s<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>`+
		`<p:xfrm>%s</p:xfrm><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">`+
		`<a:tbl><a:tblPr firstRow="%d"/><a:tblGrid>%s</a:tblGrid>`,
		s.named("Table"), frame(box), flag(t.HasHeader), columns)
	for r, row := range t.Cells {
		fmt.Fprintf(&s.over, `<a:tr h="%d">`, emu(t.Heights[r]))
		for _, cell := range row {
			s.writeCell(t, r, cell)
		}
		s.over.WriteString("</a:tr>")
	}
	s.over.WriteString("</a:tbl></a:graphicData></a:graphic></p:graphicFrame>")
}

func (s *surface) writeCell(t canvas.Table, row int, cell canvas.Cell) {
	var above, below canvas.Shape
	if t.Rules != nil {
		above, below = t.Rules[row], t.Rules[row+1]
	}
	// Only the side to which text is aligned is padded, which leaves slack for a slightly wider font.
	left, right := max(1-2*cell.Align, 0)*t.Padding, max(2*cell.Align-1, 0)*t.Padding
	foot, setting := 0, `anchor="ctr"`
	if t.HasHeader && row == 0 {
		foot, setting = emu(0.3*cell.Size), `anchor="b"`
	}
	if cell.Angle != 0 {
		cell.Align, left, right, setting = 0, 0, 0, `vert="vert270" anchor="ctr"`
	}
	none := canvas.Shape{}
	fmt.Fprintf(&s.over, `<a:tc><a:txBody><a:bodyPr/>%s</a:txBody>`+
		`<a:tcPr marL="%d" marR="%d" marT="0" marB="%d" %s>%s%s%s%s%s</a:tcPr></a:tc>`,
		paragraphs(cell.TextBox), emu(left), emu(right), foot, setting,
		pen("lnL", none), pen("lnR", none), pen("lnT", above), pen("lnB", below), fill(cell.Fill))
}
