package fourier

import (
	"math"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/matrix"
)

// Plan transforms pictures of one size. It holds scratch space, so each goroutine needs its own.
type Plan struct {
	w, h                   int
	across, sines, cosines matrix.Matrix
	half, odd, even        matrix.Matrix
	bySine, byCosine       matrix.Matrix
	mirrored, packed       []float32
}

// NewPlan returns a plan for pictures w wide and h high.
func NewPlan(w, h int) *Plan {
	folded := h/2 + 1
	p := &Plan{w: w, h: h, across: casMatrix(w), mirrored: make([]float32, w), packed: make([]float32, w*h)}
	waves := Waves(h, folded, Scale(h))
	p.sines = matrix.Matrix{Rows: folded, Cols: folded, Stride: 2 * waves.Stride, Data: waves.Data}
	p.cosines = p.sines
	p.cosines.Data = waves.Data[waves.Stride:]
	p.half = matrix.New(h, w)
	for _, scratch := range []*matrix.Matrix{&p.odd, &p.even, &p.bySine, &p.byCosine} {
		*scratch = matrix.New(folded, w)
	}
	return p
}

// Circle returns the sines and cosines of the n angles 2πi/n.
func Circle(n int) (sines, cosines []float32) {
	sines, cosines = make([]float32, n), make([]float32, n)
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		sines[i], cosines[i] = float32(sin), float32(cos)
	}
	return sines, cosines
}

// Scale is 1/√n, which makes a transform of n points orthonormal.
func Scale(n int) float32 { return float32(1 / math.Sqrt(float64(n))) }

func casMatrix(n int) matrix.Matrix {
	m := matrix.New(n, n)
	scale := Scale(n)
	sines, cosines := Circle(n)
	for i := range n {
		for j := range n {
			m.Row(i)[j] = (sines[i*j%n] + cosines[i*j%n]) * scale
		}
	}
	return m
}

// Waves returns the rows sin 0, cos 0, sin 1, cos 1 ... over so many points of an axis of period n, times a scale.
func Waves(n, points int, scale float32) matrix.Matrix {
	m := matrix.New(2*(n/2+1), points)
	sines, cosines := Circle(n)
	for k := 0; 2*k <= n; k++ {
		for x := range points {
			m.Row(2 * k)[x] = sines[k*x%n] * scale
			m.Row(2*k + 1)[x] = cosines[k*x%n] * scale
		}
	}
	return m
}

// Mirror returns the index of frequency −i on an axis of n points.
func Mirror(i, n int) int {
	if i == 0 {
		return 0
	}
	return n - i
}

// Signed returns index i of an n-point axis as an offset from −n/2 up to n/2, not included.
func Signed(i, n int) int {
	if 2*i >= n {
		return i - n
	}
	return i
}

// Frequency returns index i of an n-point axis in radians per pixel.
func Frequency(i, n int) float64 { return 2 * math.Pi * float64(Signed(i, n)) / float64(n) }

// Hartley sets dst to the orthonormal Hartley transform of src, which may be dst. It is its own inverse.
func (p *Plan) Hartley(dst, src []float32) {
	matrix.Mul(p.half, matrix.Over(src, p.h, p.w), p.across)
	// Rows y and −y have the same cosines and opposite sines, which halves the work down the columns.
	for y := range p.even.Rows {
		opposite := Mirror(y, p.h)
		if opposite == y {
			copy(p.even.Row(y), p.half.Row(y))
		} else {
			f32.AddSub(p.even.PaddedRow(y), p.odd.PaddedRow(y), p.half.PaddedRow(y), p.half.PaddedRow(opposite))
		}
	}
	matrix.Mul(p.bySine, p.sines, p.odd)
	matrix.Mul(p.byCosine, p.cosines, p.even)
	// cas(a ± b) = cas a cos b ± cas(−a) sin b
	for v := 0; 2*v <= p.h; v++ {
		bySine := p.mirror(p.bySine.Row(v))
		f32.AddSub(dst[v*p.w:][:p.w], dst[Mirror(v, p.h)*p.w:][:p.w], p.byCosine.Row(v), bySine)
	}
}

// mirror returns a row's values at the opposite frequencies. They are valid until the next call.
func (p *Plan) mirror(row []float32) []float32 {
	p.mirrored[0] = row[0]
	f32.Reverse(p.mirrored[1:], row[1:])
	return p.mirrored
}

// Parts fills dst with the orthonormal Fourier transform of a real picture: a row of real parts and a row of
// imaginary parts for each vertical frequency. Further columns are left alone.
func (p *Plan) Parts(dst matrix.Matrix, src []float32) {
	p.Hartley(p.packed, src)
	f32.Scale(p.packed, p.packed, 0.5)
	for v := range p.h {
		opposite := p.mirror(p.packed[Mirror(v, p.h)*p.w:][:p.w])
		f32.AddSub(dst.Row(2 * v)[:p.w], dst.Row(2*v + 1)[:p.w], opposite, p.packed[v*p.w:][:p.w])
	}
}

// Forward is Parts as complex numbers.
func (p *Plan) Forward(dst []complex64, src []float32) {
	parts := matrix.New(2*p.h, p.w)
	p.Parts(parts, src)
	for v := range p.h {
		for u, re := range parts.Row(2 * v) {
			dst[v*p.w+u] = complex(re, parts.Row(2*v + 1)[u])
		}
	}
}

// Inverse sets re and im to the two parts of the orthonormal inverse transform of any spectrum.
func (p *Plan) Inverse(re, im []float32, spectrum []complex64) {
	for v := range p.h {
		for u := range p.w {
			here, opposite := spectrum[v*p.w+u], spectrum[Mirror(v, p.h)*p.w+Mirror(u, p.w)]
			re[v*p.w+u] = (real(here) + real(opposite) - imag(here) + imag(opposite)) / 2
			im[v*p.w+u] = (imag(here) + imag(opposite) + real(here) - real(opposite)) / 2
		}
	}
	p.Hartley(re, re)
	p.Hartley(im, im)
}

// Centred returns a copy of a w by h array with index (0, 0) moved to the middle.
func Centred(values []float32, w, h int) []float32 {
	moved := make([]float32, w*h)
	for y := range h {
		from := values[y*w:][:w]
		to := moved[(y+h/2)%h*w:][:w]
		fitted := copy(to[w/2:], from)
		copy(to, from[fitted:])
	}
	return moved
}
