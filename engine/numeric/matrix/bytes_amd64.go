//go:build !purego

package matrix

func byteSums(pix []uint8) (sum, squares int32) {
	if !hasAVX2 {
		return portableByteSums(pix)
	}
	whole := len(pix) &^ (Lanes - 1)
	sum, squares = byteSumsAVX2(&pix[0], whole)
	for _, shade := range pix[whole:] {
		signed := int32(shade) - midGrey
		sum += signed
		squares += signed * signed
	}
	return sum, squares
}

func widenBytes(dst []float32, pix []uint8, shift, scale float32) {
	whole := len(pix) &^ (Lanes - 1)
	if !hasAVX2 || whole == 0 {
		portableWidenBytes(dst, pix, shift, scale)
		return
	}
	widen := widenBytesAVX2
	if hasAVX512 {
		widen = widenBytesAVX512
	}
	widen(&dst[0], &pix[0], whole, shift, scale)
	last := len(pix) - Lanes // overlaps what is done
	widen(&dst[last], &pix[last], Lanes, shift, scale)
}
