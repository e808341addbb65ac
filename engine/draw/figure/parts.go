package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
)

// partPlan is a grid of panels with its legend and, in a combined figure, its letter and title.
type partPlan struct {
	*grid
	legend        legend
	place         Place
	letter, title block
	gap           vg.Length
	size          vg.Point   // of the grid and legend together
	room          canvas.Box // relative to the page's content
	placement     Placement
}

// less takes a length from a height that may be unlimited, always leaving some.
func less(h, taken vg.Length) vg.Length {
	if h == unlimited {
		return h
	}
	return max(h-taken, h/5)
}

func (p painter) planPart(panels []Panel, part Part, w, h vg.Length) *partPlan {
	all := charts(panels)
	entries, keyLength := legendEntries(all)
	plan := &partPlan{place: part.Legend, gap: 0.8 * p.em}
	if plan.place == Nowhere {
		entries = nil
	}
	text := p.within(min(w/22, h/14))
	plan.legend = text.band(entries, keyLength, w, min(0.3*h, 24*p.em))
	_, inside := corners[plan.place]
	hasCorners := slices.ContainsFunc(all, func(c *Chart) bool { return !c.Polar })
	if !slices.Contains(Places()[1:], plan.place) || inside && !hasCorners {
		loneSquare := len(panels) == 1 && len(all) == 1 && (all[0].Square || all[0].Polar)
		plan.place = p.choosePlace(plan.legend, loneSquare, w, h)
	}
	switch plan.place {
	case Above, Below:
		depth := padded(plan.legend.h, plan.gap)
		plan.grid = p.planGrid(panels, part, w, less(h, depth))
		plan.size = point(max(plan.w, plan.legend.w), plan.h+depth)
	case Beside:
		plan.legend, plan.gap = text.stack(entries, keyLength, 0.42*w, min(h, 40*p.em)), 1.3*p.em
		depth := padded(plan.legend.w, plan.gap)
		plan.grid = p.planGrid(panels, part, w-depth, h)
		plan.size = point(plan.w+depth, max(plan.h, plan.legend.h))
	default:
		plan.grid = p.planGrid(panels, part, w, h)
		plan.size = point(plan.w, plan.h)
		plan.legend = legend{}
		if i := slices.IndexFunc(plan.cells, func(c cell) bool { return c.chart != nil }); i >= 0 {
			host, axes := plan.cells[i].chart, plan.cells[i].axes()
			if notes, _ := host.noteEntries(); len(notes) > 0 {
				axes.W *= 0.6
			}
			host.legend = text.stack(entries, keyLength, 0.9*axes.W, 0.9*(axes.H-host.headroom(axes.H)))
			host.legendCorner = plan.place
			if host.legend.spoilt || host.legend.w > axes.W || host.legend.h > axes.H {
				part.Legend = Automatic // the chart is too small to hold it
				return p.planPart(panels, part, w, h)
			}
		}
	}
	return plan
}

func (p painter) choosePlace(band legend, loneSquare bool, w, h vg.Length) Place {
	wide := w > 26*p.em && w > 1.25*h || h == unlimited && w > 42*p.em
	switch {
	case wide && (loneSquare || band.rows > 2), loneSquare && w > 1.6*h:
		return Beside
	case band.rows > 2:
		return Below
	}
	return Above
}

func (plan *partPlan) headingHeight() vg.Length {
	return padded(max(plan.letter.h, plan.title.h), 0.35*plan.letter.size)
}

// draw puts the part in its room: centred if it stands alone, and under its letter otherwise.
func (plan *partPlan) draw(origin vg.Point) {
	room := plan.room
	room.X, room.Y = room.X+origin.X, room.Y+origin.Y
	box := room.Place(plan.size.X, plan.size.Y, 0.5, 0.5)
	if heading := plan.headingHeight(); heading > 0 {
		box.Y = room.Y + heading
		plan.write(plan.letter, room.At(0, 0), 0, 0, plan.ink)
		indent := point(plan.letter.w+0.5*plan.em, 0.7*(plan.letter.size-plan.title.size))
		plan.spot(PartTitle, plan.write(plan.title, room.At(0, 0).Add(indent), 0, 0, plan.ink))
	}
	side := map[Place]vg.Point{Above: {X: 0.5, Y: 1}, Below: {X: 0.5}}[plan.place]
	plan.grid.draw(box.Place(plan.w, plan.h, side.X, side.Y).At(0, 0))
	// The legend is centred on the bodies, as far as the part's edges allow.
	at := plan.bodies().Place(plan.legend.w, plan.legend.h, 0.5, 0.5).At(0, 0)
	starts := canvas.Box{X: box.X, Y: box.Y, W: box.W - plan.legend.w, H: box.H - plan.legend.h}
	switch plan.place {
	case Above:
		at.Y = box.Y
	case Below:
		at.Y = box.Bottom()
	case Beside:
		at.X = box.Right()
	}
	at = starts.Nearest(at)
	plan.legend.draw(at)
	plan.spot(Legend, canvas.Box{X: at.X, Y: at.Y, W: plan.legend.w, H: plan.legend.h})
}
