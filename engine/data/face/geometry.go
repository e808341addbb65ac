package face

import (
	"errors"
	"image"
	"math"
)

// Point is a place in a photo, in pixels, after any EXIF rotation. The top left pixel's centre is (0, 0).
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Distance returns how far p is from q.
func (p Point) Distance(q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

// Eyes are the two pupils. Left is the one on the image's left.
type Eyes struct {
	Left  Point `json:"left"`
	Right Point `json:"right"`
	// Span is how far apart the eyes would be if the head faced the camera; 0 when it is not known.
	Span float64 `json:"span,omitempty"`
}

// Known reports whether the eyes have been placed.
func (e Eyes) Known() bool { return e.Left != e.Right }

// Within reports whether both eyes lie in a photo of this size.
func (e Eyes) Within(size image.Point) bool {
	inside := func(p Point) bool {
		return p.X >= -0.5 && p.Y >= -0.5 && p.X < float64(size.X) && p.Y < float64(size.Y)
	}
	return inside(e.Left) && inside(e.Right)
}

// Ordered returns the eyes with Left on the image's left.
func (e Eyes) Ordered() Eyes {
	if e.Left.X > e.Right.X {
		e.Left, e.Right = e.Right, e.Left
	}
	return e
}

// Distance returns how far apart the eyes are in the photo.
func (e Eyes) Distance() float64 { return e.Left.Distance(e.Right) }

// Middle returns the point half-way between the eyes.
func (e Eyes) Middle() Point { return Point{(e.Left.X + e.Right.X) / 2, (e.Left.Y + e.Right.Y) / 2} }

// Size returns the length that a crop scales to its eye distance: Span where that is known.
func (e Eyes) Size() float64 {
	if e.Span > 0 {
		return e.Span
	}
	return e.Distance()
}

// Frame is the size of a crop and the place of the eyes in it: level, centred and EyeDistance apart.
type Frame struct {
	W           int     `json:"width"`
	H           int     `json:"height"`
	EyeDistance float64 `json:"eye_distance"`
	EyeRow      float64 `json:"eye_row"`
}

// DetectionFrame is the crop of the margin paper.
func DetectionFrame() Frame { return Frame{W: 70, H: 100, EyeDistance: 38, EyeRow: 32} }

// SquareFrame is the crop for averages, orientations and recognition.
func SquareFrame() Frame { return Frame{W: 128, H: 128, EyeDistance: 56, EyeRow: 44} }

// Scaled returns the frame that shows the same part of a face with factor times as many pixels across.
func (f Frame) Scaled(factor float64) Frame {
	side := func(n int) int { return max(int(math.Round(float64(n)*factor)), 1) }
	return Frame{W: side(f.W), H: side(f.H), EyeDistance: f.EyeDistance * factor, EyeRow: (f.EyeRow+0.5)*factor - 0.5}
}

// Eyes returns the points of the crop on which the eyes of a frontal face land.
func (f Frame) Eyes() Eyes {
	centre := float64(f.W-1) / 2
	return Eyes{Left: Point{centre - f.EyeDistance/2, f.EyeRow}, Right: Point{centre + f.EyeDistance/2, f.EyeRow}}
}

// Check refuses a frame that cannot hold a face.
func (f Frame) Check() error {
	sizeFits := min(f.W, f.H) >= 16 && max(f.W, f.H) <= 512
	eyesFit := f.EyeDistance >= 4 && f.EyeDistance < float64(f.W) && f.EyeRow > 0 && f.EyeRow < float64(f.H)
	if !sizeFits || !eyesFit {
		return errors.New("a crop must be 16 to 512 pixels each way, with both eyes inside it")
	}
	return nil
}
