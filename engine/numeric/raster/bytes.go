package raster

import (
	"math"

	"gaborscope/engine/numeric/matrix"
)

// StandardiseBytes fills dst with the grey values of pix at zero mean and unit variance.
// Constant values become zeros. The sums are whole numbers, so every processor gives the same result.
func StandardiseBytes(dst []float32, pix []uint8) {
	sum, squares := matrix.ByteSums(pix)
	n := int64(len(pix))
	spread := math.Sqrt(float64(n*squares - sum*sum))
	if spread == 0 {
		clear(dst[:n])
		return
	}
	matrix.WidenBytes(dst, pix, float32(-float64(sum)/float64(n)), float32(float64(n)/spread))
}
