package hog

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gaborscope/engine/numeric/raster"
)

// border is the rim in which the mean filter and Sobel together run off the picture.
const border = 2

// Settings say how votes are counted.
type Settings struct {
	Bins  int  `json:"bins"`
	Count bool `json:"count"` // one vote a pixel, as the paper's text reads, in place of the gradient's magnitude
}

// Defaults are 64 bins weighted by magnitude.
func Defaults() Settings { return Settings{Bins: 64} }

// Check refuses a number of bins that makes no curve.
func (s Settings) Check() error {
	if s.Bins < 8 || s.Bins > 720 {
		return errors.New("a HOG has 8 to 720 bins")
	}
	return nil
}

// Gradients are the Sobel gradients of a smoothed picture; zero in its border.
type Gradients struct{ X, Y raster.Plane }

// Sobel smooths p with a 3 x 3 mean and returns its gradients.
func Sobel(p raster.Plane) Gradients {
	g := Gradients{raster.NewPlane(p.W, p.H), raster.NewPlane(p.W, p.H)}
	// [1 1 1] convolved with Sobel's [1 2 1] and [−1 0 1].
	smooth, slope := [5]float64{1, 3, 4, 3, 1}, [5]float64{-1, -1, 0, 1, 1}
	for y := border; y < p.H-border; y++ {
		for x := border; x < p.W-border; x++ {
			var gx, gy float64
			for j := range 5 {
				for i, v := range p.Row(y + j - border)[x-border:][:5] {
					gx += float64(v) * slope[i] * smooth[j]
					gy += float64(v) * smooth[i] * slope[j]
				}
			}
			g.X.Row(y)[x], g.Y.Row(y)[x] = float32(gx/9), float32(gy/9)
		}
	}
	return g
}

// vote returns pixel i's angle in [0, π) and its weight. A flat pixel has no direction and no vote.
func (g Gradients) vote(i int, s Settings) (angle, weight float64) {
	x, y := float64(g.X.Pix[i]), float64(g.Y.Pix[i])
	weight = math.Sqrt(x*x + y*y)
	if s.Count && weight > 0 {
		weight = 1
	}
	angle = math.Atan2(y, x)
	if angle < 0 {
		angle += math.Pi
	}
	return angle, weight
}

// Histogram sums to 1. Bin i is centred on the angle π·i/len.
type Histogram []float64

// Histogram shares each pixel's vote between the two nearest bins.
func (g Gradients) Histogram(s Settings) Histogram {
	h := make(Histogram, s.Bins)
	total := 0.0
	for i := range g.X.Pix {
		angle, weight := g.vote(i, s)
		low, share := math.Modf(angle / math.Pi * float64(s.Bins))
		h[int(low)%s.Bins] += weight * (1 - share)
		h[(int(low)+1)%s.Bins] += weight * share
		total += weight
	}
	for i := range h {
		h[i] /= total
		if total == 0 {
			h[i] = 1 / float64(s.Bins)
		}
	}
	return h
}

// Voters returns each pixel's vote for directions within reach of an angle, both in radians.
func (g Gradients) Voters(s Settings, angle, reach float64) raster.Plane {
	votes := raster.NewPlane(g.X.W, g.X.H)
	for i := range votes.Pix {
		own, weight := g.vote(i, s)
		distance := math.Abs(math.Remainder(own-angle, math.Pi))
		votes.Pix[i] = float32(weight * max(1-distance/reach, 0))
	}
	return votes
}

// Degrees is the angle of a bin.
func (h Histogram) Degrees(bin int) float64 { return 180 * float64(bin) / float64(len(h)) }

// Strengths returns the share of the histogram nearest to each of n evenly spaced orientations.
// A bin that lies across the line between two is shared.
func (h Histogram) Strengths(n int) []float64 {
	strengths := make([]float64, n)
	span := float64(len(h)) / float64(n)
	for o := range strengths {
		for bin, v := range h {
			distance := math.Abs(math.Remainder(float64(bin)-float64(o)*span, float64(len(h))))
			overlap := min(distance+0.5, span/2) - max(distance-0.5, -span/2)
			strengths[o] += v * max(overlap, 0)
		}
	}
	return strengths
}

// Peaks returns, highest first, the bins that top everything within 11¼ degrees and rise
// a tenth of the histogram's range above the valleys on both sides.
func (h Histogram) Peaks() []int {
	n := len(h)
	least := (slices.Max(h) - slices.Min(h)) / 10
	var peaks []int
	for bin, height := range h {
		standsOut := func(direction int) bool {
			valley := height
			for step := 1; step < n; step++ {
				v := h[(bin+direction*step+n)%n]
				if v > height || v == height && direction < 0 && step <= n/16 {
					return step > n/16 && height-valley > least
				}
				valley = min(valley, v)
			}
			return height-valley > least
		}
		if standsOut(1) && standsOut(-1) {
			peaks = append(peaks, bin)
		}
	}
	slices.SortStableFunc(peaks, func(a, b int) int { return cmp.Compare(h[b], h[a]) })
	return peaks
}
