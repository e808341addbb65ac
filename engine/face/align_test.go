package face

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"
)

func photoOf(side int, shade func(p Point) float64) *image.Gray {
	photo := image.NewGray(image.Rect(0, 0, side, side))
	for i := range photo.Pix {
		photo.Pix[i] = uint8(shade(Point{float64(i % side), float64(i / side)}))
	}
	return photo
}

func spotsAt(e Eyes) *image.Gray {
	return photoOf(400, func(p Point) float64 {
		return 255 * math.Exp(-math.Pow(min(p.Distance(e.Left), p.Distance(e.Right))/e.Size()*12, 2))
	})
}

func centreOfLight(crop *image.Gray, fromX, toX int) (centre Point) {
	total := 0.0
	for i, shade := range crop.Pix {
		if x, light := i%crop.Stride, float64(shade); fromX <= x && x < toX {
			centre, total = Point{centre.X + light*float64(x), centre.Y + light*float64(i/crop.Stride)}, total+light
		}
	}
	return Point{centre.X / total, centre.Y / total}
}

func TestTheEyesLandOnTheirPoints(t *testing.T) {
	for e, apart := range map[Eyes]float64{
		{Left: Point{120.3, 150}, Right: Point{260, 210.6}}:        38,
		{Left: Point{200, 200}, Right: Point{228, 190}}:            38,
		{Left: Point{150, 150}, Right: Point{225, 150}, Span: 100}: 28.5,
	} {
		photo := spotsAt(e)
		crop := Align(photo, e, DetectionFrame())
		left, right := centreOfLight(crop, 0, 35), centreOfLight(crop, 35, 70)
		if left.Distance(Point{34.5 - apart/2, 32}) > 0.05 || right.Distance(Point{34.5 + apart/2, 32}) > 0.05 {
			t.Errorf("%v landed on %v and %v", e, left, right)
		}
		if back := Place(e, DetectionFrame()).InCrop(e.Left); back.Distance(left) > 0.05 {
			t.Errorf("%v is placed at %v and drawn at %v", e.Left, back, left)
		}
		colour := AlignColour(photo, e, DetectionFrame())
		for i, shade := range crop.Pix {
			if !bytes.Equal(colour.Pix[4*i:][:4], []byte{shade, shade, shade, 255}) {
				t.Fatalf("%v: pixel %d is %v in colour and %d in grey", e, i, colour.Pix[4*i:][:4], shade)
			}
		}
	}
}

func TestFineStripesAverageToGrey(t *testing.T) {
	stripes := photoOf(600, func(p Point) float64 { return 200 * math.Mod(p.X, 2) })
	crop := Align(stripes, Eyes{Left: Point{224, 200}, Right: Point{376, 200}}, DetectionFrame())
	if low, high := slices.Min(crop.Pix), slices.Max(crop.Pix); low < 99 || high > 101 {
		t.Errorf("shades run from %d to %d", low, high)
	}
}

func TestOddEyesGiveAPlainCrop(t *testing.T) {
	for e, want := range map[Eyes]uint8{
		{}:                             0,
		{Right: Point{X: math.Inf(1)}}: 0,
		{Right: Point{X: 1e30}}:        0,
		{Left: Point{-9e5, 3}, Right: Point{-8e5, 3}}: 77,
	} {
		for _, side := range []int{1, 50} {
			photo := photoOf(side, func(Point) float64 { return 77 })
			if grey, colour := Align(photo, e, SquareFrame()), AlignColour(photo, e, SquareFrame()); grey.Pix[99] != want || colour.Pix[0] != want {
				t.Errorf("%v gave %d and %d", e, grey.Pix[99], colour.Pix[0])
			}
		}
	}
}

func TestAScaledFrameShowsTheSamePart(t *testing.T) {
	e, small := Eyes{Left: Point{120, 150}, Right: Point{260, 210}}, DetectionFrame()
	corner := Point{-0.5, -0.5}
	if a, b := Place(e, small).InPhoto(corner), Place(e, small.Scaled(3)).InPhoto(corner); a.Distance(b) > 1e-9 {
		t.Errorf("the corner moved from %v to %v", a, b)
	}
}
