package raster

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestStandardising(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pix := make([]uint8, 7000)
	for i := range pix {
		pix[i] = uint8(random.IntN(256))
	}
	exact, fromBytes, fromFloats := make([]float64, len(pix)), make([]float32, len(pix)), make([]float32, len(pix))
	for i, shade := range pix {
		exact[i], fromFloats[i] = float64(shade), float32(shade)
	}
	mean, deviation := stat.PopMeanStdDev(exact, nil)
	StandardiseBytes(fromBytes, pix)
	Standardise(fromFloats)
	for i, shade := range exact {
		want := (shade - mean) / deviation
		if math.Abs(float64(fromBytes[i])-want) > 1e-5 || math.Abs(float64(fromFloats[i])-want) > 1e-4 {
			t.Fatalf("pixel %d: %v and %v, want %v", i, fromBytes[i], fromFloats[i], want)
		}
	}
	StandardiseBytes(fromBytes, []uint8{9, 9})
	if fromBytes[0] != 0 {
		t.Errorf("a constant became %v", fromBytes[0])
	}
}
