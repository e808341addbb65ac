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
	above, below int
	gains        matrix.Gains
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
		b[k].gains.Above = factor[b[k].above]
		if b[k].above != b[k].below {
			b[k].gains.Below = factor[b[k].below]
		}
	}
	return b
}

// inRows returns the gains as matrix.Fold takes them.
func (b band) inRows() matrix.Matrix {
	m := matrix.New(4, len(b))
	for k := range b {
		for side, gain := range []complex64{b[k].gains.Above, b[k].gains.Below} {
			m.Row(2 * side)[k] = real(gain)
			m.Row(2*side + 1)[k] = imag(gain)
		}
	}
	return m
}

// passband is a filter's box.
type passband struct {
	centre int // across
	across matrix.Matrix
	down   band
}

// Responder computes magnitude pictures quickly, for Gabor filters and wavelets. Each goroutine needs its own.
type Responder struct {
	w, h             int
	filters          []passband
	wavesAcross      matrix.Matrix
	wavesDown        matrix.Matrix // a wave in each column, with the transform's scale
	plan             *fourier.Plan
	spectrum         matrix.Matrix // each row begins again after its end, so that no box wraps round
	box, half, whole matrix.Matrix
}

// NewResponder returns a responder for the filters on pictures w wide and h high.
func NewResponder(filters []Filter, w, h int) *Responder {
	r := &Responder{
		w:           w,
		h:           h,
		wavesAcross: fourier.Waves(w, w, 1),
		wavesDown:   fourier.Waves(h, h+1, fourier.Scale(w*h)).Transposed(),
		plan:        fourier.NewPlan(w, h),
		spectrum:    matrix.New(2*h, w+w/2+matrix.Lanes),
		// An odd number of cache lines to a row keeps a column from falling into a few sets of the cache.
		half:  matrix.New(2*(h+2), matrix.Padded(w+1)|matrix.Lanes),
		whole: matrix.New(h+1, w),
	}
	across, down := newAxis(w, false), newAxis(h, true)
	for _, f := range filters {
		columns := newBand(across.spectrum(f))
		r.filters = append(r.filters, passband{columns[0].above, columns.inRows(), newBand(down.spectrum(f))})
	}
	return r
}

// Len is the number of filters.
func (r *Responder) Len() int { return len(r.filters) }

// Load sets the picture that Power and Magnitude work on.
func (r *Responder) Load(pixels []float32) {
	r.plan.Parts(r.spectrum, pixels)
	for i := range r.spectrum.Rows {
		row := r.spectrum.Row(i)
		copy(row[r.w:], row[:r.w/2])
	}
}

// Power returns the squared magnitude of one filter's response. It is valid until the next call.
func (r *Responder) Power(filter int) matrix.Matrix { return r.respond(filter, false) }

// Magnitude is the square root of Power, on the same terms.
func (r *Responder) Magnitude(filter int) matrix.Matrix { return r.respond(filter, true) }

func (r *Responder) respond(filter int, root bool) matrix.Matrix {
	box := r.fold(&r.filters[filter])
	half := r.half.View(0, 0, box.Rows, r.w)
	matrix.SumWaves(half, box, r.wavesAcross)
	matrix.SeriesPower(r.whole, r.wavesDown, half, root)
	return matrix.Matrix{Rows: r.h, Cols: r.w, Stride: r.whole.Stride, Data: r.whole.Data[:r.h*r.whole.Stride]}
}

// fold returns the filtered spectrum as coefficients of the waves, with real and imaginary rows in turn.
func (r *Responder) fold(f *passband) matrix.Matrix {
	r.box.Resize(4*len(f.down), 2*f.across.Cols)
	from := func(u, v int) []float32 { return r.spectrum.Data[2*v*r.spectrum.Stride+u:] }
	opposite := fourier.Mirror(f.centre, r.w) // X(u, v) is the conjugate of X(−u, −v)
	for j, y := range f.down {
		corners := [4][]float32{
			from(f.centre, y.above), from(opposite, fourier.Mirror(y.above, r.h)),
			from(f.centre, y.below), from(opposite, fourier.Mirror(y.below, r.h)),
		}
		matrix.Fold(r.box.View(4*j, 0, 4, r.box.Cols), &corners, r.spectrum.Stride, f.across, y.gains)
	}
	return r.box
}
