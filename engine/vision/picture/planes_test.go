package picture

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"
)

func TestTurningPlanesGivesTheSameColours(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for ratio := range image.YCbCrSubsampleRatio410 + 1 {
		for _, area := range []image.Rectangle{image.Rect(0, 0, 70, 66), image.Rect(0, 0, 9, 6)} {
			stored := image.NewYCbCr(area.Union(image.Rect(0, 0, 80, 80)), ratio)
			for _, plane := range [][]uint8{stored.Y, stored.Cb, stored.Cr} {
				_, _ = random.Read(plane)
			}
			photo := stored.SubImage(area)
			for orientation := 2; orientation <= 8; orientation++ {
				got := upright(photo, orientation)
				want := upright(RGBA(photo, area), orientation).(*image.RGBA)
				if got.Bounds() != want.Rect || !bytes.Equal(RGBA(got, got.Bounds()).Pix, want.Pix) {
					t.Errorf("%v, %v, orientation %d: the colours differ", ratio, area, orientation)
				}
			}
		}
	}
}
