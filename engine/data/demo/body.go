package demo

import "math"

// newBody builds the neck and shoulders, which do not turn with the head.
func (p *person) newBody() *layer {
	neck := 0.67*p.halfWidth + 10*(p.jawSquareness-2.75)
	return newLayer(newGrid(140, 20, 196, 2), 0.02, func(_ int, x, y float64) (colour, float64, float64) {
		aside := math.Abs(x)
		halfWidth := neck + 16*square(max(0, y-95)/45)
		shoulders := inside(0.6 * (y - 126 - 0.42*(aside-neck)))
		shirt := inside(25*(math.Sqrt(square(x/(neck+9))+square((y-120)/40))-1)) * ramp(y, 116, 124)
		underChin := 0.34 * ramp(y+square(x)/200, p.chinY+30, p.chinY-4)
		c := p.skin.shadowed(0.07+underChin).towards(p.shirt.times(1+0.05*p.pattern.at(x/9, y/30)), shirt)
		height := mix(38*dome(min(1.1, square(x/halfWidth))), 0, ramp(y, 110, 150)) + 0.3*y - square(x)/400
		return c, height, max(shoulders, inside(0.7*(halfWidth-aside)))
	})
}

const earY, earHalfHeight = 18, 27

// newEar builds the ear on the image's right, with x measured from the side of the head.
func (p *person) newEar() *layer {
	return newLayer(newGrid(22, -18, 56, 1.4), 0.05, func(_ int, x, y float64) (colour, float64, float64) {
		x += 0.13 * (y - earY)
		edge := math.Sqrt(square(x/11) + square((y-earY)/earHalfHeight))
		hollow := 0.22*bell((edge-0.66)/0.13)*ramp(y, 40, 25) + 0.38*bell(x/5)*bell((y-22)/9)
		return p.skin.tinted(colour{1, 0.93, 0.93}).shadowed(0.1 + hollow), -4 * hollow, inside(11 * (1 - edge))
	})
}
