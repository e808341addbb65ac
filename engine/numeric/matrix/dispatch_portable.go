//go:build !(amd64 || arm64) || purego

package matrix

func product(dst, a, b Matrix, add bool) { portableProduct(dst, a, b, add) }

func applyLayer(l *Layer, dst Matrix, patches Patches, residual Matrix) {
	portableLayer(l, dst, patches, residual)
}

var (
	depthwise     = portableDepthwise
	maxPool       = portableMaxPool
	addWholeCross = portableWholeCross
)
