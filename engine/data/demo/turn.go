package demo

import "math"

// pivotZ is the depth of the upright axis that heads turn about.
const pivotZ = 22

// turn is a rotation about that axis; a positive angle points the nose to the image's right.
type turn struct{ sin, cos float64 }

func newTurn(degrees float64) turn {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return turn{sin, cos}
}

// project gives the view's x of a place on the head.
func (t turn) project(x, z float64) float64 { return x*t.cos + (z-pivotZ)*t.sin }

// projection tells, for each place in a turned view, which x of a layer is seen there.
type projection struct{ source, cover *field }

// project sweeps each row from the side nearest the camera. A node is visible
// only if it lands beyond all those before it, so the nose hides the far cheek.
func (l *layer) project(t turn) *projection {
	if t.sin == 0 {
		return nil
	}
	view := l.grid
	view.left = l.left - 10*l.step
	view.w = l.w + 20
	p := &projection{view.newField(), view.newField()}
	side := math.Copysign(1, t.sin)
	mirrored := func(g grid, row, column int) int {
		if side < 0 {
			column = g.w - 1 - column
		}
		return row*g.w + column
	}
	for row := range l.h {
		next := 0
		horizon := view.left - l.step
		seen := l.left
		for column := range l.w {
			i := mirrored(l.grid, row, column)
			x := l.x(column)
			reach := side * t.project(side*x, l.height.values[i])
			if reach <= horizon || x > 0 && l.nodes[i][coverage] == 0 && l.height.values[i] <= 0 {
				continue
			}
			for ; next < view.w && view.x(next) <= reach; next++ {
				j := mirrored(view, row, next)
				p.source.values[j] = side * (x - l.step*(reach-view.x(next))/(reach-horizon))
				p.cover.values[j] = 1
			}
			horizon = reach
			seen = x
		}
		for ; next < view.w; next++ {
			j := mirrored(view, row, next)
			p.source.values[j] = side * seen
			p.cover.values[j] = inside(horizon - view.x(next) + 0.7)
		}
	}
	return p
}

// back undoes the projection, which is nil in the front view.
func (p *projection) back(x, y float64) (source, cover float64) {
	if p == nil {
		return x, 1
	}
	c, ok := p.source.locate(x, y)
	if !ok {
		return 0, 0
	}
	return p.source.at(c), p.cover.at(c)
}
