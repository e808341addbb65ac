package mesh

import (
	"image"

	"gaborscope/engine/vision/picture"
)

// photo is an image's channels as they were decoded: grey; red, green and blue; or Y, Cb and Cr.
// Only the pixels that a network reads are converted.
type photo struct {
	size   image.Point
	planes []*plane
	yCbCr  bool
}

var pixelsAChroma = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {1, 1},
	image.YCbCrSubsampleRatio422: {2, 1},
	image.YCbCrSubsampleRatio420: {2, 2},
	image.YCbCrSubsampleRatio440: {1, 2},
	image.YCbCrSubsampleRatio411: {4, 1},
	image.YCbCrSubsampleRatio410: {4, 2},
}

func newPhoto(img image.Image) photo {
	p := photo{size: img.Bounds().Size()}
	add := func(pix []uint8, stride, step int, covers image.Point, black uint8) {
		size := image.Pt((p.size.X+covers.X-1)/covers.X, (p.size.Y+covers.Y-1)/covers.Y)
		p.planes = append(p.planes, &plane{
			pix: pix, stride: stride, step: step, size: size,
			wide: float64(covers.X), tall: float64(covers.Y), black: black,
		})
	}
	one := image.Pt(1, 1)
	switch img := img.(type) {
	case *image.Gray:
		add(img.Pix, img.Stride, 1, one, 0)
	case *image.YCbCr:
		p.yCbCr = true
		add(img.Y, img.YStride, 1, one, 0)
		add(img.Cb, img.CStride, 1, pixelsAChroma[img.SubsampleRatio], noChroma)
		add(img.Cr, img.CStride, 1, pixelsAChroma[img.SubsampleRatio], noChroma)
	default:
		colour := picture.RGBA(img, img.Bounds())
		for channel := range 3 {
			add(colour.Pix[channel:], colour.Stride, 4, one, 0)
		}
	}
	return p
}
