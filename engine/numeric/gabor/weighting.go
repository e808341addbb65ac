package gabor

import (
	"context"
	"math"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/raster"
	"gaborscope/engine/sys/parallel"
)

// S returns the sum of the filters' power spectra (equation 8) for pictures w by h, in DFT order.
// It is averaged with S(−f), which is the S of the real and imaginary responses concatenated.
func (b Bank) S(ctx context.Context, w, h int) (raster.Plane, error) {
	var sum matrix.Matrix
	if b.Family == LogGabor {
		sum = b.logGaborPower(w, h)
	} else {
		var err error
		if sum, err = b.separablePower(ctx, w, h); err != nil {
			return raster.Plane{}, err
		}
	}
	s := raster.NewPlane(w, h)
	for v := range h {
		for u := range w {
			s.Row(v)[u] = (sum.Row(v)[u] + sum.Row(fourier.Mirror(v, h))[fourier.Mirror(u, w)]) / 2
		}
	}
	return s, nil
}

// separablePower is Pyᵀ·Px, where row m of Px and Py holds filter m's power along one axis.
func (b Bank) separablePower(ctx context.Context, w, h int) (matrix.Matrix, error) {
	across, down := newAxis(w, false), newAxis(h, true)
	// The filters at θ and π − θ share their vertical factor, and mirror each other's horizontal one.
	paired := b.Family == Gabor && b.Only == nil
	parts := make([]matrix.Matrix, min(b.Scales, 8)) // a fixed split, so the sum does not depend on the cores
	err := parallel.For(ctx, len(parts), func(p int) error {
		parts[p] = matrix.New(h, w)
		across, down := across, down // each goroutine's own scratch space
		turned := matrix.New(h, b.Orientations)
		for scale := p; scale < b.Scales; scale += len(parts) {
			filters := b.Scale(scale)
			if paired {
				filters = filters[:len(filters)/2+1]
			}
			horizontal := across.power(filters)
			for o := 1; paired && 2*o < b.Orientations; o++ {
				addMirrorImage(horizontal.Row(o))
			}
			matrix.Transpose(turned, down.power(filters), nil)
			matrix.MulAdd(parts[p], turned.View(0, 0, h, len(filters)), horizontal)
		}
		return nil
	})
	if err != nil {
		return matrix.Matrix{}, err
	}
	for _, part := range parts[1:] {
		f32.Add(parts[0].Data, parts[0].Data, part.Data)
	}
	return parts[0], nil
}

func addMirrorImage(spectrum []float32) {
	for f := 0; 2*f <= len(spectrum); f++ {
		opposite := fourier.Mirror(f, len(spectrum))
		sum := spectrum[f] + spectrum[opposite]
		spectrum[f], spectrum[opposite] = sum, sum
	}
}

func (a *axis) power(filters []Filter) matrix.Matrix {
	p, unpaired := a.spectra(filters)
	f32.Mul(p.Data, p.Data, p.Data)
	for i, im := range unpaired {
		f32.AddScalar(p.Row(i), p.Row(i), im*im+negligible*1e-6)
	}
	return p
}

// logGaborPower uses that a log-Gabor filter is separable in radius and angle.
func (b Bank) logGaborPower(w, h int) matrix.Matrix {
	sum := matrix.New(h, w)
	scales := make([]logGabor, b.Scales)
	angles := []logGabor{}
	for s := range scales {
		scales[s] = newLogGabor(b.Filter(s, 0))
	}
	for _, f := range b.Scale(0) {
		angles = append(angles, newLogGabor(f))
	}
	logRadius, angle := polarGrid(w, h)
	scratch, radial, angular := make([]float32, w*h), make([]float32, w*h), make([]float32, w*h)
	for _, g := range scales {
		g.radial(scratch, logRadius)
		f32.MulAdd(radial, scratch, scratch)
	}
	for _, g := range angles {
		g.angular(scratch, angle)
		f32.MulAdd(angular, scratch, scratch)
	}
	for v := range h {
		f32.Mul(sum.Row(v), radial[v*w:][:w], angular[v*w:][:w])
	}
	return sum
}

// logGabor is as wide, in log frequency and in angle, as the Gabor filter that it stands in for.
type logGabor struct{ logOmega, angle, sharpness float32 }

func newLogGabor(f Filter) logGabor {
	spread := f.Sigma * f.omega()
	return logGabor{
		logOmega:  float32(math.Log(f.omega())),
		angle:     float32(f.Angle),
		sharpness: float32(spread * spread / 2),
	}
}

func (g logGabor) radial(dst, logRadius []float32) {
	f32.AddScalar(dst, logRadius, -g.logOmega)
	g.bell(dst)
	dst[0] = 0
}

func (g logGabor) angular(dst, angle []float32) {
	f32.AddScalar(dst, angle, -g.angle)
	f32.Abs(dst, dst)
	f32.AddScalar(dst, dst, -math.Pi) // the distance round the circle is π − ||d| − π|
	f32.Abs(dst, dst)
	f32.SubFromScalar(dst, dst, math.Pi)
	g.bell(dst)
}

func (g logGabor) bell(distances []float32) {
	f32.Mul(distances, distances, distances)
	f32.Scale(distances, distances, -g.sharpness)
	f32.Clamp(distances, distances, -18, 0)
	f32.ExpInPlace(distances)
}

func polarGrid(w, h int) (logRadius, angle []float32) {
	logRadius, angle = make([]float32, w*h), make([]float32, w*h)
	for i := 1; i < w*h; i++ {
		u, v := fourier.Frequency(i%w, w), fourier.Frequency(i/w, h)
		logRadius[i] = float32(math.Log(u*u+v*v) / 2)
		angle[i] = float32(math.Atan2(v, u))
	}
	return logRadius, angle
}
