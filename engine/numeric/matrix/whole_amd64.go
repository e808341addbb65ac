//go:build !purego

package matrix

import "golang.org/x/sys/cpu"

var (
	wholeAVX2   = bandKernels{whole16AVX2}
	wholeAVX512 = bandKernels{whole16AVX512, whole32AVX512, whole48AVX512, whole64AVX512}
)

func addWholeCross(p *Packer, dst, a, b Matrix) {
	if !hasAVX2 {
		portableWholeCross(p, dst, a, b)
		return
	}
	kernels := wholeAVX2
	if hasAVX512 && cpu.X86.HasAVX512VNNI {
		kernels = wholeAVX512
	}
	p.inPanels(dst, a, b, nil, func(dst, strip, panel Matrix) {
		checkCorners(dst, strip, panel)
		kernels.multiply(dst, strip, panel, true)
	})
}

func wholeDot(w []float32, x []int16) float32 {
	switch {
	case hasAVX512:
		return wholeDotAVX512(&w[0], &x[0], len(x))
	case hasAVX2:
		return wholeDotAVX2(&w[0], &x[0], len(x))
	}
	return portableWholeDot(w, x)
}

func addWeighted(dst []float32, a, b float32, gains, offsets []float32, x []int16) {
	switch {
	case hasAVX512:
		addWeightedAVX512(&dst[0], &gains[0], &offsets[0], &x[0], len(x), a, b)
	case hasAVX2:
		addWeightedAVX2(&dst[0], &gains[0], &offsets[0], &x[0], len(x), a, b)
	default:
		portableAddWeighted(dst, a, b, gains, offsets, x)
	}
}
