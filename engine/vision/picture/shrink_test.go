package picture

import (
	"image"
	"testing"
)

// blockMeans is area averaging by its definition: it enlarges src up times, and averages blocks of down by down.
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
	photo, err := coloursOf(encoded(t, encodeJPEG, drawn(image.NewRGBA(src.Rect), src)))
	if err != nil {
		t.Fatal(err)
	}
	expectPicture(t, "JPEG", Shrink(photo, 30), want, 2)
	expectPicture(t, "halved", Halve(src), blockMeans(src, 1, 2), 0)
	expectPicture(t, "small enough", Shrink(src, 70), src, 0)
}
