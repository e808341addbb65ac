package canvas

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// Box is an upright rectangle, given by its top left corner and its size.
type Box struct{ X, Y, W, H vg.Length }

// Between returns the box with a and b at opposite corners.
func Between(a, b vg.Point) Box {
	return Box{min(a.X, b.X), min(a.Y, b.Y), max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)}
}

// Right returns the x of the right edge.
func (b Box) Right() vg.Length { return b.X + b.W }

// Bottom returns the y of the lower edge.
func (b Box) Bottom() vg.Length { return b.Y + b.H }

// At returns the point at the given shares of the width and height.
func (b Box) At(across, down vg.Length) vg.Point {
	return vg.Point{X: b.X + across*b.W, Y: b.Y + down*b.H}
}

// Place returns a box of size w by h within b: 0 puts it at the left or top, and 1 at the right or bottom.
func (b Box) Place(w, h, across, down vg.Length) Box {
	return Box{b.X + across*(b.W-w), b.Y + down*(b.H-h), w, h}
}

// Grow moves every edge outwards.
func (b Box) Grow(by vg.Length) Box { return Box{b.X - by, b.Y - by, b.W + 2*by, b.H + 2*by} }

// Union returns the least box that holds both.
func (b Box) Union(other Box) Box {
	return Between(vg.Point{X: min(b.X, other.X), Y: min(b.Y, other.Y)},
		vg.Point{X: max(b.Right(), other.Right()), Y: max(b.Bottom(), other.Bottom())})
}

// Contains reports whether p is inside the box or on its edge.
func (b Box) Contains(p vg.Point) bool {
	return p.X >= b.X && p.X <= b.Right() && p.Y >= b.Y && p.Y <= b.Bottom()
}

// Meets reports whether two boxes overlap.
func (b Box) Meets(other Box) bool {
	return b.X < other.Right() && other.X < b.Right() && b.Y < other.Bottom() && other.Y < b.Bottom()
}

// Nearest returns the point of the box that is closest to p.
func (b Box) Nearest(p vg.Point) vg.Point {
	return vg.Point{X: min(max(p.X, b.X), b.Right()), Y: min(max(p.Y, b.Y), b.Bottom())}
}

// Corners go clockwise from the top left.
func (b Box) Corners() []vg.Point { return []vg.Point{b.At(0, 0), b.At(1, 0), b.At(1, 1), b.At(0, 1)} }

// Distance returns how far apart two points are.
func Distance(a, b vg.Point) vg.Length {
	step := a.Sub(b)
	return vg.Length(math.Sqrt(float64(step.Dot(step))))
}

// ClosestOnSegment returns the point from a to b that is closest to p.
func ClosestOnSegment(a, b, p vg.Point) vg.Point {
	step := b.Sub(a)
	if step.Dot(step) == 0 {
		return a
	}
	return a.Add(step.Scale(min(max(p.Sub(a).Dot(step)/step.Dot(step), 0), 1)))
}

// Towards returns the point at a distance from centre, at an angle in radians that turns clockwise from the right.
func Towards(centre vg.Point, distance vg.Length, angle float64) vg.Point {
	sin, cos := math.Sincos(angle)
	return centre.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(distance))
}

// Arc returns points on a circle from one angle to another, close enough to pass for a curve.
func Arc(centre vg.Point, radius vg.Length, from, to float64, steps int) []vg.Point {
	points := make([]vg.Point, steps+1)
	for i := range points {
		points[i] = Towards(centre, radius, from+(to-from)*float64(i)/float64(steps))
	}
	return points
}

// Simplify drops the items whose points move a line by less than tolerance (Douglas and Peucker's method).
func Simplify[T any](items []T, line []vg.Point, tolerance vg.Length) []T {
	if len(line) <= 16 { // markers and boxes keep every corner
		return items
	}
	kept := []T{items[0]}
	var keep func(first, last int)
	keep = func(first, last int) {
		farthest, worst := last, tolerance*tolerance
		for i := first + 1; i < last; i++ {
			if off := line[i].Sub(ClosestOnSegment(line[first], line[last], line[i])); off.Dot(off) > worst {
				farthest, worst = i, off.Dot(off)
			}
		}
		if farthest == last {
			kept = append(kept, items[last])
			return
		}
		keep(first, farthest)
		keep(farthest, last)
	}
	const stretch = 256 // bounds the method's quadratic worst case
	for first := 0; first < len(line)-1; first += stretch {
		keep(first, min(first+stretch, len(line)-1))
	}
	return kept
}
