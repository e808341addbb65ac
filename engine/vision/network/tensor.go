package network

import (
	"unsafe"

	"gaborscope/engine/numeric/matrix"
)

// tensor holds values pixel by pixel. In a feature map each pixel is padded with zeros for the kernels;
// a list of results is not padded.
type tensor struct {
	shape
	pixelStride, rowStride int
	data                   []float32
}

func featureMap(s shape) tensor {
	stride := matrix.Padded(s.channels)
	return tensor{shape: s, pixelStride: stride, rowStride: s.width * stride}
}

func list(s shape) tensor {
	return tensor{shape: s, pixelStride: s.channels, rowStride: s.width * s.channels}
}

// length is how many values the tensor stores.
func (t *tensor) length() int { return t.height * t.rowStride }

func (t *tensor) row(y int) []float32 { return t.data[y*t.rowStride:][:t.width*t.pixelStride] }

func (t *tensor) pixel(x, y int) []float32 {
	return t.data[y*t.rowStride+x*t.pixelStride:][:t.pixelStride]
}

// rows views count rows, from row y on, as a matrix with a row for each pixel.
func (t *tensor) rows(y, count int) matrix.Matrix {
	return matrix.Matrix{Rows: count * t.width, Cols: t.channels, Stride: t.pixelStride, Data: t.data[y*t.rowStride:]}
}

// aligned returns zeros that start on a cache line, so that no vector straddles two.
func aligned(length int) []float32 {
	values := make([]float32, length+matrix.Lanes)
	past := int(uintptr(unsafe.Pointer(&values[0])) / 4 % matrix.Lanes)
	return values[(matrix.Lanes-past)%matrix.Lanes:][:length]
}

func alignedMatrix(rows, cols int) matrix.Matrix {
	stride := matrix.Padded(cols)
	return matrix.Matrix{Rows: rows, Cols: cols, Stride: stride, Data: aligned(rows * stride)}
}
