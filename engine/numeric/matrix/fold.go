package matrix

// Gains are a filter's complex factors at one distance above and below its centre frequency.
type Gains struct{ Above, Below complex64 }

// Fold filters the four bins at (±k, ±j) from a centre frequency, for each k and one j, and turns them into
// coefficients of sines and cosines: e^(±iθ) = cos θ ± i sin θ, once along each axis.
//
// Each corner starts a row of real parts, and their imaginary parts lie stride further on. The corners are
// (+k, +j), the conjugate of (−k, +j), (+k, −j) and the conjugate of (−k, −j).
// across has a column for each k, and four padded rows: the real and imaginary gains above, and those below.
// dst has the columns sin k and cos k in turn, and four padded rows: real and imaginary for sin j, and for cos j.
func Fold(dst Matrix, corners *[4][]float32, stride int, across Matrix, down Gains) {
	// The assembly checks no bounds, so the far ends are checked here.
	width := Padded(2 * across.Cols)
	_ = dst.Data[3*dst.Stride+width-1]
	_ = across.Data[3*across.Stride+width/2-1]
	for _, corner := range corners {
		_ = corner[stride+width/2-1]
	}
	fold(dst, corners, stride, across, down)
}

func portableFold(dst Matrix, corners *[4][]float32, stride int, across Matrix, down Gains) {
	sinRe, sinIm, cosRe, cosIm := dst.Row(0), dst.Row(1), dst.Row(2), dst.Row(3)
	for k := range across.Cols {
		above := complex(across.Data[k], across.Data[across.Stride+k])
		below := complex(across.Data[2*across.Stride+k], across.Data[3*across.Stride+k])
		a := Times(complex(corners[0][k], corners[0][stride+k]), above)
		b := Times(complex(corners[1][k], -corners[1][stride+k]), below)
		c := Times(complex(corners[2][k], corners[2][stride+k]), above)
		d := Times(complex(corners[3][k], -corners[3][stride+k]), below)
		a, b = Times(a+b, down.Above), Times(a-b, down.Above)
		c, d = Times(c+d, down.Below), Times(c-d, down.Below)
		cosRe[2*k+1], cosIm[2*k+1] = real(a)+real(c), imag(a)+imag(c)
		cosRe[2*k], cosIm[2*k] = -imag(b)-imag(d), real(b)+real(d)
		sinRe[2*k+1], sinIm[2*k+1] = imag(c)-imag(a), real(a)-real(c)
		sinRe[2*k], sinIm[2*k] = real(d)-real(b), imag(d)-imag(b)
	}
}

// Times multiplies in float32, where Go's own operator would widen to float64.
func Times(a, b complex64) complex64 {
	return complex(real(a)*real(b)-imag(a)*imag(b), real(a)*imag(b)+imag(a)*real(b))
}
