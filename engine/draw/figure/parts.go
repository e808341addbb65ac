package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
	"gaborscope/engine/draw/typeface"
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
	case wide && (loneSquare || band.rows > 2):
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
		plan.write(plan.title, room.At(0, 0).Add(indent), 0, 0, plan.ink)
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
	plan.legend.draw(starts.Nearest(at))
}

// planParts lays out the content of a figure and returns the height that it takes.
func (p painter) planParts(f Figure, w, h vg.Length) ([]*partPlan, vg.Length) {
	if len(f.Parts) == 0 {
		plan := p.planPart(f.Panels, f.parts()[0], w, h)
		if h == unlimited {
			h = plan.size.Y
		}
		plan.room = canvas.Box{W: w, H: h}
		return []*partPlan{plan}, h
	}
	if h == unlimited {
		abreast := 1
		if w > 42*p.em {
			abreast = 2
		}
		plans, heights := p.flow(f, abreast, w, nil)
		return plans, sum(heights) + partGap*p.em*vg.Length(len(heights)-1)
	}
	var best []*partPlan
	for abreast := 1; abreast <= min(len(f.Parts), 4); abreast++ {
		_, heights := p.flow(f, abreast, w, nil)
		squeeze(heights, less(h, partGap*p.em*vg.Length(len(heights)-1)))
		if plans, _ := p.flow(f, abreast, w, heights); best == nil || roominess(plans) > roominess(best) {
			best = plans
		}
	}
	return best, h
}

// roominess grows with the area of every part, giving no credit for being long and thin.
func roominess(plans []*partPlan) (score float64) {
	const longest = 1.6 // times the shorter side
	for _, plan := range plans {
		box := plan.bodies()
		score += math.Log1p(float64(min(box.W, longest*box.H) * min(box.H, longest*box.W)))
	}
	return score
}

// partGap is in type sizes.
const partGap = 1.3

// flow sets lettered parts in rows of the given heights, or of their natural heights, which it returns.
func (p painter) flow(f Figure, abreast int, w vg.Length, given []vg.Length) (plans []*partPlan, heights []vg.Length) {
	panels, gap := f.panelsByPart(), partGap*p.em
	text := p.within(w / vg.Length(abreast) / 26)
	narrow := func(i int) bool { return abreast > 2 || !crowded(panels[i]) }
	for first := 0; first < len(f.Parts); {
		count := 1
		for count < abreast && first+count < len(f.Parts) && narrow(first) && narrow(first+count) {
			count++
		}
		room := canvas.Box{W: (w+gap)/vg.Length(count) - gap, H: unlimited}
		room.Y = sum(heights) + gap*vg.Length(len(heights))
		if given != nil {
			room.H = given[len(heights)]
		}
		height := item(given, len(heights))
		for i := first; i < first+count; i++ {
			heading := partPlan{letter: wrap(p.set(letter(i)).With(typeface.Bold), 1.25*text.em, unlimited, 0)}
			heading.title = text.fit(p.set(f.Parts[i].Title), text.em, room.W-heading.letter.w-0.5*text.em, 2)
			plan := text.planPart(panels[i], f.Parts[i], room.W, less(room.H, heading.headingHeight()))
			plan.letter, plan.title, plan.room = heading.letter, heading.title, room
			plans, height = append(plans, plan), max(height, plan.headingHeight()+plan.size.Y)
			room.X += room.W + gap
		}
		first, heights = first+count, append(heights, height)
	}
	return plans, heights
}

// crowded reports whether panels hold so much that they want the page's whole width.
func crowded(panels []Panel) bool {
	return len(panels) > 4 || slices.ContainsFunc(panels, func(p Panel) bool {
		return p.Pictures != nil && p.Pictures.Columns > 8 || p.Table != nil && p.Table.columns() > 6 ||
			p.Chart != nil && len(p.Chart.X.Categories) > 10
	})
}
