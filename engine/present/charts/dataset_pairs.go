package charts

import (
	"fmt"
	"math"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/sys/lists"
)

// mostCrossed is the most rows, and columns, that a heat map can show legibly.
const mostCrossed = 18

// crossed returns the commonest yes-or-no labels, then the values of each category for which there is still room.
func (c census) crossed() (shares []share, all bool) {
	flags := c.flags()
	shares = commonest(flags, mostCrossed)
	all = len(flags) <= mostCrossed
	isCategory := func(col dataset.Column) bool { return !isFlag(col) && col.Kind == dataset.Category }
	for _, col := range lists.Keep(c.Columns, isCategory) {
		values := sharesOf(col.Name, col.Values)
		if len(shares)+len(values) > mostCrossed {
			all = false
			continue
		}
		for _, s := range values {
			s.name = col.Name + ": " + s.name
			shares = append(shares, s)
		}
	}
	return shares, all
}

// inBoth counts the members of two rising lists.
func inBoth(a, b []int) (count int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b = a[1:], b[1:]
			count++
		}
	}
	return count
}

func (c census) cooccurrence() View {
	shares, all := c.crossed()
	t := figure.Table{Header: []string{""}}
	picks := make([][]Pick, len(shares))
	for i, row := range shares {
		t.Header = append(t.Header, row.name)
		cells, shades := []string{row.name}, []float64{math.NaN()}
		own := c.tally(0, row.condition, len(row.faces), row.condition).pick
		picks[i] = []Pick{own}
		for j, column := range shares {
			count := inBoth(row.faces, column.faces)
			part := float64(count) / float64(max(len(row.faces), 1))
			pick := say("%s of the %s with %s also have %s (%s)", words.Whole(count),
				c.unit.Count(len(row.faces)), row.condition, column.condition, words.Percent(part))
			if i == j {
				pick = own
			} else if count > 0 {
				pick.Where = []string{row.condition, column.condition}
			}
			cells = append(cells, fmt.Sprintf("%.0f", 100*part))
			shades = append(shades, part)
			picks[i] = append(picks[i], pick)
		}
		t.Rows = append(t.Rows, cells)
		t.Shade = append(t.Shade, shades)
	}
	shown := fmt.Sprintf("Of the %s in %s that have the row's label, the percentage that also have the column's.",
		c.unit.Plural(), c.Name)
	v := tableView("Labels that occur together (% of each row's "+c.unit.Plural()+")", words.Paragraph(shown,
		words.If(!all, "The rarest labels, and columns with too many values, are left out for want of room.")), t)
	v.Point = func(hit figure.Hit) (Pick, bool) {
		if !within(hit.Row, picks) || !within(hit.Column, picks[hit.Row]) {
			return Pick{}, false
		}
		return picks[hit.Row][hit.Column], true
	}
	return v
}
