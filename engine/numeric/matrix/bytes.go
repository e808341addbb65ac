package matrix

import (
	"bytes"
	"crypto/subtle"
	"slices"
	"unsafe"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"
)

// midGrey is subtracted from bytes, since the vector routines take signed ones only.
const midGrey = 128

// byteRun is how many bytes are summed at a time; their squares fit in 32 bits.
const byteRun = 4096

// ByteSums returns the sum of some bytes less 128 each, and the sum of their squares.
func ByteSums(pix []uint8) (sum, squares int64) {
	for run := range slices.Chunk(pix, byteRun) {
		part, partSquares := byteSums(run)
		sum += int64(part)
		squares += int64(partSquares)
	}
	return sum, squares
}

// WidenBytes sets dst to (pix − 128 + shift)·scale, rounded in that order.
func WidenBytes(dst []float32, pix []uint8, shift, scale float32) {
	widenBytes(dst[:len(pix)], pix, shift, scale)
}

func portableByteSums(pix []uint8) (sum, squares int32) {
	var buffer [byteRun]uint8
	signed := lessMidGrey(buffer[:], pix)
	return i8.Sum(signed), i8.DotProduct(signed, signed)
}

func portableWidenBytes(dst []float32, pix []uint8, shift, scale float32) {
	var buffer [byteRun]uint8
	for start := 0; start < len(pix); start += len(buffer) {
		i8.Dequantize(dst[start:], lessMidGrey(buffer[:], pix[start:]), 1, 0)
	}
	f32.AddScalar(dst, dst, shift)
	f32.Scale(dst, dst, scale)
}

var topBits = bytes.Repeat([]byte{midGrey}, byteRun)

// lessMidGrey returns as many of pix as fit in buffer.
func lessMidGrey(buffer, pix []uint8) []int8 {
	n := subtle.XORBytes(buffer, pix, topBits)
	return unsafe.Slice((*int8)(unsafe.Pointer(&buffer[0])), n)
}
