package raster

import (
	"image"

	"github.com/tphakala/simd/f32"
)

// Plane is a grey picture of real numbers, row by row: x runs right and y runs down.
type Plane struct {
	W, H int
	Pix  []float32
}

// NewPlane returns a plane of zeros.
func NewPlane(w, h int) Plane { return Plane{W: w, H: h, Pix: make([]float32, w*h)} }

// At returns the value in column x of row y.
func (p Plane) At(x, y int) float32 { return p.Pix[y*p.W+x] }

// Row returns row y, sharing its storage.
func (p Plane) Row(y int) []float32 { return p.Pix[y*p.W : (y+1)*p.W] }

// Standardise shifts and scales values to zero mean and unit variance. Constant values become zeros.
func Standardise(values []float32) {
	f32.AddScalar(values, values, -f32.Mean(values))
	deviation := f32.StdDev(values)
	if deviation > 0 {
		f32.Scale(values, values, 1/deviation)
	} else {
		clear(values)
	}
}

// Grey maps low to black and high to white, clipping what lies outside.
func (p Plane) Grey(low, high float32) *image.Gray {
	grey := image.NewGray(image.Rect(0, 0, p.W, p.H))
	if high > low {
		for i, v := range p.Pix {
			grey.Pix[i] = uint8(min(max((v-low)/(high-low), 0), 1)*255 + 0.5)
		}
	}
	return grey
}
