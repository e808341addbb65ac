package demo

import "math"

// headDepth scales the domes of the face and hair.
const headDepth = 98

// faceGrid has about one node for each pixel of a photo.
var faceGrid = newGrid(84, -110, 144, 1.4)

// outline is 1 on the edge of the face, 0 at its middle, and grows about as the squared distance does.
func (p *person) outline(x, y float64) float64 {
	const widestY, crownY = 5, -108
	if y < widestY {
		return square(x/p.halfWidth) + square(square((y-widestY)/(crownY-widestY)))
	}
	down := (y - widestY) / (p.chinY - widestY)
	return square(x/(p.halfWidth*(1-p.jawTaper*down*down))) + math.Pow(down, p.jawSquareness)
}

// newFace builds the resting face, without the eyes and lips, which each expression draws anew.
func (p *person) newFace(d dice) *layer {
	relief, shadow, flush := faceGrid.newField(), faceGrid.newField(), faceGrid.newField()
	p.sculptBones(relief, shadow, flush)
	p.sculptNose(relief, shadow, flush)
	p.weather(d, creases{relief, shadow})
	return newLayer(faceGrid, d.between(0.06, 0.13), func(node int, x, y float64) (colour, float64, float64) {
		edge := p.outline(x, y)
		jut := 46 * square(max(0, y-10)/(p.chinY-10))
		height := headDepth*dome(edge) + jut*ramp(edge, 1.5, 1.1) + relief.values[node]
		if edge > 1.15 {
			return colour{}, height, 0
		}
		c := p.complexion(x, y).tinted(colour{1, 1, 1}.towards(colour{1, 0.8, 0.83}, flush.values[node]))
		c = c.shadowed(shadow.values[node] + 0.04*ramp(edge, 0.55, 1) + 0.3*ramp(p.hair.depth(p, x, y), -11, 3))
		return c.towards(p.brow, p.browCover(x, y)), height, ramp(edge, 1.02, 0.97)
	})
}

func (p *person) sculptBones(relief, shadow, flush *field) {
	for _, side := range sides {
		eye := side * p.eyeX
		relief.bump(point{eye - side*3, -2}, 20, 13, -7.5)
		relief.bump(point{eye, 0}, 13, 9, 5)
		relief.bump(point{eye, p.browY}, 24, 9, p.browRidge)
		relief.bump(point{side * 42, 29}, 20, 20, p.cheeks)
		relief.bump(point{side * 50, 62}, 16, 22, p.cheeks-5)
		shadow.bump(point{eye - side*2, -4}, 18, 11, 0.13)
		shadow.bump(point{eye - side*15, -3}, 6, 10, 0.08)
		flush.bump(point{side * 42, 33}, 21, 19, 0.08*p.cheeks)
		relief.bump(point{side * 5, p.mouthY - 12}, 2.6, 6, 0.7)
	}
	relief.bump(point{0, p.mouthY - 2}, 26, 17, 6)
	relief.bump(point{0, p.mouthY + p.lipThickness + 9}, 16, 5, -1.8)
	relief.bump(point{0, p.chinY - 16}, 19, 12, 4)
}

func (p *person) sculptNose(relief, shadow, flush *field) {
	tip, wing := p.noseY-7, p.noseHalfWidth-4.5
	for y := -12.0; y < tip; y += 4 {
		down := (y + 12) / (tip + 12)
		relief.bump(point{0, y}, mix(8, 0.68*p.noseHalfWidth, down), 6, 0.42*p.noseHeight*mix(0.1, 0.85, down))
	}
	relief.bump(point{0, tip}, 8.5, 6.5, 0.4*p.noseHeight)
	flush.bump(point{0, tip}, 14, 13, 0.25)
	shadow.bump(point{0, p.noseY + 2.5}, wing, 3.5, 0.14)
	for _, side := range sides {
		relief.bump(point{side * wing, p.noseY - 4.5}, 4.8, 5.5, 5)
		shadow.bump(point{side * (wing - 3), p.noseY}, 3.8, 1.9, 0.62)
		above := point{side * (wing + 2), p.noseY - 13}
		beside := point{side * (wing + 5.5), p.noseY - 4}
		below := point{side * wing, p.noseY + 2}
		shadow.ridge(above, beside, below, 1.7, 0.17)
	}
}

// weather adds the marks of age. They lie where expressions crease the skin, and so can be mistaken for them.
func (p *person) weather(d dice, c creases) {
	c.forehead(p, 0.3*p.age*d.Float64(), 0.3*p.age*d.Float64())
	c.frown(p, 0.35*p.age*d.Float64())
	c.crowsFeet(p, 0.4*p.age)
	c.eyeBags(p, 0.12+0.4*p.age*d.Float64())
	c.smileFolds(p, p.mouthHalfWidth, 0.08+0.3*p.age)
	for range int(140 * p.freckles) {
		c.shadow.bump(point{d.around(0, 27), d.around(23, 9)}, 1.1, 1.1, d.between(0.04, 0.14))
	}
	for range d.IntN(3) {
		c.shadow.bump(point{d.between(-55, 55), d.between(15, 85)}, 1.2, 1.2, d.between(0.15, 0.4))
	}
}

// complexion is the skin's own colour, with its mottling, pores and stubble.
func (p *person) complexion(x, y float64) colour {
	grain := p.pattern.at(x/1.4, y/1.4)
	c := p.skin.shadowed(0.02*p.pattern.at(x/11, y/11) + (0.018+0.02*p.age)*grain)
	if p.stubble == 0 || y < 15 {
		return c
	}
	beardLine := p.noseY + 4 + 14*bell((math.Abs(x)-36)/14) - 30*ramp(math.Abs(x), 48, 72)
	beard := ramp(y-beardLine, -3, 9) * (1 - 0.7*bell(x/22)*bell((y-p.mouthY-9)/9))
	return c.towards(p.brow.plus(colour{0.03, 0.05, 0.07}), p.stubble*beard*(0.36+0.14*grain))
}

func (p *person) browCover(x, y float64) float64 {
	if math.Abs(y-p.browY) > 16 {
		return 0
	}
	out := (math.Abs(x) - p.eyeX + 21) / 46 // 0 at the inner end, 1 at the outer
	middle := p.browY + 2.5 - p.browArch*(1-square((out-0.56)/0.5)) + 2.5*ramp(out, 0.65, 1.05)
	half := p.browThickness * (1.1 - 0.7*ramp(out, 0.45, 1))
	hairs := p.pattern.at((math.Abs(x)+1.6*y)/2.4, x/7)
	across := ramp(math.Abs(y-middle)+0.5*hairs, half+1.3, half-1.5)
	return across * ramp(out, -0.08, 0.16) * ramp(out, 1.06, 0.85) * (0.8 + 0.14*hairs)
}
