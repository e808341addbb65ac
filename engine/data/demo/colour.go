package demo

// colour has display-encoded channels from 0 to 1.
type colour struct{ r, g, b float64 }

func hex(rgb uint32) colour {
	return colour{float64(rgb >> 16), float64(rgb >> 8 & 255), float64(rgb & 255)}.times(1.0 / 255)
}

func (c colour) times(k float64) colour { return colour{c.r * k, c.g * k, c.b * k} }
func (c colour) plus(d colour) colour   { return colour{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c colour) tinted(d colour) colour { return colour{c.r * d.r, c.g * d.g, c.b * d.b} }

func (c colour) towards(d colour, share float64) colour {
	return colour{mix(c.r, d.r, share), mix(c.g, d.g, share), mix(c.b, d.b, share)}
}

// shadowed darkens red least, as light that scatters under skin does.
func (c colour) shadowed(depth float64) colour {
	depth = clamp(depth, -0.3, 0.85)
	return colour{c.r * (1 - 0.86*depth), c.g * (1 - depth), c.b * (1 - 1.02*depth)}
}
