package demo

import "math"

const irisRadius = 6.1

// eyes are a person's eyes, with the lids where an expression puts them.
type eyes struct {
	*person
	upperLid, lowerLid float64 // how far each bows from the line between the corners
}

func newEyes(p *person, e *expression) eyes {
	return eyes{
		person: p,
		upperLid: p.eyeOpening*6 + 2.8*e[upperLidRaiser] -
			1.1*e[lidTightener] - 0.5*e[cheekRaiser] - 0.6*e[browLowerer],
		lowerLid: p.eyeOpening*4.4 - 2*e[lidTightener] - 1.4*e[cheekRaiser] - 0.6*e[noseWrinkler],
	}
}

// paint draws whatever part of an eye lies at a place.
func (e *eyes) paint(s *surface, x, y float64) {
	out := math.Abs(x) - e.eyeX
	if math.Abs(y) > 15 || math.Abs(out) > e.eyeHalfWidth+5 {
		return
	}
	t := out / e.eyeHalfWidth
	corners := 1.3 - e.eyeTilt*out
	bow := 1 - t*t
	top, bottom := corners-e.upperLid*bow*(1-0.2*t), corners+e.lowerLid*bow*(1+0.2*t)

	fold := corners - 1.5 - (0.5*e.upperLid+4+e.lidFold)*(1-0.8*t*t)
	reach := ramp(math.Abs(t), 1.3, 0.8)
	s.colour = s.colour.shadowed(reach * (0.24*e.lidFold*bell((y-fold)/1.3) + 0.16*bell((y-bottom)/1.4)))

	open := inside(y-top) * inside(bottom-y) * inside(bottom-top)
	if open > 0 {
		ball := e.eyeball(x-math.Copysign(e.eyeX, x), y, t).times(0.62 + 0.38*ramp(y-top, 0, 4))
		s.colour = s.colour.towards(ball, open)
		s.slopeX, s.slopeY, s.gloss = s.slopeX*(1-0.7*open), s.slopeY*(1-open), s.gloss*(1-open)
	}
	lash := bell((y-top+0.4)/(e.lashes*(1+0.25*t))) * ramp(t, -1.15, -0.6) * ramp(t, 1.22, 0.95)
	s.colour = s.colour.towards(colour{0.1, 0.07, 0.06}, 0.88*lash)
}

// eyeball takes a place measured from the pupil, and t from -1 at the inner corner to 1 at the outer.
func (e *eyes) eyeball(x, y, t float64) colour {
	white := colour{0.95, 0.93, 0.91}.towards(e.skin, 0.18).times(1-0.2*t*t).towards(e.lips, ramp(t, -0.65, -0.95))
	radius := math.Sqrt(x*x + y*y)
	iris := e.iris.times((1 + 0.05*y) * (1 - 0.5*ramp(radius, irisRadius-2.2, irisRadius)))
	c := white.towards(iris, inside(irisRadius-radius)).towards(colour{0.03, 0.03, 0.04}, inside(2.4-radius))
	return c.towards(colour{1.2, 1.2, 1.2}, 0.8*bell((x+1.9)/1.05)*bell((y+1.5)/1.05))
}
