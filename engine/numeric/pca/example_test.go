package pca_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/pca"
	"gaborscope/engine/sys/parallel"
)

// Points on a line have one component, whose sign is arbitrary.
func ExampleComponents() {
	points := matrix.New(3, 2)
	copy(points.Row(0), []float32{3, 4})
	copy(points.Row(2), []float32{-3, -4})
	basis, sums, err := pca.Components(context.Background(), points, 2, parallel.Silent)
	if err != nil {
		log.Fatal(err)
	}
	x, y := float64(basis.Row(0)[0]), float64(basis.Row(0)[1])
	fmt.Printf("direction (%.1f, %.1f), sums of squares %.0f\n", math.Abs(x), math.Abs(y), sums)
	// Output: direction (0.6, 0.8), sums of squares [50]
}
