//go:build !purego

package matrix

import (
	"golang.org/x/sys/cpu"
)

var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512BW
)

// bandWidth returns how many of the columns that are left one call of the assembly takes.
func bandWidth(left int, isWide bool) int {
	switch {
	case !isWide:
		return Lanes
	case left == 5*Lanes: // 3 + 2 keeps the multipliers busier than 4 + 1
		return 3 * Lanes
	}
	return min(left, 4*Lanes)
}

type bandKernel func(c *float32, cStride int, a *float32, aStride int, b *float32, bStride, rows, depth int, add bool)

// bandKernels has one for each width that bandWidth gives.
type bandKernels []bandKernel

var (
	columnsAVX2   = bandKernels{columns16AVX2}
	columnsAVX512 = bandKernels{columns16AVX512, columns32AVX512, columns48AVX512, columns64AVX512}
)

func product(dst, a, b Matrix, add bool) {
	switch {
	case hasAVX512:
		columnsAVX512.multiply(dst, a, b, add)
	case hasAVX2:
		columnsAVX2.multiply(dst, a, b, add)
	default:
		portableProduct(dst, a, b, add)
	}
}

func (kernels bandKernels) multiply(dst, a, b Matrix, add bool) {
	for j, end := 0, Padded(b.Cols); j < end; {
		width := bandWidth(end-j, len(kernels) > 1)
		kernels[width/Lanes-1](&dst.Data[j], dst.Stride*floatBytes, &a.Data[0], a.Stride*floatBytes,
			&b.Data[j], b.Stride*floatBytes, a.Rows, a.Cols, add)
		j += width
	}
}

func sumWaves(dst, terms, waves Matrix) {
	n, end := waves.Cols, Padded(waves.Cols/2+1)
	if !hasAVX512 || n < 2*Lanes {
		portableSumWaves(dst, terms, waves)
		return
	}
	for j := 0; j < end; j += 2 * Lanes {
		sums := waveSums32AVX512
		if end-j == Lanes {
			sums = waveSums16AVX512
		}
		mirror := n - 2*j - (Lanes - 1)
		sums(&dst.Data[j], dst.Stride*floatBytes, mirror*floatBytes, &terms.Data[0], terms.Stride*floatBytes,
			&waves.Data[j], waves.Stride*floatBytes, terms.Rows, terms.Cols)
	}
}

func seriesPower(dst, waves, terms Matrix, root bool) {
	n, columns, width := dst.Rows-1, seriesPowerAVX2, Lanes/2
	if !hasAVX2 || n < 8 { // the last tile of rows runs past the middle, and must not run past the end
		portableSeriesPower(dst, waves, terms, root)
		return
	}
	rows := n/2 + 1
	switch {
	case hasAVX512 && n%2 == 0:
		columns, width, rows = evenSeriesPowerAVX512, Lanes, n/4+1
	case hasAVX512:
		columns, width = seriesPowerAVX512, Lanes
	}
	stride := dst.Stride * floatBytes
	for j := 0; j < dst.Cols; j += width {
		columns(&dst.Data[j], &dst.Data[n*dst.Stride+j], stride, n/2*stride, &waves.Data[0], waves.Stride*floatBytes,
			&terms.Data[j], terms.Stride*floatBytes, rows, terms.Rows/4, root)
	}
}

func sumRows(dst, src Matrix, run int) {
	if !hasAVX2 {
		portableSumRows(dst, src, run)
		return
	}
	sums, width := rowSumsAVX2, Lanes/2
	if hasAVX512 {
		sums, width = rowSumsAVX512, Lanes
	}
	for j := 0; j < Padded(dst.Cols); j += width {
		sums(&dst.Data[j], dst.Stride*floatBytes, &src.Data[j], src.Stride*floatBytes, dst.Rows, run)
	}
}

