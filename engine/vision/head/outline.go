package head

import (
	"math"
	"slices"

	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/warp"
)

// Lengths are in eye distances.
const (
	leastBeyondFace = 0.03 // keeps the outline from crossing the face's own edge
	rayStep         = 0.01
	widestNeck      = 1.15 // from its middle; anything wider is hair or a collar
	usualNeck       = 0.85
	longestRay      = 3
)

// ray runs from inside the face, with the eyes level and 1 apart, and the origin between them.
type ray struct {
	from, direction face.Point
	least, most     float64
	usual           float64 // for where the photo, or the hair, gives no end
}

func (r ray) at(length float64) face.Point {
	return face.Point{X: r.from.X + length*r.direction.X, Y: r.from.Y + length*r.direction.Y}
}

// outline ends each ray where the matte first falls below a half.
func outline(inPhoto warp.Shape, eyes face.Eyes, matte *Matte) (points warp.Shape) {
	level := align.Place(eyes, face.Frame{W: 1, EyeDistance: 1})
	for _, r := range raysOf(inPhoto.Moved(level.InCrop)) {
		length := r.usual
		if matte != nil {
			length = r.end(func(p face.Point) float64 { return matte.share(level.InPhoto(p)) })
		}
		points = append(points, level.InPhoto(r.at(length)))
	}
	return points
}

func (r ray) end(share func(face.Point) float64) float64 {
	last := 1.0
	for length := r.least; length < r.most; length += rayStep {
		now := share(r.at(length))
		switch {
		case math.IsNaN(now): // the head goes on beyond the photo
			return max(r.usual, length)
		case now < 0.5:
			return max(length-rayStep*(0.5-now)/(last-now), r.least)
		}
		last = now
	}
	return r.usual
}

// raysOf returns two level rays across each side of the neck, and between those a fan from the middle of the face:
// one every 10 degrees, up to 120 either side of the top.
func raysOf(level warp.Shape) (all []ray) {
	const leftCheek, rightCheek, chin = 234, 454, 152
	edge := RoundFace(level)
	middle := warp.Between(level[onSurface(leftCheek):][:1], level[onSurface(rightCheek):][:1], 0.5)[0]
	neck := func(side float64) (rays []ray) {
		for _, belowChin := range [neckPoints]float64{0.2, -0.15} {
			from := face.Point{X: middle.X, Y: level[onSurface(chin)].Y + belowChin}
			r := ray{from: from, direction: face.Point{X: side}, most: widestNeck}
			r.least = max(r.leaves(edge)+leastBeyondFace, usualNeck/2)
			r.usual = max(usualNeck, r.least)
			rays = append(rays, r)
		}
		return rays
	}
	for i := range rays {
		sin, cos := math.Sincos(float64(10*(i-rays/2)) * math.Pi / 180)
		r := ray{from: middle, direction: face.Point{X: sin, Y: -cos}, most: longestRay}
		r.least = r.leaves(edge) + leastBeyondFace
		ears := 0.22 * min(max(1+(cos+0.1)/0.3, 0), 1) // which end above the last ray
		hair := 0.6 * max(cos, 0)
		r.usual = r.least + ears + hair
		all = append(all, r)
	}
	right := neck(1)
	slices.Reverse(right)
	return slices.Concat(neck(-1), all, right)
}

// leaves returns the length at which the ray last crosses a closed line, or 0 if it never does.
func (r ray) leaves(line warp.Shape) (length float64) {
	turned := line.Moved(align.Placement{Origin: r.from, Across: r.direction}.InCrop)
	for i, b := range turned[1:] {
		if a := turned[i]; (a.Y > 0) != (b.Y > 0) {
			length = max(length, a.X+(b.X-a.X)*a.Y/(a.Y-b.Y))
		}
	}
	return length
}
