package matrix_test

import (
	"fmt"

	"gaborscope/engine/numeric/matrix"
)

// Only the left factor may be unpadded.
func ExampleMul() {
	left := matrix.Over([]float32{1, 2, 3, 4}, 2, 2)
	product := matrix.New(2, 2)
	matrix.Mul(product, left, left.Transposed())
	fmt.Println(product.Row(0), product.Row(1))
	// Output: [5 11] [11 25]
}
