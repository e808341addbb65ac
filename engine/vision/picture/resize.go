package picture

import "image"

// ResizeGrey scales a grey image up or down to a size, by area averaging. One of that size is returned itself.
func ResizeGrey(grey *image.Gray, size image.Point) *image.Gray {
	if size == grey.Rect.Size() || grey.Rect.Empty() {
		return grey
	}
	pix := greyChannels(grey).average(size)
	return &image.Gray{Pix: pix, Stride: size.X, Rect: image.Rectangle{Max: size}}
}
