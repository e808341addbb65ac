package matrix

import "github.com/tphakala/simd/f32"

// SumRows sets each row of dst to the sum of the next run rows of src. Both must be padded.
func SumRows(dst, src Matrix, run int) {
	// The assembly checks no bounds, so the far corners are checked here.
	last := Padded(dst.Cols) - 1
	_ = dst.Data[(dst.Rows-1)*dst.Stride+last]
	_ = src.Data[(dst.Rows*run-1)*src.Stride+last]
	sumRows(dst, src, run)
}

func portableSumRows(dst, src Matrix, run int) {
	for i := range dst.Rows {
		sum := dst.PaddedRow(i)
		copy(sum, src.PaddedRow(i*run))
		for k := 1; k < run; k++ {
			f32.Add(sum, sum, src.PaddedRow(i*run+k))
		}
	}
}
