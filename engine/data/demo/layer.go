package demo

// surface is one spot of a head, ready to be lit.
type surface struct {
	colour         colour
	slopeX, slopeY float64
	gloss          float64
}

// The numbers that a layer keeps at each node.
const (
	red = iota
	green
	blue
	coverage
	slopeX
	slopeY
)

// layer is a coloured height field with soft edges.
type layer struct {
	grid
	nodes   sheet
	height  *field
	covered []bool // whether the cell below and right of each node shows anything; most do not
	gloss   float64
}

// newLayer sets every node from a description of the shape.
func newLayer(g grid, gloss float64, describe func(node int, x, y float64) (c colour, height, cover float64)) *layer {
	l := &layer{
		grid:    g,
		nodes:   make(sheet, g.w*g.h),
		height:  g.newField(),
		covered: make([]bool, g.w*g.h),
		gloss:   gloss,
	}
	g.each(func(i int, x, y float64) {
		c, height, cover := describe(i, x, y)
		l.nodes[i] = [6]float64{red: c.r, green: c.g, blue: c.b, coverage: cover}
		l.height.values[i] = height
	})
	for i := g.w + 1; i < len(l.nodes)-g.w; i++ {
		l.nodes[i][slopeX], l.nodes[i][slopeY] = l.height.slope(i)
		if l.nodes[i][coverage] > 0 {
			l.covered[i], l.covered[i-1], l.covered[i-g.w], l.covered[i-g.w-1] = true, true, true, true
		}
	}
	return l
}

// sample writes the surface at a place into s and returns how much the layer covers there.
func (l *layer) sample(s *surface, x, y float64) float64 {
	c, ok := l.locate(x, y)
	if !ok || !l.covered[c.upper] {
		return 0
	}
	var node [6]float64
	l.nodes.at(&node, c)
	s.colour = colour{node[red], node[green], node[blue]}
	s.slopeX, s.slopeY = node[slopeX], node[slopeY]
	s.gloss = l.gloss
	return node[coverage]
}
