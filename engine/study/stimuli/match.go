package stimuli

import (
	"image"
	"math"

	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/numeric/raster"
)

// midGrey is the background, and the mean of matched faces.
const midGrey = 128

// masked is a picture in grey levels and how much of each pixel shows.
type masked struct {
	raster.Plane
	mask []float32
}

// moments are the mean and the standard deviation of the pixels that show, even in part.
func moments[V float32 | uint8](values []V, mask []float32) (mean, deviation float64) {
	var n, sum, squares float64
	for i, value := range values {
		if mask[i] > 0 {
			n++
			sum += float64(value)
			squares += float64(value) * float64(value)
		}
	}
	mean = sum / max(n, 1)
	return mean, math.Sqrt(max(squares/max(n, 1)-mean*mean, 0))
}

// shown lays the picture, scaled about zero and then raised, on the background, in whole grey levels.
func (m masked) shown(gain, raise float64) *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, m.W, m.H))
	for i, value := range m.Pix {
		level := midGrey + float64(m.mask[i])*(gain*float64(value)+raise-midGrey)
		picture.Pix[i] = uint8(min(max(level, 0), 255) + 0.5)
	}
	return picture
}

// matched is shown with a mean of mid-grey and this contrast. Clipping and the mask's soft edge change both,
// so they are measured on the finished pixels and corrected until they hold there.
func (m masked) matched(contrast float64) *image.Gray {
	const mostRounds, nearEnough = 30, 0.01
	mean, deviation := moments(m.Pix, m.mask)
	gain := contrast / max(deviation, 1e-9)
	level := float64(midGrey)
	var picture *image.Gray
	for range mostRounds {
		picture = m.shown(gain, level-gain*mean)
		gotMean, gotContrast := moments(picture.Pix, m.mask)
		if gotContrast == 0 || math.Abs(gotMean-midGrey) < nearEnough && math.Abs(gotContrast-contrast) < nearEnough {
			break
		}
		gain *= contrast / gotContrast
		level += midGrey - gotMean
	}
	return picture
}

// onBackground returns the picture as it is seen against its own mean, at zero mean and unit variance.
func (m masked) onBackground() raster.Plane {
	mean, _ := moments(m.Pix, m.mask)
	seen := raster.NewPlane(m.W, m.H)
	for i, value := range m.Pix {
		seen.Pix[i] = m.mask[i] * (value - float32(mean))
	}
	raster.Standardise(seen.Pix)
	return seen
}

// amplitudes returns |X(f)| from a Hartley transform: |X(f)|² = (H(f)² + H(−f)²) / 2.
func amplitudes(hartley raster.Plane) raster.Plane {
	result := raster.NewPlane(hartley.W, hartley.H)
	for y := range hartley.H {
		row, mirror := hartley.Row(y), hartley.Row(fourier.Mirror(y, hartley.H))
		for x, h := range row {
			other := mirror[fourier.Mirror(x, hartley.W)]
			result.Row(y)[x] = float32(math.Sqrt(float64(h*h+other*other) / 2))
		}
	}
	return result
}

// withSpectrum keeps the picture's phases and gives it these amplitudes (Willenbockel and others, 2010).
// That spills outside a mask, so masking and matching take turns.
func (m masked) withSpectrum(wanted raster.Plane, plan *fourier.Plan, rounds int) masked {
	for range rounds {
		seen := m.onBackground()
		plan.Hartley(seen.Pix, seen.Pix)
		for i, own := range amplitudes(seen).Pix {
			seen.Pix[i] *= wanted.Pix[i] / max(own, 1e-12)
		}
		plan.Hartley(seen.Pix, seen.Pix)
		m.Plane = seen
	}
	return m
}
