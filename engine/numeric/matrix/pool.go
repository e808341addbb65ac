package matrix

// MaxPool sets each pixel of dst to the largest of 2 x 2 pixels, channel by channel.
// The two rows are twice as long as dst, and channels is a multiple of Lanes.
func MaxPool(dst, upper, lower []float32, channels int) {
	// The assembly checks no bounds, so the far ends are checked here.
	_, _, _ = dst[channels-1], upper[2*len(dst)-1], lower[2*len(dst)-1]
	maxPool(dst, upper, lower, channels)
}

func portableMaxPool(dst, upper, lower []float32, channels int) {
	for start := 0; start < len(dst); start += channels {
		for c := range channels {
			left := 2*start + c
			right := left + channels
			dst[start+c] = max(upper[left], upper[right], lower[left], lower[right])
		}
	}
}
