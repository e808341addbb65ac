package matrix

import (
	"math"
	"math/bits"
)

// The scans find a largest value and its index in one pass, by writing the index
// over the value's lowest bits. Near-ties may therefore fall either way. All their
// slices have one length, a multiple of Lanes.

func indexMask(n int) int32 { return 1<<bits.Len(uint(n-1)) - 1 }

func tagged(v float32, index int, mask int32) int32 {
	return int32(math.Float32bits(v))&^mask | int32(index)
}

// Descend subtracts step·(plus − minus) from r, and returns the index of the
// largest r + barrier, one of which must not be negative.
func Descend(r, plus, minus, barrier []float32, step float32) int {
	n, mask := len(r), indexMask(len(r))
	return int(descend(r, plus[:n], minus[:n], barrier[:n], step, mask) & mask)
}

func portableDescend(r, plus, minus, barrier []float32, step float32, mask int32) (best int32) {
	for i := range r {
		r[i] -= step * (plus[i] - minus[i])
		best = max(best, tagged(r[i]+barrier[i], i, mask))
	}
	return best
}

// Partner returns the index with the greatest gap² / curvature, and the greatest gap, where
// gap = max(top + barrier − r, 0) and curvature = own + diagonal − 2·row.
func Partner(r, row, diagonal, barrier []float32, top, own float32) (index int, gap float32) {
	n, mask := len(r), indexMask(len(r))
	best, gap := partner(r, row[:n], diagonal[:n], barrier[:n], top, own, LeastCurvature, mask)
	return int(best & mask), gap
}

// LeastCurvature stands in for the zero distance between identical faces.
const LeastCurvature = 1e-7

func portablePartner(
	r, row, diagonal, barrier []float32, top, own, least float32, mask int32,
) (best int32, widest float32) {
	for i := range r {
		if gap := top + barrier[i] - r[i]; gap > 0 {
			widest = max(widest, gap)
			best = max(best, tagged(gap*gap/max(own+diagonal[i]-2*row[i], least), i, mask))
		}
	}
	return best, widest
}
