package matrix

// Patterns sets codes[i] to the local binary pattern of values[i+stride+1]. Bit b is set
// where neighbour b, counted clockwise from the top left, is at least the centre.
func Patterns(codes []uint8, values []float32, stride int) {
	values = values[:len(codes)+2*stride+2]
	done := patternBlocks(codes, values, stride)
	around := [8]int{0, 1, 2, stride + 2, 2*stride + 2, 2*stride + 1, 2 * stride, stride}
	for i := done; i < len(codes); i++ {
		centre, code := values[i+stride+1], uint8(0)
		for bit, offset := range &around {
			if values[i+offset] >= centre {
				code |= 1 << bit
			}
		}
		codes[i] = code
	}
}
