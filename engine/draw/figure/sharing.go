package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// makeCells gives each panel its view. Charts whose axes are described alike get
// one range, tick labels on the outer panels only and, if all agree, one label.
func (g *grid) makeCells(panels []Panel, noLegend bool, reach [2]vg.Length) {
	all := charts(panels)
	g.cells = make([]cell, len(panels))
	for i, panel := range panels {
		g.cells[i].view = g.ofCell(i).viewOf(panel)
		var v *chartView
		switch view := g.cells[i].view.(type) {
		case *chartView:
			v, g.cells[i].chart = view, view
		case polarView:
			v = view.chartView
		default:
			continue
		}
		v.reach, v.notesInside = reach, noLegend || len(all) > 1
		v.namedArrows = arrowName(all) == "" && len(arrowNames(v.Chart)) > 0
		for d := range direction(2) {
			unlike := func(other *Chart) bool { return other != v.Chart && !v.shares(other, d) }
			v.scales[d] = fitScale(d, slices.DeleteFunc(slices.Clone(all), unlike)...)
		}
	}
	for i, c := range g.cells {
		if c.chart == nil {
			continue
		}
		below := item(g.cells, i+g.columns).chart
		offset := g.centresLast && i/g.columns == g.rows-2
		if below != nil && !offset {
			c.chart.unlabelled[across] = c.chart.shares(below.Chart, across)
		}
		if before := item(g.cells, i-1).chart; before != nil && i%g.columns > 0 {
			level := len(c.chart.Arrows)+len(before.Arrows) == 0
			c.chart.unlabelled[upward] = level && c.chart.shares(before.Chart, upward)
		}
	}
	g.labels = append(g.axisLabels(across), g.axisLabels(upward)...)
}

// shares reports whether two charts measure the same thing along an axis. Unnamed axes that fit their data may not.
func (c *Chart) shares(other *Chart, d direction) bool {
	a := c.axis(d)
	described := a.quantity() != "" || a.Min != a.Max || len(a.Categories) > 0
	return described && a.equal(other.axis(d)) && c.Polar == other.Polar
}

func (g *grid) axisLabels(d direction) []axisLabel {
	var each []axisLabel
	var texts []string
	common := axisLabel{direction: d}
	for i, c := range g.cells {
		if c.chart == nil {
			continue
		}
		text := c.chart.axis(d).Label
		texts, common.members = append(texts, text), append(common.members, i)
		if text != "" && !c.chart.unlabelled[d] {
			each = append(each, axisLabel{direction: d, members: []int{i}})
		}
	}
	if len(each) > 0 && len(slices.Compact(texts)) == 1 {
		return []axisLabel{common}
	}
	return each
}
