package study

import (
	"math"
	"slices"
	"time"
)

// Milliseconds is each work's quickest of three runs. They take turns, so that one busy moment spoils none of them.
func Milliseconds(works ...func()) []float64 {
	quickest := slices.Repeat([]float64{math.Inf(1)}, len(works))
	for range 3 {
		for i, work := range works {
			start := time.Now()
			work()
			quickest[i] = min(quickest[i], 1000*time.Since(start).Seconds())
		}
	}
	return quickest
}
