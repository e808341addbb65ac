//go:build !purego

package matrix

import "slices"

// Every arm64 processor has NEON. avo cannot write it, so kernels_arm64.s is not generated.

//go:noescape
func layer16NEON(band layerBand)

//go:noescape
func depthwiseNEON(dst, above, middle, below, filter *float32, pixelBytes, width, step int)

//go:noescape
func maxPoolNEON(dst, upper, lower *float32, pixelBytes, width int)

//go:noescape
func whole16NEON(c *float32, cStride int, a *float32, aStride int, b *float32, bStride, rows, depth int)

var (
	noBias       = make([]float32, Lanes)
	noActivation = slices.Repeat([]float32{1}, Lanes)
)

// product is a layer with no bias and no activation, whose residual is what dst holds.
func product(dst, a, b Matrix, add bool) {
	for column := 0; column < b.Cols; column += Lanes {
		layer := Layer{Weights: b.View(0, column, b.Rows, Lanes), Bias: noBias, Slopes: noActivation}
		out := dst.View(0, column, a.Rows, Lanes)
		var residual Matrix
		if add {
			residual = out
		}
		applyLayer(&layer, out, Patches{First: a, Runs: 1}, residual)
	}
}

func addWholeCross(p *Packer, dst, a, b Matrix) {
	p.inPanels(dst, a, b, nil, func(dst, strip, panel Matrix) {
		checkCorners(dst, strip, panel)
		for j := 0; j < panel.Cols; j += Lanes {
			whole16NEON(&dst.Data[j], dst.Stride*floatBytes, &strip.Data[0], strip.Stride*floatBytes,
				&panel.Data[j], panel.Stride*floatBytes, strip.Rows, strip.Cols)
		}
	})
}

func applyLayer(l *Layer, dst Matrix, patches Patches, residual Matrix) {
	for column := 0; column < l.Weights.Cols; column += Lanes {
		band, _ := l.band(column, dst, patches, residual)
		layer16NEON(band)
	}
}

func depthwise(dst, above, middle, below []float32, filter Matrix, step int) {
	width := len(dst) / filter.Stride
	depthwiseNEON(&dst[0], &above[0], &middle[0], &below[0], &filter.Data[0], filter.Stride*floatBytes, width, step)
}

func maxPool(dst, upper, lower []float32, channels int) {
	maxPoolNEON(&dst[0], &upper[0], &lower[0], channels*floatBytes, len(dst)/channels)
}
