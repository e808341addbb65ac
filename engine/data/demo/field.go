package demo

import "math"

// point is a place on the head or in the view.
type point struct{ x, y float64 }

// grid is a lattice of w by h nodes, step apart.
type grid struct {
	left, top, step, perStep float64
	w, h                     int
}

func newGrid(halfWidth, top, bottom, step float64) grid {
	half := int(halfWidth / step)
	return grid{
		left: -float64(half) * step, top: top,
		step: step, perStep: 1 / step,
		w: 2*half + 1, h: int((bottom-top)/step) + 1,
	}
}

func (g *grid) x(column int) float64 { return g.left + float64(column)*g.step }
func (g *grid) y(row int) float64    { return g.top + float64(row)*g.step }

func (g *grid) each(visit func(i int, x, y float64)) {
	for row := range g.h {
		for column := range g.w {
			visit(row*g.w+column, g.x(column), g.y(row))
		}
	}
}

// cell is a place between four nodes. One cell serves every field on its grid.
type cell struct {
	upper, lower int
	across, down float64
}

// locate reports false for a place outside the grid.
func (g *grid) locate(x, y float64) (cell, bool) {
	x, y = (x-g.left)*g.perStep, (y-g.top)*g.perStep
	column, row := int(x), int(y)
	if x < 0 || y < 0 || column >= g.w-1 || row >= g.h-1 {
		return cell{}, false
	}
	i := row*g.w + column
	return cell{i, i + g.w, x - float64(column), y - float64(row)}, true
}

// field holds a number for each node of a grid.
type field struct {
	grid
	values []float64
}

func (g *grid) newField() *field { return &field{*g, make([]float64, g.w*g.h)} }

func (f *field) at(c cell) float64 {
	upper, lower := (*[2]float64)(f.values[c.upper:]), (*[2]float64)(f.values[c.lower:])
	return mix(mix(upper[0], upper[1], c.across), mix(lower[0], lower[1], c.across), c.down)
}

// bump adds a bell of the given height that has died away at twice its radii.
func (f *field) bump(centre point, radiusX, radiusY, height float64) {
	if height == 0 {
		return
	}
	first := max(0, int((centre.x-2*radiusX-f.left)/f.step)+1)
	last := min(f.w-1, int((centre.x+2*radiusX-f.left)/f.step))
	lastRow := min(f.h-1, int((centre.y+2*radiusY-f.top)/f.step))
	across := make([]float64, 0, 32)
	for column := first; column <= last; column++ {
		across = append(across, bell((f.x(column)-centre.x)/radiusX))
	}
	for row := max(0, int((centre.y-2*radiusY-f.top)/f.step)+1); row <= lastRow; row++ {
		down := height * bell((f.y(row)-centre.y)/radiusY)
		for i, weight := range across {
			f.values[row*f.w+first+i] += down * weight
		}
	}
}

// ridge adds a line, fading at both ends, along the parabola through three points.
func (f *field) ridge(from, via, to point, radius, height float64) {
	if height == 0 {
		return
	}
	length := math.Hypot(via.x-from.x, via.y-from.y) + math.Hypot(to.x-via.x, to.y-via.y)
	steps := math.Ceil(length / radius)
	for i := 0.5; i < steps; i++ {
		t := i / steps
		a, b, c := (1-t)*(1-2*t), 4*t*(1-t), t*(2*t-1)
		centre := point{a*from.x + b*via.x + c*to.x, a*from.y + b*via.y + c*to.y}
		f.bump(centre, radius, radius, 0.57*height*math.Sqrt(b))
	}
}

// slopeAt is the gradient of what at returns.
func (f *field) slopeAt(c cell) (alongX, alongY float64) {
	upper, lower := (*[2]float64)(f.values[c.upper:]), (*[2]float64)(f.values[c.lower:])
	riseX := mix(upper[1]-upper[0], lower[1]-lower[0], c.down)
	riseY := mix(lower[0]-upper[0], lower[1]-upper[1], c.across)
	return riseX * f.perStep, riseY * f.perStep
}

// slope is the gradient at node i, which must not be in the first or last row.
func (f *field) slope(i int) (alongX, alongY float64) {
	return (f.values[i+1] - f.values[i-1]) * f.perStep / 2, (f.values[i+f.w] - f.values[i-f.w]) * f.perStep / 2
}

// sheet is six fields in one. It keeps each node's numbers together, which makes reading them all much quicker.
type sheet [][6]float64

func (s sheet) at(dst *[6]float64, c cell) {
	upper, lower := (*[2][6]float64)(s[c.upper:]), (*[2][6]float64)(s[c.lower:])
	both := c.across * c.down
	right, below := c.across-both, c.down-both
	here := 1 - c.across - below
	for i := range dst {
		dst[i] = here*upper[0][i] + right*upper[1][i] + below*lower[0][i] + both*lower[1][i]
	}
}
