package gabor

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/internal/explicit"
	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/raster"
)

var sizes = [][2]int{{12, 16}, {13, 11}, {10, 15}}

func noise(seed uint64, w, h int) raster.Plane {
	p := raster.NewPlane(w, h)
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range p.Pix {
		p.Pix[i] = float32(random.NormFloat64())
	}
	return p
}

func weighting(t testing.TB, b Bank, w, h int) raster.Plane {
	s, err := b.S(t.Context(), w, h)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func weightedProduct(s, a, b raster.Plane) float32 {
	plan := fourier.NewPlan(s.W, s.H)
	x := make([]float32, len(s.Pix))
	y := make([]float32, len(s.Pix))
	plan.Hartley(x, a.Pix)
	plan.Hartley(y, b.Pix)
	f32.Mul(x, x, s.Pix)
	return f32.DotProduct(x, y)
}

func TestSMatchesThePeer(t *testing.T) {
	for side, want := range map[int][3]float64{8: {0.00386, 1.47210, 1.11303}, 128: {0.00375, 1.44483, 1.07653}} {
		s := weighting(t, NewBank(Gabor, side, side), 70, 100)
		for i, got := range []float32{s.At(0, 0), s.At(0, 10), s.At(20, 25)} {
			got /= f32.Mean(s.Pix)
			if math.Abs(float64(got)-want[i]) > 2e-5 {
				t.Errorf("%dx%[1]d: value %d is %.5f, want %.5f", side, i, got, want[i])
			}
		}
	}
}

func TestSGivesTheInnerProductOfExplicitResponses(t *testing.T) {
	for _, size := range sizes {
		w, h := size[0], size[1]
		a, b := noise(1, w, h), noise(2, w, h)
		for _, n := range []int{1, 2, 4, 5} {
			want := f32.DotProduct(explicit.Concatenated(a.Pix, w, h, 3, n), explicit.Concatenated(b.Pix, w, h, 3, n))
			s := weighting(t, NewBank(Gabor, 3, n), w, h)
			got := weightedProduct(s, a, b)
			if math.Abs(float64(got/want-1)) > 1e-4 {
				t.Errorf("%dx%d, %d orientations: %g through S, %g by convolution", w, h, n, got, want)
			}
		}
	}
}

func TestEveryFamilySharesOneS(t *testing.T) {
	for _, family := range []Family{Gabor, LogGabor, Haar, Wavelet} {
		for _, size := range sizes {
			bank := NewBank(family, 3, 4)
			viewer := NewViewer(size[0], size[1])
			bank.Only = []int{0, 1}
			a, b := noise(3, size[0], size[1]), noise(4, size[0], size[1])
			var want float32
			for _, f := range bank.Filters() {
				aRe, aIm := viewer.Response(f, a)
				bRe, bIm := viewer.Response(f, b)
				want += f32.DotProduct(aRe.Pix, bRe.Pix) + f32.DotProduct(aIm.Pix, bIm.Pix)
			}
			got := weightedProduct(weighting(t, bank, size[0], size[1]), a, b)
			if math.Abs(float64(got/want-1)) > 1e-3 {
				t.Errorf("%s %v: %g through S, %g from the responses", family, size, got, want)
			}
		}
	}
}

func TestHaarIsAStepInABox(t *testing.T) {
	_, odd := NewViewer(9, 9).Spatial(Filter{Family: Haar, Wavelength: 5})
	for y := range 9 {
		for x := range 9 {
			want := 0.0
			if x != 4 && max(x, y) <= 6 && min(x, y) >= 2 {
				want = math.Copysign(1.0/25, float64(x-4))
			}
			if math.Abs(float64(odd.At(x, y))-want) > 1e-6 {
				t.Fatalf("(%d, %d) is %g, want %g", x, y, odd.At(x, y), want)
			}
		}
	}
}

func TestResponsesMatchConvolution(t *testing.T) {
	for _, size := range append(sizes, [2]int{37, 30}) {
		w, h := size[0], size[1]
		p := noise(5, w, h)
		bank := NewBank(Gabor, 3, 3)
		responder := NewResponder(bank.Filters(), w, h)
		sampled := NewSampled(bank, w, h, 8, false)
		samples := make([]float32, sampled.Len())
		sampled.Extract(samples, p.Pix)
		responder.Load(p.Pix)
		for n, f := range bank.Filters() {
			want := explicit.Convolve(p.Pix, explicit.Gabor(w, h, f.Wavelength, f.Angle, f.Sigma), w, h)
			re, im := NewViewer(w, h).Response(f, p)
			magnitude := responder.Magnitude(n)
			for i, r := range want {
				got := complex128(complex(re.Pix[i], im.Pix[i]))
				size := float64(magnitude.Row(i / w)[i%w])
				if cmplx.Abs(got-r) > 1e-5 || math.Abs(size-cmplx.Abs(r)) > 1e-5 {
					t.Fatalf("%dx%d filter %d pixel %d: %g and %g, want %g", w, h, n, i, got, size, r)
				}
			}
			own := samples[n*len(samples)/bank.Len():]
			first := complex(own[0], own[(w+3)/8])
			if cmplx.Abs(complex128(first)-want[4*w+4]) > 1e-5 {
				t.Fatalf("%dx%d filter %d: the first sample is %g, want %g", w, h, n, first, want[4*w+4])
			}
		}
	}
}

func TestPoolingIsAWeightedMean(t *testing.T) {
	const w, h = 23, 71
	p := noise(6, w, h)
	pixels := matrix.New(h, w)
	for y := range h {
		copy(pixels.Row(y), p.Row(y))
	}
	for cell := 2; cell <= 9; cell++ {
		pools := []pool{newBlockPool(w, h, cell), newPool(w, h, cell, tent)}
		for kind, weight := range []func(float64) float64{block, tent} {
			got := make([]float32, w/cell*(h/cell))
			size := float64(cell)
			pools[kind].apply(got, pixels)
			for n := range got {
				var sum, total float64
				for i, v := range p.Pix {
					dx := float64(i%w-n%(w/cell)*cell) - (size-1)/2
					dy := float64(i/w-n/(w/cell)*cell) - (size-1)/2
					share := weight(math.Abs(dx)/size) * weight(math.Abs(dy)/size)
					sum += share * float64(v)
					total += share
				}
				if math.Abs(float64(got[n])-sum/total) > 1e-5 {
					t.Fatalf("cells of %d: mean %d is %g, want %g", cell, n, got[n], sum/total)
				}
			}
		}
	}
}

func TestWaveletIsThePapersKernel(t *testing.T) {
	const n, sigma = 96, 2 * math.Pi
	k, angle := math.Pi/2/2, 3*math.Pi/8 // ν = 2, μ = 3
	even, odd := NewViewer(n, n).Spatial(NewBank(Wavelet, 5, 8).Filter(2, 3))
	for i := range even.Pix {
		x, y := float64(i%n-n/2), float64(i/n-n/2)
		wave := cmplx.Rect(1, k*(x*math.Cos(angle)+y*math.Sin(angle))) - complex(math.Exp(-sigma*sigma/2), 0)
		want := complex(k*k/(sigma*sigma)*math.Exp(-k*k*(x*x+y*y)/(2*sigma*sigma)), 0) * wave
		got := complex(even.Pix[i], odd.Pix[i])
		if cmplx.Abs(complex128(got)-want) > 1e-6 {
			t.Fatalf("(%g, %g) is %g, want %g", x, y, got, want)
		}
	}
}

func BenchmarkS128(b *testing.B) {
	for b.Loop() {
		weighting(b, NewBank(Gabor, 128, 128), 70, 100)
	}
}

// BenchmarkRedraw is what a move of a filter control needs: S, and one filter in each view.
func BenchmarkRedraw(b *testing.B) {
	for _, family := range []Family{Gabor, LogGabor, Haar, Wavelet} {
		b.Run(string(family), func(b *testing.B) {
			bank := NewBank(family, 128, 128)
			p := noise(1, 128, 128)
			for b.Loop() {
				viewer := NewViewer(p.W, p.H)
				f := bank.Filter(60, 1)
				weighting(b, bank, p.W, p.H)
				viewer.Spatial(f)
				viewer.Fourier(f)
				viewer.Response(f, p)
			}
		})
	}
}

func BenchmarkWaveletPower(b *testing.B) {
	r := NewResponder(NewBank(Wavelet, 5, 8).Filters(), 128, 128)
	p := noise(1, 128, 128)
	for b.Loop() {
		r.Load(p.Pix)
		for f := range r.Len() {
			r.Power(f)
		}
	}
}
