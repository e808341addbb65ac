package imed

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tphakala/simd/f32"
)

func TestTheTransformGivesTheIMEDDistance(t *testing.T) {
	const w, h = 11, 14
	random := rand.New(rand.NewPCG(1, 1))
	a, b := make([]float32, w*h), make([]float32, w*h)
	for i := range a {
		a[i], b[i] = random.Float32(), random.Float32()
	}
	want := 0.0
	for i := range a {
		for j := range a {
			dx, dy := float64(i%w-j%w), float64(i/w-j/w)
			want += math.Exp(-(dx*dx+dy*dy)/2) / (2 * math.Pi) * float64((a[i]-b[i])*(a[j]-b[j]))
		}
	}
	transform := New(w, h, 1)
	transform.Apply(a)
	transform.Apply(b)
	got := float64(f32.EuclideanDistance(a, b))
	if math.Abs(got-math.Sqrt(want)) > 1e-4 {
		t.Errorf("distance %g, want %g", got, math.Sqrt(want))
	}
}
