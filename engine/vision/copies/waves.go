package copies

import (
	"image"
	"math"
)

// WaveCount is the number of values that Waves gives.
const WaveCount = sketchSize

// Waves finds a picture's lowest 16 by 16 cosine coefficients, which resizing and saving again hardly change.
// Each goroutine needs its own.
type Waves struct{ transform separable }

// NewWaves prepares for pictures of one size.
func NewWaves(size image.Point) Waves {
	return Waves{newSeparable(cosines(size.Y), cosines(size.X))}
}

// Find fills dst with WaveCount values.
func (w Waves) Find(dst, pixels []float32) { w.transform.apply(dst, pixels) }

// WaveFrequency is that of one of the waves, in half cycles across the picture.
func WaveFrequency(wave int) float64 {
	return math.Hypot(float64(wave%sketchSide), float64(wave/sketchSide))
}

// MirrorWaves turns a picture's waves into those of its mirror image.
// Their rows are of even length, so every other wave has an odd frequency across.
func MirrorWaves(waves []float32) {
	for odd := 1; odd < len(waves); odd += 2 {
		waves[odd] = -waves[odd]
	}
}
