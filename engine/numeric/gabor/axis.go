package gabor

import (
	"math"
	"math/cmplx"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
)

// negligible values become zero, since their products would be denormal and slow.
const negligible = 1e-12

// axis gives the one-dimensional factors of separable filters: every family but log-Gabor.
// Each goroutine needs its own copy, made before first use.
type axis struct {
	n           int
	vertical    bool
	basis       matrix.Matrix // takes the taps at t = 0 .. n/2, real and imaginary in turn, to the spectrum
	frequencies []float64

	tapRows, spectrumRows matrix.Matrix // scratch space
}

func newAxis(n int, vertical bool) axis {
	a := axis{n: n, vertical: vertical, basis: matrix.New(2*(n/2+1), n)}
	for f := range n {
		a.frequencies = append(a.frequencies, fourier.Frequency(f, n))
	}
	sines, cosines := fourier.Circle(n)
	for t := 0; 2*t <= n; t++ {
		copies := float32(2) // g(−t) = conj g(t)
		if t == fourier.Mirror(t, n) {
			copies = 1
		}
		for f := range n {
			a.basis.Row(2 * t)[f] = copies * cosines[t*f%n]
			a.basis.Row(2*t + 1)[f] = copies * sines[t*f%n]
		}
	}
	return a
}

// share is the part of the filter's direction that lies along this axis.
func (a *axis) share(f Filter) float64 {
	if a.vertical {
		return math.Sin(f.Angle)
	}
	return math.Cos(f.Angle)
}

// taps writes the factor at t = 0 .. n/2.
func (a *axis) taps(dst []float32, f Filter) {
	if f.Family == Haar {
		part := 0 // a box is real; a step is odd, so it is stored as imaginary
		if math.Abs(a.share(f)) > 0.5 {
			part = 1
		}
		for t := part; 2*t < len(dst); t++ {
			dst[2*t+part] = float32(min(max(f.Wavelength/2+0.5-float64(t), 0), 1) / f.Wavelength)
		}
		return
	}
	// g(t) = exp(−t²/2σ² + ikt) / √(2π)σ, by the recurrence on g(t+1) / g(t).
	decay := math.Exp(-1 / (2 * f.Sigma * f.Sigma))
	g := complex(1/(math.Sqrt(2*math.Pi)*f.Sigma), 0)
	ratio := cmplx.Rect(decay, f.omega()*a.share(f))
	for t := 0; t < len(dst) && math.Abs(real(g))+math.Abs(imag(g)) > negligible; t += 2 {
		dst[t], dst[t+1] = float32(real(g)), float32(imag(g))
		g *= ratio
		ratio = complex(real(ratio)*decay*decay, imag(ratio)*decay*decay)
	}
}

// spectra returns the real part of each filter's factor, a row each, valid until the next call. On an
// even axis the tap at −n/2 has no partner, which leaves an imaginary part of (−1)^f · unpaired.
func (a *axis) spectra(filters []Filter) (re matrix.Matrix, unpaired []float32) {
	a.spectrumRows.Reshape(len(filters), a.n)
	re = a.spectrumRows
	unpaired = make([]float32, len(filters))
	if filters[0].Family == Wavelet {
		for i, f := range filters {
			a.wavelet(re.Row(i), f)
		}
		return re, unpaired
	}
	taps := &a.tapRows
	taps.Reshape(len(filters), a.basis.Rows)
	for i, f := range filters {
		a.taps(taps.Row(i), f)
		if a.n%2 == 0 {
			unpaired[i] = -taps.Row(i)[a.n+1]
		}
	}
	matrix.Mul(re, *taps, a.basis)
	return re, unpaired
}

// wavelet writes one factor of 2π·exp(−σ²|ω − k|²/2). The paper also subtracts a Gaussian at DC,
// which at the widths allowed is too small for float32: 3e-9 of the peak at its own width.
func (a *axis) wavelet(dst []float32, f Filter) {
	centre := f.omega() * a.share(f)
	for i, frequency := range a.frequencies {
		d := (frequency - centre) * f.Sigma
		if math.Abs(d) < 6 { // further out it is under 2e-8 of the peak
			dst[i] = float32(math.Sqrt(2*math.Pi) * math.Exp(-d*d/2))
		}
	}
}

// spectrum returns one filter's factor.
func (a *axis) spectrum(f Filter) []complex64 {
	re, unpaired := a.spectra([]Filter{f})
	factor := make([]complex64, a.n)
	for i, v := range re.Row(0) {
		factor[i] = complex(v, unpaired[0]*float32(1-i%2*2))
	}
	return factor
}
