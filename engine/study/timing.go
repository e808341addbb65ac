package study

import (
	"time"
)

// Milliseconds times work. The quickest of a few tries is the one least disturbed.
func Milliseconds(work func()) float64 {
	quickest := time.Hour
	for range 3 {
		start := time.Now()
		work()
		quickest = min(quickest, time.Since(start))
	}
	return 1000 * quickest.Seconds()
}
