package demo

// creases draws the face's wrinkles, each at a strength from 0 to about 1.
type creases struct{ relief, shadow *field }

func (c creases) line(from, via, to point, radius, strength float64) {
	c.relief.ridge(from, via, to, radius*1.3, -0.42*radius*strength)
	c.shadow.ridge(from, via, to, radius, 0.15*strength)
}

// pair draws a line on the image's right and its mirror image.
func (c creases) pair(from, via, to point, radius, strength float64) {
	for _, side := range sides {
		c.line(point{side * from.x, from.y}, point{side * via.x, via.y}, point{side * to.x, to.y}, radius, strength)
	}
}

func (c creases) forehead(p *person, inner, outer float64) {
	for i := range 3 {
		y := p.browY - 17 - 8.5*float64(i) + 2*p.pattern.speck(i, 0)
		c.line(point{-27, y + 1}, point{0, y - 1.5 + p.pattern.speck(i, 1)}, point{27, y + 1}, 1.5, inner)
		c.pair(point{16, y + 1}, point{37, y - 2}, point{55, y + 5}, 1.5, outer)
	}
}

func (c creases) frown(p *person, strength float64) {
	x := 5.5 + p.pattern.speck(0, 2)
	c.pair(point{x + 1.5, p.browY - 14}, point{x - 0.5, p.browY - 2}, point{x + 1, p.browY + 11}, 1.6, 1.2*strength)
}

func (c creases) crowsFeet(p *person, strength float64) {
	x := p.eyeX + p.eyeHalfWidth + 2
	for _, fan := range []float64{-0.6, 0.4, 1.4} {
		c.pair(point{x, 2 * fan}, point{x + 6, 4 * fan}, point{x + 13, 8*fan + 1}, 1.2, strength)
	}
}

func (c creases) eyeBags(p *person, strength float64) {
	c.pair(point{p.eyeX - 14, 6}, point{p.eyeX, 11.5}, point{p.eyeX + 17, 7}, 1.7, strength)
}

// smileFolds run from the wings of the nose round the corners of the mouth.
func (c creases) smileFolds(p *person, cornerX, strength float64) {
	wing := point{p.noseHalfWidth + 1, p.noseY - 8}
	c.pair(wing, point{cornerX + 3, p.noseY + 9}, point{cornerX + 7, p.mouthY + 9}, 2.4, strength)
}

func (c creases) noseWrinkles(p *person, strength float64) {
	c.line(point{-8, -3}, point{0, -4}, point{8, -3}, 1.4, strength)
	for _, y := range []float64{2, 9} {
		c.pair(point{3, y}, point{9, y + 3}, point{15, y + 10}, 1.4, strength)
	}
	x, y := p.noseHalfWidth, p.noseY
	c.pair(point{x - 4, y - 19}, point{x + 5, y - 8}, point{x + 10, y + 10}, 2.2, strength)
}

// cornerLines leave the corners of the mouth and run downwards.
func (c creases) cornerLines(corner point, strength float64) {
	x, y := corner.x, corner.y
	c.pair(point{x, y - 3}, point{x + 4, y + 5}, point{x + 5, y + 17}, 2, strength)
}

func (c creases) chinBoss(p *person, strength float64) {
	y := p.mouthY + p.lipThickness + 5
	c.line(point{-19, y + 7}, point{0, y}, point{19, y + 7}, 2.2, 1.2*strength)
	c.relief.bump(point{0, y + 14}, 15, 9, 2.5*strength)
	for i := range 14 {
		c.shadow.bump(point{13 * p.pattern.speck(i, 3), y + 15 + 7*p.pattern.speck(i, 4)}, 1.5, 1.8, 0.09*strength)
	}
}
