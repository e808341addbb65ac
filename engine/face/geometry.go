package face

// Point is a place in a photo, in pixels, after any EXIF rotation. The top left pixel's centre is (0, 0).
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Eyes are the two pupils. Left is the one on the image's left.
type Eyes struct {
	Left  Point `json:"left"`
	Right Point `json:"right"`
	// Span is how far apart the eyes would be if the head faced the camera; 0 when it is not known.
	Span float64 `json:"span,omitempty"`
}

// Known reports whether the eyes have been placed.
func (e Eyes) Known() bool { return e.Left != e.Right }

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
