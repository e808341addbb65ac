package pointfile

import (
	"math"

	"gaborscope/engine/data/face"
)

// Marks is what a landmark file tells of a face.
type Marks struct {
	Eyes   face.Eyes
	Points []face.Point
}

// parts says which points of a scheme outline, or are, each eye and the mouth.
type parts struct{ left, right, mouth []int }

var partsOf = map[face.Scheme]parts{
	face.Pupils:   {left: []int{0}, right: []int{1}},
	face.CelebA:   {left: []int{0}, right: []int{1}, mouth: []int{3, 4}},
	face.BioID:    {left: []int{0}, right: []int{1}, mouth: []int{2, 3}},
	face.IBUG:     {left: []int{36, 37, 38, 39, 40, 41}, right: []int{42, 43, 44, 45, 46, 47}, mouth: []int{48, 54}},
	face.MUCT:     {left: []int{31}, right: []int{36}, mouth: []int{48, 54}},
	face.WebMorph: {left: []int{0}, right: []int{1}, mouth: []int{87, 93}},
	face.Mesh:     {left: []int{468}, right: []int{473}, mouth: []int{61, 291}},
}

var schemesByCount = map[int]face.Scheme{
	2: face.Pupils, 5: face.CelebA, 20: face.BioID, 68: face.IBUG, 76: face.MUCT, 189: face.WebMorph, 478: face.Mesh,
}

// SchemeOf returns the usual scheme of so many points.
func SchemeOf(points []face.Point) face.Scheme { return schemesByCount[len(points)] }

// FromPoints finds the eyes by the number of points. They stay unknown for an
// unfamiliar number, and where a point is at (0, 0), which stands for a missing one.
func FromPoints(points []face.Point) Marks {
	s := partsOf[SchemeOf(points)]
	return Marks{Eyes: eyesAt(centre(points, s.left), centre(points, s.right), centre(points, s.mouth)), Points: points}
}

func centre(points []face.Point, indexes []int) (mean face.Point) {
	for _, i := range indexes {
		if points[i] == (face.Point{}) {
			return face.Point{}
		}
		mean.X += points[i].X
		mean.Y += points[i].Y
	}
	n := float64(max(1, len(indexes)))
	return face.Point{X: mean.X / n, Y: mean.Y / n}
}

const (
	// frontalRatio is the usual eye distance of a frontal face, over the drop from its eyes to its mouth.
	frontalRatio = 0.9
	// turnedRatio lies below that of frontal faces, however long.
	turnedRatio = 0.72
	// Between these angles, in degrees, a turn is worth correcting and both eyes still show.
	leastYaw, mostYaw = 10, 70
)

func eyesAt(left, right, mouth face.Point) face.Eyes {
	var missing face.Point
	if left == missing || right == missing || left.Distance(right) < 1 {
		return face.Eyes{}
	}
	eyes := face.Eyes{Left: left, Right: right}.Ordered()
	apart := eyes.Distance()
	// The drop is taken square to the eye line, since a turn shifts the mouth sideways.
	drop := math.Abs((right.X-left.X)*(mouth.Y-left.Y)-(right.Y-left.Y)*(mouth.X-left.X)) / apart
	if mouth != missing && apart < turnedRatio*drop {
		eyes.Span = frontalRatio * drop
	}
	return eyes
}

// Turned sets the Span of eyes from the head's yaw in degrees, unless it is known already.
func Turned(eyes face.Eyes, yaw float64) face.Eyes {
	yaw = math.Abs(yaw)
	if eyes.Span == 0 && yaw >= leastYaw && yaw <= mostYaw {
		eyes.Span = eyes.Distance() / math.Cos(yaw*math.Pi/180)
	}
	return eyes
}
