package hog

import (
	"math"
	"slices"
	"testing"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/raster"
)

const side = 64

func stripes(degrees float64) raster.Plane {
	p := raster.NewPlane(side, side)
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	for i := range p.Pix {
		p.Pix[i] = float32(math.Sin(2 * math.Pi / 11 * (float64(i%side)*cos + float64(i/side)*sin)))
	}
	return p
}

// energies returns the response of the wavelets at each orientation, over all scales.
func energies(p raster.Plane) []float32 {
	r := gabor.NewResponder(gabor.NewBank(gabor.Wavelet, 5, 8).Filters(), side, side)
	sums := make([]float32, 8)
	r.Load(p.Pix)
	for f := range r.Len() {
		sums[f%8] += f32.Sum(r.Power(f).Data)
	}
	return sums
}

func TestStripesPeakAtTheirAngle(t *testing.T) {
	for o := range 8 {
		p := stripes(22.5 * float64(o))
		for _, s := range []Settings{Defaults(), {Bins: 64, Count: true}} {
			h := Sobel(p).Histogram(s)
			peaks := h.Peaks()
			if len(peaks) != 1 || peaks[0] != 8*o || h.Strengths(8)[o] < 0.95 {
				t.Errorf("orientation %d: peaks %v, strengths %.2f", o, peaks, h.Strengths(8))
			}
		}
		got := f32.MaxIdx(energies(p))
		if got != o {
			t.Errorf("orientation %d: filter %d is the strongest", o, got)
		}
	}
}

func TestMirroringMirrorsBoth(t *testing.T) {
	p := stripes(20)
	f32.AddScaled(p.Pix, 0.6, stripes(125).Pix)
	mirrored := raster.Plane{W: side, H: side, Pix: slices.Clone(p.Pix)}
	for y := range side {
		slices.Reverse(mirrored.Row(y))
	}
	h, hm := Sobel(p).Histogram(Defaults()), Sobel(mirrored).Histogram(Defaults())
	for bin := range h {
		if math.Abs(h[bin]-hm[(64-bin)%64]) > 1e-6 {
			t.Fatalf("bin %d holds %g, its mirror %g", bin, h[bin], hm[(64-bin)%64])
		}
	}
	e, em := energies(p), energies(mirrored)
	for o := range e {
		if math.Abs(float64(e[o]/em[(8-o)%8]-1)) > 1e-3 {
			t.Errorf("orientation %d has energy %g, its mirror %g", o, e[o], em[(8-o)%8])
		}
	}
}
