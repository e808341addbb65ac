package eyes

import (
	"cmp"
	"context"
	"image"
	"iter"
	"math"
	"slices"

	"gaborscope/engine/vision/align"

	"gaborscope/engine/data/face"
)

const (
	smallestFace  = 28   // pixels; the eyes of such a face are about 10 apart
	sizeStep      = 1.2  // from one size of window to the next
	shift         = 0.09 // from one window to the next, as a share of its side
	tiltStep      = 22 * math.Pi / 180
	leastContrast = 12 // grey levels, among a window's inner points
)

// The sizes of window, as shares of the photo's side.
// Small windows are many, so they look only for upright frontal faces.
const largestShare, anyPoseShare, smallestShare = 1.8, 1.0 / 6, 1.0 / 16

var poses = []pose{{}, {tilt: -tiltStep}, {tilt: tiltStep}, {view: -threeQuarter}, {view: threeQuarter}}

// box is a square of the photo that may hold a face.
type box struct {
	pose
	centre      face.Point
	side, score float64
}

// likelyEyes returns where the eyes would be if the box fitted a face exactly.
func (b box) likelyEyes() face.Eyes {
	sin, cos := math.Sincos(b.tilt)
	inBox := align.Placement{Origin: b.centre, Across: face.Point{X: cos * b.side, Y: sin * b.side}}
	aside := eyesApart / 2 * b.view.narrowing()
	return face.Eyes{
		Left:  inBox.InPhoto(face.Point{X: -aside, Y: -eyesAbove}),
		Right: inBox.InPhoto(face.Point{X: aside, Y: -eyesAbove}),
		Span:  eyesApart * b.side,
	}
}

// proposals yields likely faces, the larger sizes first and, among similar sizes, the likelier first.
func (p *pyramid) proposals(ctx context.Context) iter.Seq[box] {
	return func(yield func(box) bool) {
		size := p.size()
		photoSide := p.side()
		least := max(smallestFace, smallestShare*photoSide)
		var s scanner
		var hits []box
		for side := largestShare * float64(min(size.X, size.Y)); side >= least && ctx.Err() == nil; side /= sizeStep {
			if side >= anyPoseShare*photoSide {
				hits = s.scan(p, side, poses, hits)
			} else {
				hits = s.scan(p, side, poses[:1], hits)
			}
			for len(hits) > 0 {
				best, others := strongest(hits)
				if side/sizeStep >= least && best.side < side*sizeStep { // smaller windows may yet fit it better
					break
				}
				hits = others
				if !yield(best) {
					return
				}
			}
		}
	}
}

// strongest merges the best hit with those that overlap it, weighting them by their scores, and returns the rest too.
func strongest(hits []box) (merged box, others []box) {
	best := slices.MaxFunc(hits, func(a, b box) int { return cmp.Compare(a.score, b.score) })
	merged.view = best.view
	for _, h := range hits {
		if h.view != best.view || h.centre.Distance(best.centre) > 0.25*best.side ||
			math.Abs(math.Log(h.side/best.side)) > 0.45 {
			others = append(others, h)
			continue
		}
		merged.score += h.score
		share := h.score / merged.score
		merged.centre.X = between(merged.centre.X, h.centre.X, share)
		merged.centre.Y = between(merged.centre.Y, h.centre.Y, share)
		merged.side, merged.tilt = between(merged.side, h.side, share), between(merged.tilt, h.tilt, share)
	}
	return merged, others
}

// scanner holds the memory that one size of window shares with the next.
type scanner struct {
	level, padded *image.Gray
	margin        int
	places, batch []window
}

// scan appends the windows of one size, at every place and in the given poses, that look like faces.
func (s *scanner) scan(p *pyramid, side float64, poses []pose, hits []box) []box {
	level, factor := p.reduced(side / smallestFace)
	side /= factor
	if reach := reach(side); level != s.level || reach > s.margin {
		s.level, s.padded, s.margin = level, pad(level, reach), reach
	}
	s.places = s.places[:0]
	stride, inset := s.padded.Stride, side/4 // a tight crop cuts off the window's rim
	near := int(side / 5)
	for y := inset; y < float64(level.Rect.Dy())-inset; y += shift * side {
		for x := inset; x < float64(level.Rect.Dx())-inset; x += shift * side {
			at := (int(y)+s.margin)*stride + int(x) + s.margin
			if contrast(s.padded.Pix, at, near, near*stride) >= leastContrast {
				s.places = append(s.places, window{at: int32(at)})
			}
		}
	}
	for _, pose := range poses {
		s.batch = append(s.batch[:0], s.places...)
		for _, w := range classify(s.padded, side, pose, s.batch) {
			centre := face.Point{X: float64(int(w.at)%stride - s.margin), Y: float64(int(w.at)/stride - s.margin)}
			hits = append(hits, box{pose, rescaled(centre, factor), side * factor, float64(w.score)})
		}
	}
	return hits
}

// contrast is the range of nine pixels around one. It rules out plain backgrounds for less than one tree costs.
func contrast(pix []uint8, at, across, down int) int {
	low, high := 255, 0
	for _, row := range [...]int{at - down, at, at + down} {
		a, b, c := int(pix[row-across]), int(pix[row]), int(pix[row+across])
		low, high = min(low, a, b, c), max(high, a, b, c)
	}
	return high - low
}

// pad returns img with its edge pixels continued for margin pixels on every side.
func pad(img *image.Gray, margin int) *image.Gray {
	w, h := img.Rect.Dx(), img.Rect.Dy()
	padded := image.NewGray(image.Rect(0, 0, w+2*margin, h+2*margin))
	for y := range padded.Rect.Dy() {
		from, to := img.Pix[min(max(y-margin, 0), h-1)*img.Stride:][:w], padded.Pix[y*padded.Stride:]
		copy(to[margin:], from)
		for x := range margin {
			to[x], to[margin+w+x] = from[0], from[w-1]
		}
	}
	return padded
}
