package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

func (c cell) isPictures() bool {
	_, is := c.view.(*picturesView)
	return is
}

// levelRow shares out a row of square charts and pictures so that all are equally tall.
func (g *grid) levelRow(cellW vg.Length) {
	isChart := func(c cell) bool { return c.chart != nil }
	hasNoShape := func(c cell) bool { return c.stretches() || !isChart(c) && !c.isPictures() }
	if !slices.ContainsFunc(g.cells, isChart) || slices.ContainsFunc(g.cells, hasNoShape) {
		return
	}
	for i, c := range g.cells {
		g.weights[i] = 1
		if c.isPictures() {
			w, h := c.used(cellW, unlimited)
			g.weights[i] = float64(w / h)
		}
	}
}

// favourPictures lowers the rows of curves that share a page with a row of pictures. A curve can be read when it is
// flat, but a face shrinks both ways.
func (g *grid) favourPictures() {
	const share = 0.65 // of the pictures' height
	rows := slices.Collect(slices.Chunk(g.cells, g.columns))
	var tallest vg.Length
	for r, row := range rows {
		if !slices.ContainsFunc(row, func(c cell) bool { return !c.isPictures() }) {
			tallest = max(tallest, g.heights[r])
		}
	}
	isRigid := func(c cell) bool { return !c.stretches() || c.chart.valueDirection() == across }
	for r, row := range rows {
		if tallest > 0 && !slices.ContainsFunc(row, isRigid) {
			g.heights[r] = min(g.heights[r], max(share*tallest, 6*g.em))
		}
	}
}

func (g *grid) centreLastRow() {
	last := g.cells[(g.rows-1)*g.columns:]
	spare := g.cells[g.columns-1].body.Right() - last[len(last)-1].body.Right()
	for i := range last {
		last[i].body.X += max(spare, 0) / 2
	}
}

// titleShift moves a title of that width from the middle of a panel to the middle of its tiles, as far as it can go.
func (c cell) titleShift(w vg.Length) vg.Length {
	pictures, is := c.view.(*picturesView)
	if !is {
		return 0
	}
	most := max(c.body.W-w, 0) / 2
	return min(max((pictures.chosen.left-pictures.chosen.right)/2, -most), most)
}
