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
func ExampleProject() {
	points := matrix.New(3, 2)
	copy(points.Row(0), []float32{3, 4})
	copy(points.Row(2), []float32{-3, -4})
	places, sums, err := pca.Project(context.Background(), points, points, 2, parallel.Silent)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("the first lies %.1f along it; sums of squares %.0f\n", math.Abs(float64(places.Row(0)[0])), sums)
	// Output: the first lies 5.0 along it; sums of squares [50]
}
