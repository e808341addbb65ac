package demo

import "math"

// sides are the signs of x on the image's left and right.
var sides = [2]float64{-1, 1}

func clamp(v, low, high float64) float64 {
	switch {
	case v < low:
		return low
	case v > high:
		return high
	}
	return v
}

func mix(from, to, share float64) float64 { return from + (to-from)*share }

func square(v float64) float64 { return v * v }

// ramp rises smoothly from 0 at from to 1 at to, which may lie on either side.
func ramp(v, from, to float64) float64 {
	t := clamp((v-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// inside is how much of a pixel a shape covers, given how deep in it the pixel's centre lies.
func inside(depth float64) float64 { return clamp(0.5+depth*pixelsPerMM, 0, 1) }

// bell is close to exp(-t²), but cheaper, and exactly 0 beyond 2.
func bell(t float64) float64 {
	t *= t
	if t >= 4 {
		return 0
	}
	return square(square(1 - t/4))
}

// arch is a parabola that is 1 in the middle and 0 beyond -1 and 1.
func arch(t float64) float64 { return clamp(1-t*t, 0, 1) }

// dome is the height of a unit ball at a squared distance from its axis. Its rim
// is not vertical, so that a turned head's texture stretches only so far.
func dome(squared float64) float64 {
	if squared > 1 {
		return (1 - squared) / 0.6
	}
	return math.Sqrt(1.09-squared) - 0.3
}

// noise is an endless random pattern with values from -1 to 1.
type noise uint32

// speck is the value at a whole-numbered place, unrelated to its neighbours'.
func (n noise) speck(x, y int) float64 {
	h := uint32(n) + uint32(x)*0x9E3779B1 + uint32(y)*0x85EBCA77
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>13) * 0x297A2D39
	return float64(int32(h)) / (1 << 31)
}

// at blends the specks around a place.
func (n noise) at(x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	i, j := int(left), int(top)
	upper := mix(n.speck(i, j), n.speck(i+1, j), x-left)
	lower := mix(n.speck(i, j+1), n.speck(i+1, j+1), x-left)
	return mix(upper, lower, y-top)
}
