package fourier

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTransformsMatchTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][2]int{{1, 1}, {8, 6}, {7, 13}, {17, 10}} {
		w, h := size[0], size[1]
		x, spectrum := make([]float32, w*h), make([]complex64, w*h)
		for i := range x {
			x[i] = float32(random.NormFloat64())
		}
		plan := NewPlan(w, h)
		plan.Forward(spectrum, x)
		for f, got := range spectrum {
			var want complex128
			for i, v := range x {
				turns := float64(f%w*(i%w))/float64(w) + float64(f/w*(i/w))/float64(h)
				want += cmplx.Rect(float64(v)/math.Sqrt(float64(w*h)), -2*math.Pi*turns)
			}
			if cmplx.Abs(complex128(got)-want) > 1e-5 {
				t.Fatalf("%dx%d: bin %d is %v, want %v", w, h, f, got, want)
			}
			spectrum[f] *= 2 + 3i
		}
		re, im := make([]float32, w*h), make([]float32, w*h)
		plan.Inverse(re, im, spectrum)
		for i, v := range x {
			if math.Hypot(float64(re[i]-2*v), float64(im[i]-3*v)) > 1e-4 {
				t.Fatalf("%dx%d: pixel %d came back as %g%+gi from %g", w, h, i, re[i], im[i], v)
			}
		}
	}
}

func TestCentred(t *testing.T) {
	got := Centred([]float32{0, 1, 2, 3, 4, 5}, 3, 2)
	if !slices.Equal(got, []float32{5, 3, 4, 2, 0, 1}) {
		t.Fatal(got)
	}
}
