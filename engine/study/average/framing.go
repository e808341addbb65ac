package average

import (
	"cmp"
	"image"
	"math"
	"slices"

	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/warp"
)

// extent is how far a picture reaches from between the eyes, in eye distances.
type extent struct{ left, up, right, down float64 }

// wholeHead has room for tall hair, the back of a turned head, and some neck.
var wholeHead = extent{left: 2.4, up: 2.3, right: 2.4, down: 2.5}

// framing is what all the sharp averages of a result show. Its Placement maps their pixels to eye distances.
type framing struct {
	align.Placement
	size  image.Point
	shown extent
}

// frame returns the framing that the settings ask for, but no wider or larger than the photos are.
func (s shaper) frame(samples []int, settings Settings) framing {
	largest := 0
	for _, sample := range samples {
		photo := s.crop(sample).Hash.Size
		largest = max(largest, photo.X, photo.Y)
	}
	side := float64(min(cmp.Or(settings.Size, UsualSize), largest))
	shown := extent{right: float64(s.set.W), down: float64(s.set.H)}
	if s.Basis != AsTheyAre {
		shown = s.covered(samples, wanted(settings))
	}
	w := shown.left + shown.right
	h := shown.up + shown.down
	pixel := max(w, h) / side
	return framing{
		Placement: align.Placement{
			Origin: face.Point{X: pixel/2 - shown.left, Y: pixel/2 - shown.up},
			Across: face.Point{X: pixel},
		},
		shown: shown,
		size:  image.Pt(max(int(math.Round(w/pixel)), 1), max(int(math.Round(h/pixel)), 1)),
	}
}

func wanted(s Settings) extent {
	if !s.CloseUp {
		return wholeHead
	}
	f := s.Frame
	half := float64(f.W) / 2 / f.EyeDistance
	up := (f.EyeRow + 0.5) / f.EyeDistance
	return extent{left: half, up: up, right: half, down: float64(f.H)/f.EyeDistance - up}
}

// covered trims each side to what half of the photos reach, since there is little to average beyond that.
func (s shaper) covered(samples []int, wanted extent) extent {
	median := func(direction face.Point) float64 {
		reaches := make([]float64, len(samples))
		for i, sample := range samples {
			reaches[i] = reach(s.placement(sample), direction, s.crop(sample).Hash.Size)
		}
		slices.Sort(reaches)
		const least = 0.25 // the eyes are in their photo, if only just
		return max(reaches[len(reaches)/2], least)
	}
	return extent{
		left:  min(wanted.left, median(face.Point{X: -1})),
		up:    min(wanted.up, median(face.Point{Y: -1})),
		right: min(wanted.right, median(face.Point{X: 1})),
		down:  min(wanted.down, median(face.Point{Y: 1})),
	}
}

// reach returns how many eye distances lie in a direction before the photo has half faded out.
func reach(p align.Placement, direction face.Point, photo image.Point) float64 {
	margin := warp.FadeShare / 2 * float64(min(photo.X, photo.Y))
	along := func(from, to float64, length int) float64 {
		if to < from {
			return (from - margin) / (from - to)
		}
		return (float64(length) - margin - from) / (to - from) // infinite for no step at all
	}
	next := p.InPhoto(direction)
	return min(along(p.Origin.X, next.X, photo.X), along(p.Origin.Y, next.Y, photo.Y))
}