func fold(dst Matrix, corners *[4][]float32, stride int, across Matrix, down Gains) {
	if !hasAVX2 {
		portableFold(dst, corners, stride, across, down)
		return
	}
	foldAVX2(&dst.Data[0], dst.Stride*floatBytes, &corners[0][0], &corners[1][0], &corners[2][0], &corners[3][0],
		stride*floatBytes, &across.Data[0], across.Stride*floatBytes, across.Cols,
		real(down.Above), imag(down.Above), real(down.Below), imag(down.Below))
}

// transposeBlocks does the part of Transpose that whole 8 x 8 blocks cover, and returns its size.
func transposeBlocks(dst, src Matrix, weights []float32) (rows, cols int) {
	rows, cols = src.Rows&^7, src.Cols&^7
	if !hasAVX2 || rows == 0 || cols == 0 {
		return 0, 0
	}
	_, _ = src.Data[(rows-1)*src.Stride+cols-1], dst.Data[(cols-1)*dst.Stride+rows-1]
	var w *float32
	if weights != nil {
		w = &weights[:cols][0]
	}
	for i := 0; i < rows; i += 8 {
		transpose8AVX2(&dst.Data[i], dst.Stride*floatBytes, &src.Data[i*src.Stride], src.Stride*floatBytes, w, cols)
	}
	return rows, cols
}

// patternBlocks does the part of Patterns that whole vectors cover, and returns its length.
func patternBlocks(codes []uint8, values []float32, stride int) int {
	n, patterns := len(codes)&^(Lanes-1), patternsAVX2
	if !hasAVX2 || n == 0 {
		return 0
	}
	if hasAVX512 {
		patterns = patternsAVX512
	}
	patterns(&codes[0], &values[0], stride*floatBytes, n)
	return n
}

// tallyBlocks does the part of Tally that whole fours of places cover, and returns its length.
func tallyBlocks(dst *[TallyBins]int8, b *Binning, codes []uint8, places []uint32) int {
	n := len(places) &^ 3
	switch {
	case !hasAVX2 || n == 0:
		return 0
	case hasAVX512:
		tallyAVX512(&dst[0], &emptyTally[0], &b.units[0][0], &codes[0], &places[0], n)
	default:
		tallyAVX2(&dst[0], &emptyTally[0], &b.units[0][0], &codes[0], &places[0], n)
	}
	return n
}

var (
	termsAVX2   = [...]termKernel{absoluteGapAVX2, squaredGapAVX2, productAVX2}
	termsAVX512 = [...]termKernel{absoluteGapAVX512, squaredGapAVX512, productAVX512}
)

type termKernel func(sums, least *float32, leastStride int, points, scales *float32, stride int, v *float32, rows int)

func accumulate(t Term, sums []float32, least, points, scales Matrix, v []float32) {
	if !hasAVX2 {
		portableAccumulate(t, sums, least, points, scales, v)
		return
	}
	kernel := termsAVX2[t]
	if hasAVX512 {
		kernel = termsAVX512[t]
	}
	for j := 0; j+PointsAtOnce <= len(sums); j += PointsAtOnce {
		kernel(&sums[j], &least.Data[0], least.Stride*floatBytes, &points.Data[j], &scales.Data[j],
			points.Stride*floatBytes, &v[0], len(v))
	}
}

func descend(r, plus, minus, barrier []float32, step float32, mask int32) int32 {
	switch {
	case hasAVX512:
		return descendAVX512(&r[0], &plus[0], &minus[0], &barrier[0], len(r), step, mask)
	case hasAVX2:
		return descendAVX2(&r[0], &plus[0], &minus[0], &barrier[0], len(r), step, mask)
	}
	return portableDescend(r, plus, minus, barrier, step, mask)
}

func partner(r, row, diagonal, barrier []float32, top, own, least float32, mask int32) (int32, float32) {
	switch {
	case hasAVX512:
		return partnerAVX512(&r[0], &row[0], &diagonal[0], &barrier[0], len(r), top, own, least, mask)
	case hasAVX2:
		return partnerAVX2(&r[0], &row[0], &diagonal[0], &barrier[0], len(r), top, own, least, mask)
	}
	return portablePartner(r, row, diagonal, barrier, top, own, least, mask)
}
