package gabor

import (
	"math/cmplx"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
)

// A filter passes only a small box of frequencies. Moving that box to DC leaves the
// response's magnitude as it is, and makes the inverse transform two thin matrix
// products with the lowest sines and cosines.

// passFloor is the share of a filter's peak below which a frequency is left out of its box.
const passFloor = 1e-5

// band is one axis of a box: for each distance k from the centre, the two bins and their gains.
type band []struct {
	above, below         int
	gainAbove, gainBelow complex64
}

func newBand(factor []complex64) band {
	n := len(factor)
	centre := 0
	size := func(i int) float64 { return cmplx.Abs(complex128(factor[(i+n)%n])) }
	for i := range factor {
		if size(i) > size(centre) {
			centre = i
		}
	}
	reach := n / 2
	for reach > 0 && max(size(centre+reach), size(centre-reach)) <= passFloor*size(centre) {
		reach--
	}
	b := make(band, reach+1)
	for k := range b {
		b[k].above, b[k].below = (centre+k)%n, (centre-k+n)%n
		b[k].gainAbove = factor[b[k].above]
		if b[k].above != b[k].below {
			b[k].gainBelow = factor[b[k].below]
		}
	}
	return b
}

// Responder computes magnitude pictures quickly, for Gabor filters and wavelets. Each goroutine needs its own.
type Responder struct {
	w, h         int
	across, down []band
	wavesAcross  matrix.Matrix
	wavesDown    matrix.Matrix // a wave in each column, with the transform's scale
	plan         *fourier.Plan
	spectrum     []complex64
	box          []float32
	half, whole  matrix.Matrix
}

// NewResponder returns a responder for the filters on pictures w wide and h high.
func NewResponder(filters []Filter, w, h int) *Responder {
	r := &Responder{
		w:           w,
		h:           h,
		wavesAcross: fourier.Waves(w, w, 1),
		wavesDown:   fourier.Waves(h, h+1, fourier.Scale(w*h)).Transposed(),
		plan:        fourier.NewPlan(w, h),
		spectrum:    make([]complex64, w*h),
		box:         make([]float32, 2*(w+2)*(h+2)),
		// An odd number of cache lines to a row keeps a column from falling into a few sets of the cache.
		half:  matrix.New(2*(h+2), matrix.Padded(w)|matrix.Lanes),
		whole: matrix.New(h+1, w),
	}
	across, down := newAxis(w, false), newAxis(h, true)
	for _, f := range filters {
		r.across = append(r.across, newBand(across.spectrum(f)))
		r.down = append(r.down, newBand(down.spectrum(f)))
	}
	return r
}

// Len is the number of filters.
func (r *Responder) Len() int { return len(r.across) }

// Load sets the picture that Power and Magnitude work on.
func (r *Responder) Load(pixels []float32) { r.plan.Forward(r.spectrum, pixels) }

// Power returns the squared magnitude of one filter's response. It is valid until the next call.
func (r *Responder) Power(filter int) matrix.Matrix { return r.respond(filter, false) }

// Magnitude is the square root of Power, on the same terms.
func (r *Responder) Magnitude(filter int) matrix.Matrix { return r.respond(filter, true) }

func (r *Responder) respond(filter int, root bool) matrix.Matrix {
	box := r.fold(r.across[filter], r.down[filter])
	half := r.half.View(0, 0, box.Rows, r.w)
	width := box.Cols - 1 // column 0 belongs to sin 0, which is zero everywhere
	matrix.Mul(half, box.View(0, 1, box.Rows, width), r.wavesAcross.View(1, 0, width, r.w))
	matrix.SeriesPower(r.whole, r.wavesDown, half, root)
	return matrix.Matrix{Rows: r.h, Cols: r.w, Stride: r.whole.Stride, Data: r.whole.Data[:r.h*r.whole.Stride]}
}

// fold returns the filtered spectrum as coefficients of the waves, with real and imaginary rows in turn.
func (r *Responder) fold(across, down band) matrix.Matrix {
	n := 2 * len(across)
	for j, y := range down {
		above, below := r.spectrum[y.above*r.w:][:r.w], r.spectrum[y.below*r.w:][:r.w]
		rows := r.box[4*j*n:]
		sinRe, sinIm, cosRe, cosIm := rows[:n], rows[n:][:n], rows[2*n:][:n], rows[3*n:][:n]
		for k := range across {
			x := &across[k]
			a, b := times(above[x.above], x.gainAbove), times(above[x.below], x.gainBelow)
			c, d := times(below[x.above], x.gainAbove), times(below[x.below], x.gainBelow)
			a, b = times(plus(a, b), y.gainAbove), times(minus(a, b), y.gainAbove)
			c, d = times(plus(c, d), y.gainBelow), times(minus(c, d), y.gainBelow)
			// e^(±iθ) = cos θ ± i sin θ, once along each axis.
			cosRe[2*k+1], cosIm[2*k+1] = real(a)+real(c), imag(a)+imag(c)
			cosRe[2*k], cosIm[2*k] = -imag(b)-imag(d), real(b)+real(d)
			sinRe[2*k+1], sinIm[2*k+1] = imag(c)-imag(a), real(a)-real(c)
			sinRe[2*k], sinIm[2*k] = real(d)-real(b), imag(d)-imag(b)
		}
	}
	return matrix.Over(r.box, 4*len(down), n)
}

func plus(a, b complex64) complex64  { return complex(real(a)+real(b), imag(a)+imag(b)) }
func minus(a, b complex64) complex64 { return complex(real(a)-real(b), imag(a)-imag(b)) }
