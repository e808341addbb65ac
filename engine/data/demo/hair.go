package demo

import "math"

type hairstyle struct {
	colour   colour
	volume   float64 // how far the hair stands off the skull
	endY     float64 // where it ends, beside and behind the face
	hairline float64
	partX    float64
	sweep    float64 // how far it falls over the forehead on either side of the parting
	curl     float64 // 0 for straight hair, 1 for tight curls
	wave     float64
	strands  noise
}

func newHairstyle(d dice, heavy, tone, age float64) hairstyle {
	h := hairstyle{
		colour:   along(d.between(0, 0.85)+1.1*tone, 0xBFA173, 0x96704A, 0x7A4830, 0x5A3B28, 0x38281F, 0x252022),
		volume:   d.between(3, 9),
		endY:     8,
		hairline: d.around(-72, 3),
		partX:    d.between(-38, 38),
		sweep:    d.between(0, 0.45),
		wave:     square(d.Float64()),
		strands:  d.noise(),
	}
	h.colour = h.colour.towards(hex(0xA9A6A3), ramp(age, 0.7, 1.05))
	if d.chance(0.45 - 0.47*heavy) {
		h.endY = d.between(78, 132)
		h.volume = d.between(10, 17)
		h.sweep = d.between(0.5, 1)
	}
	if d.chance(0.03 + 0.6*tone*tone) {
		h.curl = 1
		h.sweep = 0
		h.volume *= 1.25
		h.endY = min(h.endY, 85)
	}
	return h
}

func (h *hairstyle) long() bool { return h.endY > 30 }

// depth is about how far a place lies beyond the hairline; it is negative on the bare face.
func (h *hairstyle) depth(p *person, x, y float64) float64 {
	temple := square(square(x / (p.halfWidth - 4)))
	line := h.hairline + 54*temple*mix(temple, 1, h.sweep) + h.sweep*(30*ramp(math.Abs(x-h.partX), -12, 70)-7)
	depth := (line - y) / (1 + 2.2*temple)
	if h.long() {
		return max(depth, math.Abs(x)-p.halfWidth+6+8*ramp(y, 20, 110))
	}
	return depth
}

// shell is 1 on the hair's outer edge and 0 at the middle of the head.
func (h *hairstyle) shell(p *person, x, y float64) float64 {
	const widestY = -32
	width := p.halfWidth + 2 + h.volume
	if y < widestY {
		return square(x/width) + square((y-widestY)/(78+h.volume))
	}
	down := square((y - widestY) / (h.endY + 22 - widestY))
	if h.long() {
		down *= down * down
		width += 4 * ramp(y, widestY, 70)
	}
	return square(x/width) + down
}

// texture gives the hair's colour and how far a lock stands out, from -1 to 1.
func (h *hairstyle) texture(x, y float64) (colour, float64) {
	if h.curl > 0 {
		lock := 0.6*h.strands.at(x/4.5, y/4.5) + 0.5*h.strands.at(x/2, y/2)
		return h.colour.times(0.95 + 0.35*lock), lock
	}
	// Strands are parabolas that leave the parting sideways and bend to hang down.
	aside := x - h.partX*ramp(y, 60, -70)
	aside += 2.5 * h.wave * math.Sin(y/9+x/30)
	strand := y + 150 - math.Sqrt(square(y+150)+3*square(aside))
	hanging := math.Copysign(math.Sqrt(-strand*(y+330)/2), aside)
	strand = hanging - 0.45*math.Copysign(min(y, 0), aside)*ramp(math.Abs(aside), -30, 30)
	run := (y + math.Abs(aside)) / 45
	lock := 0.6*h.strands.at(strand/8, run) + 0.5*h.strands.at(strand/2.4, run)
	sheen := 0.3 * bell((math.Sqrt(square(0.75*x)+square(y+15))-76+7*lock)/11)
	parting := 0.45 * h.sweep * bell(aside/2.5)
	return h.colour.times(0.92 + 0.3*lock - parting).plus(h.colour.towards(colour{1, 1, 1}, 0.15).times(sheen)), lock
}

// newHair builds the hair that lies over the face and the mass behind the head.
func (p *person) newHair() (front, back *layer) {
	h := &p.hair
	back = newLayer(newGrid(104, -138, h.endY+30, 1.6), 0.04, func(_ int, x, y float64) (colour, float64, float64) {
		edge := h.shell(p, x, y)
		if edge > 1.2 {
			return colour{}, 0, 0
		}
		c, lock := h.texture(x, y)
		behindNeck := 0.42 * ramp(y, 0, 60) * ramp(math.Abs(x), p.halfWidth+16, 45)
		return c.times(0.82 - behindNeck), 60 * dome(0.8*edge), ramp(edge-0.035*lock, 1.02, 0.95)
	})
	front = newLayer(newGrid(104, -138, h.endY+30, 1.6), 0.06, func(_ int, x, y float64) (colour, float64, float64) {
		edge := h.shell(p, x, y)
		depth := h.depth(p, x, y)
		height := (headDepth + 1.2*h.volume) * dome(edge)
		if edge > 1.2 || depth < -9 {
			return colour{}, height, 0
		}
		c, lock := h.texture(x, y)
		cover := ramp(edge-0.035*lock, 1.02, 0.95) * ramp(depth+3.2*lock, -2.5, 2.5)
		if !h.long() {
			cover *= ramp(y, h.endY, h.endY-13) // short hair ends at the ears
		}
		return c.times(0.72 + 0.28*ramp(depth, 0, 12)), height, cover
	})
	return front, back
}
