package hog_test

import (
	"fmt"

	"gaborscope/engine/numeric/hog"
	"gaborscope/engine/numeric/raster"
)

// A picture that brightens downwards has all its gradients at 90°.
func ExampleSobel() {
	ramp := raster.NewPlane(8, 8)
	for i := range ramp.Pix {
		ramp.Pix[i] = float32(i / ramp.W)
	}
	histogram := hog.Sobel(ramp).Histogram(hog.Defaults())
	fmt.Println(histogram.Degrees(histogram.Peaks()[0]))
	fmt.Printf("%.1f\n", histogram.Strengths(4))
	// Output:
	// 90
	// [0.0 0.0 1.0 0.0]
}
