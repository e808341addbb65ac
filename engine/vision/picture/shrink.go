package picture

import (
	"encoding/binary"
	"image"
)

// channels is a picture's bytes, count to a pixel.
type channels struct {
	pix           []uint8
	stride, count int
	size          image.Point
}

func greyChannels(img *image.Gray) channels {
	return channels{pix: img.Pix, stride: img.Stride, count: 1, size: img.Rect.Size()}
}

func colourChannels(img *image.RGBA) channels {
	return channels{pix: img.Pix, stride: img.Stride, count: 4, size: img.Rect.Size()}
}

// planes returns Y, Cb and Cr.
func planes(img *image.YCbCr) [3]channels {
	last := img.COffset(img.Rect.Max.X-1, img.Rect.Max.Y-1)
	chroma := image.Pt(last%img.CStride+1, last/img.CStride+1)
	return [3]channels{
		{pix: img.Y, stride: img.YStride, count: 1, size: img.Rect.Size()},
		{pix: img.Cb, stride: img.CStride, count: 1, size: chroma},
		{pix: img.Cr, stride: img.CStride, count: 1, size: chroma},
	}
}

// Fit returns size scaled down, if need be, so that neither side is above longest.
func Fit(size image.Point, longest int) image.Point {
	side := max(size.X, size.Y)
	if side <= max(longest, 1) {
		return size
	}
	return image.Pt(max((size.X*longest+side/2)/side, 1), max((size.Y*longest+side/2)/side, 1))
}

// Shrink scales img down by area averaging so that neither side is above longest.
// An image that is small enough is returned itself.
func Shrink(img image.Image, longest int) image.Image {
	bounds := img.Bounds()
	size := Fit(bounds.Size(), longest)
	if size == bounds.Size() || bounds.Empty() {
		return img
	}
	if grey, ok := img.(*image.Gray); ok {
		return ResizeGrey(grey, size)
	}
	area := image.Rectangle{Max: size}
	if photo, ok := img.(*image.YCbCr); ok {
		from := planes(photo)
		small := &image.YCbCr{
			Y:              from[0].average(size),
			Cb:             from[1].average(size),
			Cr:             from[2].average(size),
			YStride:        size.X,
			CStride:        size.X,
			SubsampleRatio: image.YCbCrSubsampleRatio444,
			Rect:           area,
		}
		return RGBA(small, area)
	}
	pix := colourChannels(RGBA(img, bounds)).average(size)
	return &image.RGBA{Pix: pix, Stride: 4 * size.X, Rect: area}
}

// average gives each new pixel the mean of the area that it covers. Lengths are counted in
// units that make the old and the new pixels both whole, so that the sums are exact.
func (c channels) average(size image.Point) []uint8 {
	out := make([]uint8, size.X*size.Y*c.count)
	columns := make([]uint64, c.size.X*c.count)
	perArea := 1 / float64(c.size.X*c.size.Y)
	for y := range size.Y {
		clear(columns)
		top, bottom := y*c.size.Y, (y+1)*c.size.Y
		for row := top / size.Y; row*size.Y < bottom; row++ {
			overlap := min(bottom, (row+1)*size.Y) - max(top, row*size.Y)
			addWeighted(columns, c.pix[row*c.stride:], uint64(overlap))
		}
		for channel := range c.count {
			column := channel
			unspent := size.X
			for x := range size.X {
				sum := uint64(0)
				wanted := c.size.X
				for wanted >= unspent {
					sum += columns[column] * uint64(unspent)
					column += c.count
					wanted -= unspent
					unspent = size.X
				}
				if wanted > 0 {
					sum += columns[column] * uint64(wanted)
					unspent -= wanted
				}
				out[(y*size.X+x)*c.count+channel] = uint8(float64(int64(sum))*perArea + 0.5)
			}
		}
	}
	return out
}

func addWeighted(sums []uint64, row []uint8, weight uint64) {
	for ; len(sums) >= 4 && len(row) >= 4; sums, row = sums[4:], row[4:] {
		sums[0] += uint64(row[0]) * weight
		sums[1] += uint64(row[1]) * weight
		sums[2] += uint64(row[2]) * weight
		sums[3] += uint64(row[3]) * weight
	}
	for i := range sums {
		sums[i] += uint64(row[i]) * weight
	}
}

// Halve returns the means of grey's blocks of 2 x 2 pixels, dropping an odd last row or column.
func Halve(grey *image.Gray) *image.Gray {
	half := image.NewGray(image.Rectangle{Max: grey.Rect.Size().Div(2)})
	for y := range half.Rect.Dy() {
		row := half.Pix[y*half.Stride:][:half.Stride]
		upper := grey.Pix[2*y*grey.Stride:]
		lower := grey.Pix[(2*y+1)*grey.Stride:]
		x := 0
		for ; x+4 <= len(row); x += 4 { // four sums side by side in one word
			const lowBytes, halves = 0x00ff00ff00ff00ff, 0x0002000200020002
			a, b := binary.LittleEndian.Uint64(upper[2*x:]), binary.LittleEndian.Uint64(lower[2*x:])
			means := (a&lowBytes + a>>8&lowBytes + b&lowBytes + b>>8&lowBytes + halves) >> 2 & lowBytes
			means = (means | means>>8) & 0x0000ffff0000ffff
			binary.LittleEndian.PutUint32(row[x:], uint32(means|means>>16))
		}
		for ; x < len(row); x++ {
			row[x] = uint8((int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1]) + 2) / 4)
		}
	}
	return half
}
