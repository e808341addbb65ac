package explicit

import (
	"math"
	"math/cmplx"
)

// Gabor samples equation 1 on a w by h grid with its origin at index 0.
func Gabor(w, h int, wavelength, angle, sigma float64) []complex128 {
	wrap := func(i, n int) float64 { return float64((i+n/2)%n - n/2) }
	g := make([]complex128, w*h)
	for i := range g {
		x, y := wrap(i%w, w), wrap(i/w, h)
		phase := 2 * math.Pi / wavelength * (x*math.Cos(angle) + y*math.Sin(angle))
		g[i] = cmplx.Rect(math.Exp(-(x*x+y*y)/(2*sigma*sigma))/(2*math.Pi*sigma*sigma), phase)
	}
	return g
}

// Convolve is circular convolution by its definition.
func Convolve(pixels []float32, kernel []complex128, w, h int) []complex128 {
	response := make([]complex128, w*h)
	for i := range response {
		for j, v := range pixels {
			response[i] += complex(float64(v), 0) * kernel[(i/w-j/w+h)%h*w+(i%w-j%w+w)%w]
		}
	}
	return response
}

// Concatenated returns the real and imaginary responses to a whole bank, end to end (equation 3).
func Concatenated(pixels []float32, w, h, scales, orientations int) []float32 {
	var z []float32
	for m := range scales {
		wavelength := 2 * math.Pow(16, (float64(m)+0.5)/float64(scales))
		for n := range orientations {
			kernel := Gabor(w, h, wavelength, math.Pi*float64(n)/float64(orientations), wavelength/2)
			for _, r := range Convolve(pixels, kernel, w, h) {
				z = append(z, float32(real(r)), float32(imag(r)))
			}
		}
	}
	return z
}
