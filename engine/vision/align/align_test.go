package align

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"gaborscope/engine/data/face"
)

func photoOf(side int, shade func(p face.Point) float64) *image.Gray {
	photo := image.NewGray(image.Rect(0, 0, side, side))
	for i := range photo.Pix {
		photo.Pix[i] = uint8(shade(face.Point{X: float64(i % side), Y: float64(i / side)}))
	}
	return photo
}

func spotsAt(e face.Eyes) *image.Gray {
	return photoOf(400, func(p face.Point) float64 {
		return 255 * math.Exp(-math.Pow(min(p.Distance(e.Left), p.Distance(e.Right))/e.Size()*12, 2))
	})
}

func centreOfLight(crop *image.Gray, fromX, toX int) (centre face.Point) {
	total := 0.0
	for i, shade := range crop.Pix {
		x, y := i%crop.Stride, i/crop.Stride
		if fromX <= x && x < toX {
			light := float64(shade)
			centre.X += light * float64(x)
			centre.Y += light * float64(y)
			total += light
		}
	}
	return face.Point{X: centre.X / total, Y: centre.Y / total}
}

func TestTheEyesLandOnTheirPoints(t *testing.T) {
	for e, apart := range map[face.Eyes]float64{
		{Left: face.Point{X: 120.3, Y: 150}, Right: face.Point{X: 260, Y: 210.6}}:        38,
		{Left: face.Point{X: 200, Y: 200}, Right: face.Point{X: 228, Y: 190}}:            38,
		{Left: face.Point{X: 150, Y: 150}, Right: face.Point{X: 225, Y: 150}, Span: 100}: 28.5,
	} {
		photo := spotsAt(e)
		crop := Grey(photo, e, face.DetectionFrame())
		left, right := centreOfLight(crop, 0, 35), centreOfLight(crop, 35, 70)
		wantLeft := face.Point{X: 34.5 - apart/2, Y: 32}
		wantRight := face.Point{X: 34.5 + apart/2, Y: 32}
		if left.Distance(wantLeft) > 0.05 || right.Distance(wantRight) > 0.05 {
			t.Errorf("%v landed on %v and %v", e, left, right)
		}
		back := Place(e, face.DetectionFrame()).InCrop(e.Left)
		if back.Distance(left) > 0.05 {
			t.Errorf("%v is placed at %v and drawn at %v", e.Left, back, left)
		}
		colour := Colour(photo, e, face.DetectionFrame())
		for i, shade := range crop.Pix {
			if !bytes.Equal(colour.Pix[4*i:][:4], []byte{shade, shade, shade, 255}) {
				t.Fatalf("%v: pixel %d is %v in colour and %d in grey", e, i, colour.Pix[4*i:][:4], shade)
			}
		}
	}
}

func TestFineStripesAverageToGrey(t *testing.T) {
	stripes := photoOf(600, func(p face.Point) float64 { return 200 * math.Mod(p.X, 2) })
	eyes := face.Eyes{Left: face.Point{X: 224, Y: 200}, Right: face.Point{X: 376, Y: 200}}
	crop := Grey(stripes, eyes, face.DetectionFrame())
	low, high := slices.Min(crop.Pix), slices.Max(crop.Pix)
	if low < 99 || high > 101 {
		t.Errorf("shades run from %d to %d", low, high)
	}
}

func TestOddEyesGiveAPlainCrop(t *testing.T) {
	for e, want := range map[face.Eyes]uint8{
		{}:                                  0,
		{Right: face.Point{X: math.Inf(1)}}: 0,
		{Right: face.Point{X: 1e30}}:        0,
		{Left: face.Point{X: -9e5, Y: 3}, Right: face.Point{X: -8e5, Y: 3}}: 77,
	} {
		for _, side := range []int{1, 50} {
			photo := photoOf(side, func(face.Point) float64 { return 77 })
			grey := Grey(photo, e, face.SquareFrame())
			colour := Colour(photo, e, face.SquareFrame())
			if grey.Pix[99] != want || colour.Pix[0] != want {
				t.Errorf("%v gave %d and %d", e, grey.Pix[99], colour.Pix[0])
			}
		}
	}
}

func TestAScaledFrameShowsTheSamePart(t *testing.T) {
	e := face.Eyes{Left: face.Point{X: 120, Y: 150}, Right: face.Point{X: 260, Y: 210}}
	small := face.DetectionFrame()
	corner := face.Point{X: -0.5, Y: -0.5}
	a, b := Place(e, small).InPhoto(corner), Place(e, small.Scaled(3)).InPhoto(corner)
	if a.Distance(b) > 1e-9 {
		t.Errorf("the corner moved from %v to %v", a, b)
	}
}
