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

// PointsAtOnce is how many points' sums stay in registers.
const PointsAtOnce = 64

// Accumulate compares v with points, a column each and a multiple of PointsAtOnce in all. Row after row, it adds
// each point's term to its sum, and lowers that row of least until its smallest value is at most every sum.
// For Product, least goes by the sums times scales, which has the shape of points.
func (t Term) Accumulate(sums []float32, least, points, scales Matrix, v []float32) {
	// The assembly checks no bounds, so the far corners are checked here.
	last := points.Rows - 1
	_ = least.Data[last*least.Stride+Lanes-1]
	_ = points.Data[last*points.Stride+points.Cols-1]
	_ = scales.Data[last*points.Stride+points.Cols-1]
	accumulate(t, sums[:points.Cols], least, points, scales, v[:points.Rows])
}

func portableAccumulate(t Term, sums []float32, least, points, scales Matrix, v []float32) {
	scratch := make([]float32, len(sums))
	for k := range v {
		compared := sums
		switch t {
		case AbsoluteGap:
			f32.AddScalar(scratch, points.Row(k), -v[k])
			f32.Abs(scratch, scratch)
			f32.Add(sums, sums, scratch)
		case SquaredGap:
			f32.AddScalar(scratch, points.Row(k), -v[k])
			f32.MulAdd(sums, scratch, scratch)
		case Product:
			f32.AddScaled(sums, v[k], points.Row(k))
			f32.Mul(scratch, sums, scales.Row(k))
			compared = scratch
		}
		least.Row(k)[0] = min(least.Row(k)[0], f32.Min(compared))
	}
}
