package demo

import "math"

// mouth is a person's mouth, shaped by an expression.
type mouth struct {
	*person
	y, halfWidth       float64
	lift               float64 // of the corners above the middle
	rise, fall         float64 // of the inner edges of the upper and lower lips
	upperLip, lowerLip float64 // thicknesses
	jawDrop            float64
}

func newMouth(p *person, e *expression) mouth {
	smile, stretch, parted := e[lipCornerPuller], e[mouthStretch], e[lipsPart]
	stretched := p.lipThickness * (1 - 0.2*smile - 0.2*e[lipStretcher] - 0.15*stretch)
	thickness := stretched * (1 - 0.4*e[lipTightener]) * (1 - 0.6*e[lipPressor])
	curve := p.mouthCurve + 6.5*smile - 6*e[lipCornerDepressor]
	m := mouth{
		person:    p,
		y:         p.mouthY - 4*e[chinRaiser] - 2*e[noseWrinkler] + 5*stretch,
		halfWidth: p.mouthHalfWidth + 7*smile + 7.5*e[lipStretcher] - 6.5*e[lipTightener] + e[lipPressor] - 3*stretch,
		lift:      curve - 1.8*e[lipStretcher] - 1.3*e[chinRaiser] - 1.3*e[noseWrinkler],
		upperLip:  0.85 * thickness,
		lowerLip:  1.2 * thickness,
		jawDrop:   1.5*parted + 14*stretch,
	}
	if parted > 0 {
		m.rise = 0.8 + parted*(2+2.5*smile+2*e[noseWrinkler]) + 5*stretch
		m.fall = 1 + parted*(4.3+3*smile+1.5*e[lipStretcher]) + 10*stretch
	}
	return m
}

// paint draws whatever part of the mouth lies at a place.
func (m *mouth) paint(s *surface, x, y float64) {
	t := x / m.halfWidth
	if math.Abs(t) >= 1 || math.Abs(y-m.y) > 36 {
		return
	}
	bow := arch(t)
	round := mix(bow, math.Sqrt(bow), 0.6)
	seam := m.y - m.lift*t*t + 0.7*bell(t/0.2)
	top, bottom := seam-m.rise*round, seam+m.fall*round
	upper := m.upperLip*mix(bow, round, 0.3)*(1-0.2*bell(t/0.14)) + 0.3
	lower := m.lowerLip*mix(bow, round, 0.45) + 0.3

	s.colour = s.colour.shadowed(0.13 * bow * bow * bell((y-bottom-lower-1.5)/2.8))
	lip := ramp(y, top-upper-1, top-upper+1) * ramp(y, bottom+lower+1.2, bottom+lower-1.4) * ramp(bow, 0, 0.15)
	if lip == 0 {
		return
	}
	c := m.lips.times(1 + 0.04*m.pattern.at(x/1.5, y/8))
	if y < seam {
		c = c.times(0.94)
		s.slopeY += lip * (0.15 - 0.7*(1-(top-y)/upper))
	} else {
		s.slopeY += lip * (0.65 - 1.1*(y-bottom)/lower)
		s.gloss += 0.1 * lip
	}
	c = c.shadowed(0.38 * max(bell((y-top)/1.3), bell((y-bottom)/1.1)))
	if m.rise == 0 {
		c = c.shadowed(0.45 * bell((y-seam)/1.05))
	}
	s.colour = s.colour.towards(c, lip)

	open := lip * inside(y-top) * inside(bottom-y)
	if m.rise > 0 && open > 0 {
		s.colour = s.colour.towards(m.interior(x, y).times(0.7+0.3*ramp(y-top, 0, 2.5)), open)
		s.slopeX *= 1 - open
		s.slopeY *= 1 - open
		s.gloss *= 1 - open
	}
}

// interior draws the teeth, which follow the skull and jaw and not the lips, and the tongue.
func (m *mouth) interior(x, y float64) colour {
	t := x / m.halfWidth
	bite := m.mouthY + 3.4 - max(0, m.lift)*0.6*t*t
	tongue := ramp(y+6*t*t, bite+0.35*m.jawDrop+1, bite+m.jawDrop+2)
	c := colour{0.16, 0.05, 0.06}.towards(colour{0.6, 0.26, 0.28}, tongue*ramp(m.jawDrop, 2, 8))
	_, across := math.Modf(math.Abs(x)/8 + square(x)/700)
	gap := bell(min(across, 1-across) / 0.12)
	enamel := colour{0.97, 0.94, 0.87}.times((1 - 0.2*gap) * (1 - 0.7*square(t*t)))
	c = c.towards(enamel.times(0.62), inside(y-bite-1-1.15*m.jawDrop+3*t*t*ramp(m.jawDrop, 2, 8)))
	return c.towards(enamel, inside(bite-0.6*gap-y))
}
