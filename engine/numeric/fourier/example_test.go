package fourier_test

import (
	"fmt"

	"gaborscope/engine/numeric/fourier"
)

// The transform is orthonormal, so the first value is the sum over √4, and it is its own inverse.
func ExamplePlan_Hartley() {
	plan := fourier.NewPlan(2, 2)
	values := []float32{5, 2, 3, 2}
	plan.Hartley(values, values)
	fmt.Printf("%.1f\n", values)
	plan.Hartley(values, values)
	fmt.Printf("%.1f\n", values)
	// Output:
	// [6.0 2.0 1.0 1.0]
	// [5.0 2.0 3.0 2.0]
}
