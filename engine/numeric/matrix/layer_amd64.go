//go:build !purego

package matrix

var layerAVX512 = [...]func(layerBand){layer16AVX512, layer32AVX512, layer48AVX512, layer64AVX512}

func applyLayer(l *Layer, dst Matrix, patches Patches, residual Matrix) {
	if !hasAVX2 {
		portableLayer(l, dst, patches, residual)
		return
	}
	for column := 0; column < l.Weights.Cols; {
		band, available := l.band(column, dst, patches, residual)
		width := bandWidth(available, hasAVX512)
		columns := layer16AVX2
		if hasAVX512 {
			columns = layerAVX512[width/Lanes-1]
		}
		columns(band)
		column += width
	}
}

func depthwise(dst, above, middle, below []float32, filter Matrix, step int) {
	var row func(dst, above, middle, below, filter *float32, pixelBytes, width int)
	switch {
	case hasAVX512 && step == 1:
		row = depthwise1AVX512
	case hasAVX512:
		row = depthwise2AVX512
	case hasAVX2 && step == 1:
		row = depthwise1AVX2
	case hasAVX2:
		row = depthwise2AVX2
	default:
		portableDepthwise(dst, above, middle, below, filter, step)
		return
	}
	row(&dst[0], &above[0], &middle[0], &below[0], &filter.Data[0], filter.Stride*floatBytes, len(dst)/filter.Stride)
}

func maxPool(dst, upper, lower []float32, channels int) {
	if !hasAVX2 {
		portableMaxPool(dst, upper, lower, channels)
		return
	}
	maxPoolAVX2(&dst[0], &upper[0], &lower[0], channels*floatBytes, len(dst)/channels)
}
