package lgbp_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/lgbp"
	"gaborscope/engine/numeric/matrix"
)

// With one face in each class, the two lie equally far on either side of zero.
func ExampleHistograms_Map() {
	const side, faces = 32, 2
	filters := gabor.NewBank(gabor.Wavelet, 5, 8).Scale(0)
	grid := lgbp.NewGrid(side, side, 2)
	extractor := lgbp.NewExtractor(filters, grid)
	var histograms lgbp.Histograms
	histograms.Reset(faces, len(filters), grid)
	random := rand.New(rand.NewPCG(1, 1))
	pixels := make([]float32, side*side)
	for face := range faces {
		for i := range pixels {
			pixels[i] = random.Float32()
		}
		extractor.Extract(&histograms, face, pixels)
	}
	mapped := make([]matrix.Matrix, 1)
	err := histograms.Map(context.Background(), lgbp.CentreLine, [][]int8{{1, -1}}, mapped)
	if err != nil {
		log.Fatal(err)
	}
	first := mapped[0].Row(0)
	fmt.Println(mapped[0].Rows, "regions")
	fmt.Printf("positive above zero: %t, ratio %.2f\n", first[0] > 0, first[0]/first[1])
	// Output:
	// 32 regions
	// positive above zero: true, ratio -1.00
}
