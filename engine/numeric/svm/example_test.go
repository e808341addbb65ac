package svm_test

import (
	"context"
	"fmt"
	"log"

	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/svm"
)

// The widest margin between 1 and 5 scores them −1 and 1. The row labelled 0 is scored but not trained on.
func ExampleSolve() {
	rows, err := matrix.Over([]float32{1, 5, 4}, 3, 1).Compressed(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	features := svm.Features{X: rows, S: []float32{1}}
	solutions, err := svm.Solve(context.Background(), svm.Problem{Rows: features, Y: []int8{-1, 1, 0}, C: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", solutions[0].Scores)
	// Output: [-1.00 1.00 0.50]
}
