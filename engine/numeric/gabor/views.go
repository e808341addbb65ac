package gabor

import (
	"math"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/raster"
)

// Viewer shows filters of any family on pictures of one size. Each goroutine needs its own.
type Viewer struct {
	w, h             int
	plan             *fourier.Plan
	across, down     axis
	logRadius, angle []float32
}

// NewViewer returns a viewer for pictures w wide and h high.
func NewViewer(w, h int) *Viewer {
	return &Viewer{w: w, h: h, plan: fourier.NewPlan(w, h), across: newAxis(w, false), down: newAxis(h, true)}
}

func (v *Viewer) spectrum(f Filter) []complex64 {
	spectrum := make([]complex64, v.w*v.h)
	if f.Family == LogGabor {
		if v.angle == nil {
			v.logRadius, v.angle = polarGrid(v.w, v.h)
		}
		g := newLogGabor(f)
		radial := make([]float32, len(spectrum))
		angular := make([]float32, len(spectrum))
		g.radial(radial, v.logRadius)
		g.angular(angular, v.angle)
		for i := range spectrum {
			spectrum[i] = complex(radial[i]*angular[i], 0)
		}
		return spectrum
	}
	across := v.across.spectrum(f)
	for y, gy := range v.down.spectrum(f) {
		for x, gx := range across {
			spectrum[y*v.w+x] = matrix.Times(gx, gy)
		}
	}
	return spectrum
}

// Fourier returns the magnitude of the filter's spectrum, with DC in the middle.
func (v *Viewer) Fourier(f Filter) raster.Plane {
	p := raster.NewPlane(v.w, v.h)
	for i, g := range v.spectrum(f) {
		p.Pix[i] = float32(math.Sqrt(float64(real(g)*real(g) + imag(g)*imag(g))))
	}
	return Centred(p)
}

// Spatial returns the real (even) and imaginary (odd) parts of the kernel, centred.
func (v *Viewer) Spatial(f Filter) (even, odd raster.Plane) {
	impulse := raster.NewPlane(v.w, v.h)
	impulse.Row(v.h / 2)[v.w/2] = 1
	return v.Response(f, impulse)
}

// Response returns the real and imaginary parts of a picture convolved with the filter.
func (v *Viewer) Response(f Filter, p raster.Plane) (re, im raster.Plane) {
	spectrum := make([]complex64, len(p.Pix))
	v.plan.Forward(spectrum, p.Pix)
	for i, g := range v.spectrum(f) {
		spectrum[i] = matrix.Times(spectrum[i], g)
	}
	re, im = raster.NewPlane(v.w, v.h), raster.NewPlane(v.w, v.h)
	v.plan.Inverse(re.Pix, im.Pix, spectrum)
	return re, im
}

// Centred returns a copy of a spectrum with DC moved to the middle.
func Centred(p raster.Plane) raster.Plane {
	return raster.Plane{W: p.W, H: p.H, Pix: fourier.Centred(p.Pix, p.W, p.H)}
}
