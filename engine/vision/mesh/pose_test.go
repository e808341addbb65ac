package mesh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"
)

func posed(pose Pose) Face {
	const radians = math.Pi / 180
	model := Canonical()
	f := Face{Pose: pose}
	for i, point := range model.Points {
		p := r3.Rotate(point.vector(), -pose.Pitch*radians, r3.Vec{X: 1})
		p = r3.Rotate(p, -pose.Yaw*radians, r3.Vec{Y: 1})
		p = r3.Rotate(p, pose.Roll*radians, r3.Vec{Z: 1})
		p = r3.Scale(pose.Size/r3.Norm(r3.Sub(model.leftEye, model.rightEye)), p)
		f.Points[i] = Point{X: float32(p.X + 300), Y: float32(p.Y + 200), Z: float32(p.Z)}
	}
	return f
}

func TestAKnownPoseIsRecovered(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	within := func(limit float64) float64 { return limit * (2*random.Float64() - 1) }
	for range 50 {
		want := Pose{Yaw: within(80), Pitch: within(60), Roll: within(170), Size: 100 + within(90)}
		f := posed(want)
		got := fitCanonical(&f.Points).pose()
		miss := math.Abs(got.Yaw-want.Yaw) + math.Abs(got.Pitch-want.Pitch) + math.Abs(got.Roll-want.Roll)
		if !(miss+math.Abs(got.Size-want.Size) < 0.01) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func TestAnglesHaveTheirStatedSigns(t *testing.T) {
	const noseTip, forehead = 4, 10
	level := posed(Pose{Size: 100}).Points
	if posed(Pose{Yaw: 20, Size: 100}).Points[noseTip].X <= level[noseTip].X {
		t.Error("a positive yaw does not point the nose to the right")
	}
	if posed(Pose{Pitch: 20, Size: 100}).Points[noseTip].Y >= level[noseTip].Y {
		t.Error("a positive pitch does not point the nose up")
	}
	if posed(Pose{Roll: 20, Size: 100}).Points[forehead].X <= level[forehead].X {
		t.Error("a positive roll does not lean the head clockwise")
	}
}

func TestSteadyEyesIgnoreAClosedEye(t *testing.T) {
	open := posed(Pose{Yaw: 30, Roll: 10, Size: 100})
	closed := open
	for _, upperLid := range leftEyePoints[9:lidPoints] {
		closed.Points[upperLid].Y += 10
	}
	closed.Points[LeftIris].Y += 5
	if open.SteadyEyes() != closed.SteadyEyes() {
		t.Errorf("the eyes moved from %v to %v", open.SteadyEyes(), closed.SteadyEyes())
	}
}

func TestUprightEyesAreSquareToTheMidline(t *testing.T) {
	const forehead, chin = 10, 152 // which lie at nearly one depth
	random := rand.New(rand.NewPCG(3, 4))
	within := func(limit float64) float64 { return limit * (2*random.Float64() - 1) }
	for range 50 {
		f := posed(Pose{Yaw: within(50), Pitch: within(30), Roll: within(170), Size: 100})
		steady := f.SteadyEyes()
		eyes := f.Upright(steady)
		across := r3.Vec{X: eyes.Right.X - eyes.Left.X, Y: eyes.Right.Y - eyes.Left.Y}
		down := r3.Sub(f.Points[chin].vector(), f.Points[forehead].vector())
		down.Z = 0
		slant := r3.Cos(across, down)
		if !(math.Abs(slant) < 0.015) {
			t.Fatalf("%+v: the midline slants by %.3f", f.Pose, slant)
		}
		if eyes.Middle().Distance(steady.Middle()) > 1e-9 || eyes.Size() != steady.Size() {
			t.Fatalf("%+v: the place or the size changed, from %v to %v", f.Pose, steady, eyes)
		}
	}
}

func TestContoursFollowTheTrianglesEdges(t *testing.T) {
	triangles := Canonical().Triangles
	if len(triangles) != 898 {
		t.Fatalf("there are %d triangles, want 898", len(triangles))
	}
	for _, contour := range Contours() {
		for i := 1; i < len(contour.Points) && contour.Part != Iris; i++ {
			from, to := contour.Points[i-1], contour.Points[i]
			hasEdge := func(corners [3]int) bool {
				return slices.Contains(corners[:], from) && slices.Contains(corners[:], to)
			}
			if !slices.ContainsFunc(triangles, hasEdge) {
				t.Errorf("no triangle joins %d and %d", from, to)
			}
		}
	}
}
