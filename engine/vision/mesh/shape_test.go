package mesh

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
)

// placedCanonical is the canonical face with its chin lowered by some centimetres, turned, enlarged and shifted.
func placedCanonical(chinDrop float32, turn float64) *Face {
	const chin = 152
	points := Canonical().Points
	points[chin].Y += chinDrop
	rotation := r3.NewRotation(turn, r3.Vec{X: 1, Y: 2, Z: 3})
	f := &Face{Verdict: Sure, Pose: Pose{Yaw: 3}}
	for i, p := range points {
		q := r3.Add(r3.Scale(30, rotation.Rotate(p.vector())), r3.Vec{X: 500, Y: 700})
		f.Points[i] = Point{X: float32(q.X), Y: float32(q.Y), Z: float32(q.Z)}
	}
	return f
}

func TestAShapeKeepsOnlyWhatNoTurnOrSizeExplains(t *testing.T) {
	for _, turn := range []float64{0, 0.7, -2} {
		shape := make([]float32, ShapeLength)
		placedCanonical(1, turn).Shape(shape)
		shape[3*152+1]--
		worst := max(slices.Max(shape), -slices.Min(shape))
		if worst > 0.02 {
			t.Errorf("turned by %v, a point is %v cm out", turn, worst)
		}
	}
}

func TestAPackedFaceComesBack(t *testing.T) {
	f := placedCanonical(0, 0.5)
	packed, rest, err := ParsePacked(append(f.Pack().Append(nil), 7))
	if err != nil || !slices.Equal(rest, []byte{7}) {
		t.Fatal(rest, err)
	}
	back := packed.Unpack()
	for i, p := range back.Points {
		if r3.Norm(r3.Sub(p.vector(), f.Points[i].vector())) > 0.03 {
			t.Fatalf("point %d is %v, want %v", i, p, f.Points[i])
		}
	}
	if back.Pose != f.Pose || back.Verdict != Sure {
		t.Errorf("the pose is %v, and the verdict %v", back.Pose, back.Verdict)
	}
}
