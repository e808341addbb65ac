package average

import (
	"errors"
	"image"

	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/picture"
	"gaborscope/engine/vision/warp"
)

// CheckMorph says why two sharp averages cannot be morphed, or is nil.
func CheckMorph(from, to Sharp) error {
	if from.Picture == nil || to.Picture == nil {
		return errors.New("one of the two groups has no average in colour")
	}
	const mostApart = 15 // less than for two photos, since a caricature doubles it
	return CheckSameView(from.Yaw, to.Yaw, mostApart)
}

// Morph returns the face that lies a share of the way from one sharp average to another, in shape and in colour.
// A share below 0 or above 1 exaggerates what sets them apart. Both must be of one result.
func Morph(from, to Sharp, share float64) *image.RGBA {
	mesh := warp.NewMesh(warp.Between(from.Shape, to.Shape, share), from.Picture.Rect.Size())
	morph := mesh.Opaque(from.Picture, from.Shape)
	warp.Mix(morph, mesh.Opaque(to.Picture, to.Shape), share)
	return morph
}

// Shrunk returns the average with no side above longest, for when speed matters more than size.
func (s Sharp) Shrunk(longest int) Sharp {
	small := picture.Shrink(s.Picture, longest).(*image.RGBA)
	scale := float64(small.Rect.Dx()) / float64(s.Picture.Rect.Dx())
	shape := s.Shape.Moved(func(p face.Point) face.Point {
		return face.Point{X: (p.X+0.5)*scale - 0.5, Y: (p.Y+0.5)*scale - 0.5}
	})
	s.Picture, s.Shape = small, shape
	return s
}
