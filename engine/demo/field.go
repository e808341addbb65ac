package demo

import "math"

// point is a place on the head or in the view.
type point struct{ x, y float64 }

// grid is a lattice of w by h nodes, step apart.
type grid struct {
	left, top, step float64
	w, h            int
}

func newGrid(halfWidth, top, bottom, step float64) grid {
	half := int(halfWidth / step)
	return grid{left: -float64(half) * step, top: top, step: step, w: 2*half + 1, h: int((bottom-top)/step) + 1}
}

func (g grid) x(column int) float64 { return g.left + float64(column)*g.step }
func (g grid) y(row int) float64    { return g.top + float64(row)*g.step }

func (g grid) each(visit func(i int, x, y float64)) {
	for row := range g.h {
		for column := range g.w {
			visit(row*g.w+column, g.x(column), g.y(row))
		}
	}
}

// cell is a place between four nodes. One cell serves every field on its grid.
type cell struct {
	upper, lower int
	across, down float32
}

// locate reports false for a place outside the grid.
func (g *grid) locate(x, y float64) (cell, bool) {
	perStep := 1 / g.step
	x, y = (x-g.left)*perStep, (y-g.top)*perStep
	column, row := int(x), int(y)
	if x < 0 || y < 0 || column >= g.w-1 || row >= g.h-1 {
		return cell{}, false
	}
	i := row*g.w + column
	return cell{i, i + g.w, float32(x) - float32(column), float32(y) - float32(row)}, true
}

// field holds a number for each node of a grid.
type field struct {
	grid
	values []float32
}

func (g grid) newField() *field { return &field{g, make([]float32, g.w*g.h)} }

func (f *field) at(c cell) float64 {
	v := f.values
	upper := v[c.upper] + (v[c.upper+1]-v[c.upper])*c.across
	return float64(upper + (v[c.lower]+(v[c.lower+1]-v[c.lower])*c.across-upper)*c.down)
}

// bump adds a bell of the given height that has died away at twice its radii.
func (f *field) bump(centre point, radiusX, radiusY, height float64) {
	if height == 0 {
		return
	}
	first := max(0, int((centre.x-2*radiusX-f.left)/f.step)+1)
	last := min(f.w-1, int((centre.x+2*radiusX-f.left)/f.step))
	lastRow := min(f.h-1, int((centre.y+2*radiusY-f.top)/f.step))
	across := make([]float32, 0, 32)
	for column := first; column <= last; column++ {
		across = append(across, float32(bell((f.x(column)-centre.x)/radiusX)))
	}
	for row := max(0, int((centre.y-2*radiusY-f.top)/f.step)+1); row <= lastRow; row++ {
		down := float32(height * bell((f.y(row)-centre.y)/radiusY))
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

// slopes writes the field's gradient into two others on its grid.
func (f *field) slopes(alongX, alongY *field) {
	perSpan := float32(0.5 / f.step)
	for i := f.w; i < len(f.values)-f.w; i++ {
		alongX.values[i] = (f.values[i+1] - f.values[i-1]) * perSpan
		alongY.values[i] = (f.values[i+f.w] - f.values[i-f.w]) * perSpan
	}
}
