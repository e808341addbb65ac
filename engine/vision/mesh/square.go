package mesh

import (
	"math"

	"gaborscope/engine/data/face"
)

// square is a part of a photo, turned clockwise by an angle in radians.
type square struct {
	centre      face.Point
	side, angle float64
}

// whole returns the square that just holds the photo.
func (p photo) whole() square {
	centre := face.Point{X: float64(p.size.X-1) / 2, Y: float64(p.size.Y-1) / 2}
	return square{centre: centre, side: float64(max(p.size.X, p.size.Y))}
}

// tiles returns squares of half the photo's longer side, which cover it and overlap by at least half.
func (p photo) tiles() []square {
	side := p.whole().side / 2
	centres := func(length int) []float64 {
		spare := max(float64(length)-side, 0)
		steps := math.Ceil(2 * spare / side)
		first := (float64(length) - 1 - spare) / 2
		var along []float64
		for i := range int(steps) + 1 {
			along = append(along, first+spare*float64(i)/max(steps, 1))
		}
		return along
	}
	var tiles []square
	for _, y := range centres(p.size.Y) {
		for _, x := range centres(p.size.X) {
			tiles = append(tiles, square{centre: face.Point{X: x, Y: y}, side: side})
		}
	}
	return tiles
}

func slope(left, right face.Point) float64 { return math.Atan2(right.Y-left.Y, right.X-left.X) }

// placement takes places in a cut, counted from its corner as the networks do, to the photo.
type placement struct {
	corner   face.Point
	scale    float64
	cos, sin float64 // times the scale
}

func (s square) cutTo(pixels int) placement {
	scale := s.side / float64(pixels)
	sin, cos := math.Sincos(s.angle)
	p := placement{corner: s.centre, scale: scale, cos: scale * cos, sin: scale * sin}
	p.corner = p.inPhoto(-float64(pixels)/2, -float64(pixels)/2)
	return p
}

func (p placement) inPhoto(x, y float64) face.Point {
	return face.Point{X: p.corner.X + p.cos*x - p.sin*y, Y: p.corner.Y + p.sin*x + p.cos*y}
}
