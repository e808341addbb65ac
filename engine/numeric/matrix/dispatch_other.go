//go:build !amd64 || purego

package matrix

func product(dst, a, b Matrix, add bool) { portableProduct(dst, a, b, add) }

func transposeBlocks(_, _ Matrix, _ []float32) (rows, cols int) { return 0, 0 }

func patternBlocks([]uint8, []float32, int) int { return 0 }

var (
	maxPool     = portableMaxPool
	applyLayer  = portableLayer
	depthwise   = portableDepthwise
	seriesPower = portableSeriesPower
	descend     = portableDescend
	partner     = portablePartner
)
