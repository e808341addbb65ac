package raster

import (
	"bytes"
	"crypto/subtle"
	"math"
	"unsafe"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"
)

// vectorRun is how many bytes are summed at a time; their squares fit in 32 bits.
const vectorRun = 4096

// StandardiseBytes fills dst with the grey values of pix at zero mean and unit variance.
// Constant values become zeros. The sums are whole numbers, so every processor gives the same result.
func StandardiseBytes(dst []float32, pix []uint8) {
	var buffer [vectorRun]uint8
	var sum, squares int64
	for start := 0; start < len(pix); start += len(buffer) {
		part := lessMidGrey(buffer[:], pix[start:])
		sum += int64(i8.Sum(part))
		squares += int64(i8.DotProduct(part, part))
		i8.Dequantize(dst[start:][:len(part)], part, 1, 0)
	}
	n := int64(len(pix))
	dst = dst[:n]
	spread := math.Sqrt(float64(n*squares - sum*sum))
	if spread == 0 {
		clear(dst)
		return
	}
	f32.AddScalar(dst, dst, float32(-float64(sum)/float64(n)))
	f32.Scale(dst, dst, float32(float64(n)/spread))
}

var topBits = bytes.Repeat([]byte{0x80}, vectorRun)

// lessMidGrey returns as many of pix as fit in buffer, minus 128: the vector routines take signed bytes only.
func lessMidGrey(buffer, pix []uint8) []int8 {
	n := subtle.XORBytes(buffer, pix, topBits)
	return unsafe.Slice((*int8)(unsafe.Pointer(&buffer[0])), n)
}
