package raster_test

import (
	"fmt"

	"gaborscope/engine/numeric/raster"
)

func ExampleStandardiseBytes() {
	plane := raster.NewPlane(2, 2)
	raster.StandardiseBytes(plane.Pix, []uint8{10, 30, 30, 10})
	fmt.Printf("%.1f\n", plane.Pix)
	fmt.Printf("%d\n", plane.Grey(-2, 2).Pix)
	// Output:
	// [-1.0 1.0 1.0 -1.0]
	// [64 191 191 64]
}
