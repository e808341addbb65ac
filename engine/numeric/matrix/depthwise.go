package matrix

// DepthwiseRows is the height of a depthwise filter's matrix: nine taps in reading order, and then the bias.
const DepthwiseRows = 10

// Depthwise filters each channel of a picture with its own 3 x 3 taps, for one row of the result.
//
// The three rows of the picture, and dst, hold pixel after pixel, each of filter.Stride values. Zeros lie beyond a
// row's ends. With step 1, result x is centred on pixel x. With step 2 it is centred on pixel 2x+1, and the
// rows are twice as long as dst.
func Depthwise(dst, above, middle, below []float32, filter Matrix, step int) {
	// The assembly checks no bounds, so the far ends are checked here.
	last := len(dst)*step - 1
	_, _, _ = above[last], middle[last], below[last]
	_ = filter.Data[DepthwiseRows*filter.Stride-1]
	_ = dst[filter.Stride-1]
	depthwise(dst, above, middle, below, filter, step)
}

func portableDepthwise(dst, above, middle, below []float32, filter Matrix, step int) {
	channels := filter.Stride
	width := len(dst) / channels
	for x := range width {
		out := dst[x*channels:][:channels]
		copy(out, filter.PaddedRow(DepthwiseRows-1))
		for dx := range 3 {
			column := x*step + step - 2 + dx
			if column < 0 || column >= width*step {
				continue
			}
			for dy, row := range [3][]float32{above, middle, below} {
				pixel := row[column*channels:][:channels]
				for c, tap := range filter.Data[(3*dy+dx)*channels:][:channels] {
					out[c] += tap * pixel[c]
				}
			}
		}
	}
}
