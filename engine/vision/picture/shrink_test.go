package picture

import (
	"image"
	"math"
	"testing"

	"gaborscope/engine/numeric/raster"

	"gonum.org/v1/gonum/stat"
)

// blockMeans enlarges src up times and then averages blocks of down by down, which is area averaging by its definition.
func blockMeans(src *image.Gray, up, down int) *image.Gray {
	return greyOf(src.Rect.Dx()*up/down, src.Rect.Dy()*up/down, func(x, y int) (sum int) {
		for i := range down * down {
			sum += int(src.GrayAt((x*down+i%down)/up, (y*down+i/down)/up).Y)
		}
		return (sum + down*down/2) / (down * down)
	})
}

func TestShrinkAveragesAreas(t *testing.T) {
	src := noise(35, 70)
	want := blockMeans(src, 3, 7)
	expectPicture(t, "grey", Shrink(src, 30), want, 0)
	expectPicture(t, "colour", Shrink(drawn(image.NewRGBA(src.Rect), src), 30), want, 0)
	photo, err := Decode(encoded(t, encodeJPEG, drawn(image.NewRGBA(src.Rect), src)))
	if err != nil {
		t.Fatal(err)
	}
	expectPicture(t, "JPEG", Shrink(photo, 30), want, 2)
	expectPicture(t, "halved", Halve(src), blockMeans(src, 1, 2), 0)
	expectPicture(t, "small enough", Shrink(src, 70), src, 0)
}

func TestStandardising(t *testing.T) {
	pix := noise(70, 100).Pix
	exact, fromBytes, fromFloats := make([]float64, len(pix)), make([]float32, len(pix)), make([]float32, len(pix))
	for i, shade := range pix {
		exact[i], fromFloats[i] = float64(shade), float32(shade)
	}
	mean, deviation := stat.PopMeanStdDev(exact, nil)
	raster.StandardiseBytes(fromBytes, pix)
	raster.Standardise(fromFloats)
	for i, shade := range exact {
		want := (shade - mean) / deviation
		if math.Abs(float64(fromBytes[i])-want) > 1e-5 || math.Abs(float64(fromFloats[i])-want) > 1e-4 {
			t.Fatalf("pixel %d: %v and %v, want %v", i, fromBytes[i], fromFloats[i], want)
		}
	}
	if raster.StandardiseBytes(fromBytes, []uint8{9, 9}); fromBytes[0] != 0 {
		t.Errorf("a constant became %v", fromBytes[0])
	}
}
