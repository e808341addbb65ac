package mesh

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/spatial/r3"

	"gaborscope/engine/data/face"
)

// Pose is how a head is turned, in degrees, and how large it is.
type Pose struct {
	Yaw   float64 // positive when the nose points to the image's right
	Pitch float64 // positive when it points up
	Roll  float64 // positive when the head leans clockwise
	Size  float64 // pixels between the eyes of the fitted canonical face, whatever the turn
}

// Upright turns a head's eyes about their middle until they are square to its midline. In the picture of a head that
// is both turned and nodding they are not, so that making them level would swing the mouth sideways.
func (p Pose) Upright(eyes face.Eyes) face.Eyes {
	const radians = math.Pi / 180
	yaw := p.Yaw * radians
	pitch := p.Pitch * radians
	lean := -math.Atan2(math.Sin(yaw)*math.Sin(pitch), math.Cos(pitch))
	middle := r2.Vec(eyes.Middle())
	eyes.Left = face.Point(r2.Rotate(r2.Vec(eyes.Left), lean, middle))
	eyes.Right = face.Point(r2.Rotate(r2.Vec(eyes.Right), lean, middle))
	return eyes
}

// similarity takes a canonical point p to scale · turn · p + shift.
type similarity struct {
	scale float64
	turn  *r3.Mat
	shift r3.Vec
}

func (s similarity) apply(p r3.Vec) r3.Vec {
	return r3.Add(r3.Scale(s.scale, s.turn.MulVec(p)), s.shift)
}

func fitCanonical(points *[PointCount]Point) similarity { return fitPoints(points, Canonical().Stable) }

// fitPoints is Umeyama's weighted least squares from the canonical face.
func fitPoints(points *[PointCount]Point, counted []StablePoint) similarity {
	model := Canonical()
	var sourceMean, targetMean r3.Vec
	for _, stable := range counted {
		sourceMean = r3.Add(sourceMean, r3.Scale(stable.Weight, model.Points[stable.Index].vector()))
		targetMean = r3.Add(targetMean, r3.Scale(stable.Weight, points[stable.Index].vector()))
	}
	var covariance, term r3.Mat
	variance := 0.0
	for _, stable := range counted {
		source := r3.Sub(model.Points[stable.Index].vector(), sourceMean)
		target := r3.Sub(points[stable.Index].vector(), targetMean)
		term.Outer(stable.Weight, target, source)
		covariance.Add(&covariance, &term)
		variance += stable.Weight * r3.Norm2(source)
	}
	var svd mat.SVD
	var u, v mat.Dense
	svd.Factorize(&covariance, mat.SVDFull)
	svd.UTo(&u)
	svd.VTo(&v)
	spread := svd.Values(nil)
	if mat.Det(&u)*mat.Det(&v) < 0 { // a head cannot be mirrored
		spread[2] = -spread[2]
		u.SetCol(2, []float64{-u.At(0, 2), -u.At(1, 2), -u.At(2, 2)})
	}
	fit := similarity{scale: (spread[0] + spread[1] + spread[2]) / variance, turn: r3.NewMat(nil)}
	fit.turn.Mul(&u, v.T())
	fit.shift = r3.Sub(targetMean, fit.apply(sourceMean))
	return fit
}

// pose reads the angles from turn = Rz(roll) Ry(−yaw) Rx(−pitch).
func (s similarity) pose() Pose {
	const degrees = 180 / math.Pi
	at := s.turn.At
	model := Canonical()
	return Pose{
		Yaw:   degrees * math.Atan2(at(2, 0), math.Hypot(at(0, 0), at(1, 0))),
		Pitch: degrees * -math.Atan2(at(2, 1), at(2, 2)),
		Roll:  degrees * math.Atan2(at(1, 0), at(0, 0)),
		Size:  s.scale * r3.Norm(r3.Sub(model.rightEye, model.leftEye)),
	}
}
