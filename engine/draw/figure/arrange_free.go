package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// fullest arranges the parts on a page that may be of any height. It takes the first promising arrangement
// in which no part leaves much blank, or else the one that comes nearest.
func (a arranger) fullest() (best []*partPlan, height vg.Length) {
	const (
		partArea   = 700 // square type sizes: half the width of a journal's page, by a third
		fullEnough = 0.8
		printed    = 1.2 // the height over the width of a journal's page
	)
	suited := min(vg.Length(len(a.parts))*partArea*a.em*a.em/a.w, 2.4*a.w)
	tallest := max(printed*a.w, 1.5*suited)
	var most vg.Length
	for _, placements := range slices.Concat(a.promising(suited), a.promising(tallest)) {
		plans, h := a.arrange(placements, unlimited)
		if h > tallest && best != nil {
			plans, h = a.arrange(placements, tallest)
		}
		emptiest := vg.Length(1)
		for _, plan := range plans {
			emptiest = min(emptiest, plan.fullness())
		}
		if best == nil || emptiest > most {
			best = plans
			height = h
			most = emptiest
		}
		if most >= fullEnough {
			break
		}
	}
	return best, height
}

// fullness is the share of its room that a part covers, less the empty places of a last row of panels or tiles.
func (plan *partPlan) fullness() vg.Length {
	share := plan.size.X * (plan.size.Y + plan.headingHeight()) / (plan.room.W * plan.room.H)
	share *= vg.Length(len(plan.cells)) / vg.Length(max(plan.rows*plan.columns, 1))
	if len(plan.cells) != 1 {
		return share
	}
	pictures, isPictures := plan.cells[0].view.(*picturesView)
	if !isPictures {
		return share
	}
	sheet := pictures.chosen
	return share * vg.Length(len(pictures.Tiles)) / vg.Length(max(sheet.rows*sheet.columns*sheet.bands, 1))
}
