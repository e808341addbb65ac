package eyes

import (
	"image"
	"math"

	"gaborscope/engine/vision/align"

	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/picture"
)

// pyramid is a photo and its halvings, each made when first needed.
type pyramid struct{ levels []*image.Gray }

func newPyramid(photo *image.Gray) *pyramid { return &pyramid{[]*image.Gray{photo}} }

func (p *pyramid) size() image.Point { return p.levels[0].Rect.Size() }

// side is that of a square with the photo's area.
func (p *pyramid) side() float64 { return math.Sqrt(float64(p.size().X) * float64(p.size().Y)) }

// reduced returns the smallest copy that is shrunk at most by the given factor, and its true factor.
func (p *pyramid) reduced(atMost float64) (*image.Gray, float64) {
	level := 0
	for ; float64(int(2)<<level) <= atMost && min(p.size().X, p.size().Y)>>level >= 2; level++ {
		if level+1 == len(p.levels) {
			p.levels = append(p.levels, picture.Halve(p.levels[level]))
		}
	}
	return p.levels[level], float64(int(1) << level)
}

// rescaled returns where a point of an image lies once the image is made factor times as large.
func rescaled(q face.Point, factor float64) face.Point {
	return face.Point{X: (q.X+0.5)*factor - 0.5, Y: (q.Y+0.5)*factor - 0.5}
}

// The size of a close-up, and the eye distance of a frontal face in it.
const closeUpWidth, closeUpHeight, closeUpSpan = 144, 128, 40

var closeUpFrame = face.Frame{W: closeUpWidth, H: closeUpHeight, EyeDistance: closeUpSpan, EyeRow: 54}

// closeUp is a face made upright and of a standard size, as the cascades were trained to see it.
type closeUp struct {
	img *image.Gray
	align.Placement
}

func (p *pyramid) closeUp(e face.Eyes) closeUp {
	// A copy that is somewhat too coarse does as well, and is quicker to read.
	level, factor := p.reduced(1.6 * e.Size() / closeUpSpan)
	reduced := face.Eyes{Left: rescaled(e.Left, 1/factor), Right: rescaled(e.Right, 1/factor), Span: e.Span / factor}
	return closeUp{align.Grey(level, reduced, closeUpFrame), align.Place(e, closeUpFrame)}
}

// pixelSize is the side of a pixel of the close-up, in pixels of the photo.
func (c closeUp) pixelSize() float64 { return math.Hypot(c.Across.X, c.Across.Y) }

// lens is a window on a close-up. It counts in 65536ths of a pixel.
type lens struct{ x, y, across, down int }

func newLens(centre face.Point, width, height float64) lens {
	return lens{int((centre.X + 0.5) * 65536), int((centre.Y + 0.5) * 65536), int(width * 256), int(height * 256)}
}

// at returns the index of the close-up's pixel that lies so many 256ths of the window from its centre.
func (l *lens) at(row, column int) int {
	x, y := (l.x+column*l.across)>>16, (l.y+row*l.down)>>16
	return min(max(y, 0), closeUpHeight-1)*closeUpWidth + min(max(x, 0), closeUpWidth-1)
}
