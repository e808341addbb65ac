package gabor_test

import (
	"fmt"
	"math"

	"gaborscope/engine/numeric/gabor"
)

// The orientation paper's wavelets lie half an octave apart.
func ExampleBank_Filter() {
	bank := gabor.NewBank(gabor.Wavelet, 5, 8)
	for scale := range 3 {
		f := bank.Filter(scale, 2)
		fmt.Printf("%.2f pixels at %.0f°\n", f.Wavelength, f.Degrees())
	}
	// Output:
	// 4.00 pixels at 45°
	// 5.66 pixels at 45°
	// 8.00 pixels at 45°
}

// A wavelet has a gain of 2π at its own frequency, where a cosine has half its amplitude.
func ExampleResponder() {
	const side, wavelength = 32, 8
	stripes := make([]float32, side*side)
	for i := range stripes {
		stripes[i] = float32(math.Cos(2 * math.Pi * float64(i%side) / wavelength))
	}
	bank := gabor.NewBank(gabor.Wavelet, 5, 8)
	filters := []gabor.Filter{bank.Filter(2, 0), bank.Filter(2, 4)}
	responder := gabor.NewResponder(filters, side, side)
	responder.Load(stripes)
	for i, f := range filters {
		fmt.Printf("%.0f°: %.2f\n", f.Degrees(), responder.Magnitude(i).Row(0)[0])
	}
	// Output:
	// 0°: 3.14
	// 90°: 0.00
}
