package demo

import "math"

// studio is the room that one person is photographed in.
type studio struct {
	wall         colour
	lampX, lampY float64 // where the lamp usually stands, with the camera at z = 1
}

func newStudio(d dice) studio {
	return studio{
		wall:  along(d.Float64(), 0xC3CFDC, 0xDADDE0, 0xD9D3C9, 0xC5D1CD),
		lampX: d.around(0, 0.28),
		lampY: d.around(-0.5, 0.1),
	}
}

func (s *studio) backdrop(column, row int) colour {
	return s.wall.times(1.04 - 0.12*square(float64(column)/photoWidth-0.5-0.5*s.lampX) - 0.12*float64(row)/photoHeight)
}

type direction struct{ x, y, z float64 }

// inHead returns the direction at unit length, in the axes of a turned head.
func (v direction) inHead(t turn) direction {
	length := math.Sqrt(v.x*v.x + v.y*v.y + v.z*v.z)
	return direction{(v.x*t.cos - v.z*t.sin) / length, v.y / length, (v.x*t.sin + v.z*t.cos) / length}
}

// facing is the product of the direction with a surface's normal of any length.
func (v direction) facing(s *surface) float64 { return v.z - v.x*s.slopeX - v.y*s.slopeY }

// light is one soft lamp and the room's glow.
type light struct {
	lamp, highlight direction
	tint            colour
	contrast        float64
}

func newLight(d dice, room studio, t turn) light {
	x, y := d.around(room.lampX, 0.14), d.around(room.lampY, 0.07)
	warmth := d.around(0, 0.012)
	return light{
		lamp:      direction{x, y, 1}.inHead(t),
		highlight: direction{x, y, 1 + math.Sqrt(x*x+y*y+1)}.inHead(t),
		tint:      colour{1 + warmth, 1, 1 - warmth}.times(d.around(1, 0.02)),
		contrast:  d.between(0.36, 0.48),
	}
}

func (l *light) shine(s *surface) colour {
	perLength := 1 / math.Sqrt(1+s.slopeX*s.slopeX+s.slopeY*s.slopeY)
	away := 1 - l.lamp.facing(s)*perLength
	glint := s.gloss * square(square(square(square(clamp(l.highlight.facing(s)*perLength, 0, 1)))))
	shaded := s.colour.shadowed(l.contrast * away * (1.15 - 0.28*away))
	return shaded.plus(colour{glint, glint, glint}.times(0.7)).tinted(l.tint)
}
