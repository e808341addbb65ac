package imed_test

import (
	"fmt"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/imed"
)

// Pixel by pixel, a dot is equally far from any other dot. After the transform the
// distance is √((1 − exp(−shift²/2)) / π), so a small shift counts for less.
func ExampleTransform_Apply() {
	const side = 9
	transform := imed.New(side, side, 1)
	dotAt := func(x int) []float32 {
		pixels := make([]float32, side*side)
		pixels[4*side+x] = 1
		transform.Apply(pixels)
		return pixels
	}
	for _, shift := range []int{1, 5} {
		fmt.Printf("shifted by %d: %.3f\n", shift, f32.EuclideanDistance(dotAt(2), dotAt(2+shift)))
	}
	// Output:
	// shifted by 1: 0.354
	// shifted by 5: 0.564
}
