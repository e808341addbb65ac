package matrix

import "github.com/tphakala/simd/f32"

// Term is what one coordinate x adds to a sum, given another point's coordinate v.
type Term int

// The terms.
const (
	AbsoluteGap Term = iota // |x − v|
	SquaredGap              // (x − v)²
	Product                 // x·v
)

// Accumulate adds weight times the term of each x to sums, sets dst to sums times scales, and returns the least of dst.
// All the slices have one length, a multiple of Lanes above zero.
func (t Term) Accumulate(dst, sums, x, scales []float32, v, weight float32) float32 {
	n := len(dst)
	return accumulate(t, dst, sums[:n], x[:n], scales[:n], v, weight)
}

func portableAccumulate(t Term, dst, sums, x, scales []float32, v, weight float32) float32 {
	switch t {
	case AbsoluteGap:
		f32.AddScalar(dst, x, -v)
		f32.Abs(dst, dst)
	case SquaredGap:
		f32.AddScalar(dst, x, -v)
		f32.Mul(dst, dst, dst)
	case Product:
		f32.Scale(dst, x, v)
	}
	f32.AddScaled(sums, weight, dst)
	f32.Mul(dst, sums, scales)
	return f32.Min(dst)
}
