package picture

import (
	"bytes"
	"encoding/binary"
	"image"

	"gaborscope/engine/data/imagefile"
	"gaborscope/engine/data/imagefile/tiff"
)

// orientation returns a file's EXIF orientation, 1 to 8. It is 1, upright, when the
// tag is absent or damaged: bad metadata is no reason to lose a photo.
func orientation(file []byte) int {
	exif := bytes.TrimPrefix(exifBlock(file), []byte("Exif\x00\x00"))
	stated := tiff.Orientation(bytes.NewReader(exif))
	if stated < 1 || stated > 8 {
		return 1
	}
	return stated
}

// exifBlock returns the file from the start of its EXIF data on, or nil.
func exifBlock(file []byte) []byte {
	switch imagefile.FormatOf(file) {
	case imagefile.TIFF:
		return file
	case imagefile.JPEG:
		for marker, body := range jpegSegments(file) {
			if marker == scanMarker {
				break
			}
			if marker == exifMarker && bytes.HasPrefix(body, []byte("Exif")) {
				return body
			}
		}
	case imagefile.PNG:
		for rest := after(file, 8); len(rest) >= 8; {
			if string(rest[4:8]) == "eXIf" {
				return rest[8:]
			}
			rest = after(rest, 12+uint64(binary.BigEndian.Uint32(rest)))
		}
	case imagefile.WebP:
		for rest := file[12:]; len(rest) >= 8; {
			if string(rest[:4]) == "EXIF" {
				return rest[8:]
			}
			rest = after(rest, 8+(uint64(binary.LittleEndian.Uint32(rest[4:]))+1)&^1)
		}
	}
	return nil
}

func after(data []byte, n uint64) []byte { return data[min(n, uint64(len(data))):] }

// upright undoes an EXIF orientation. A grey image stays grey.
func upright(img image.Image, orientation int) image.Image {
	if orientation == 1 {
		return img
	}
	size := img.Bounds().Size()
	if orientation >= 5 {
		size.X, size.Y = size.Y, size.X
	}
	if grey, ok := img.(*image.Gray); ok {
		turned := image.NewGray(image.Rectangle{Max: size})
		reorient(turned.Pix, greyChannels(grey), orientation)
		return turned
	}
	colour := RGBA(img, img.Bounds())
	turned := image.NewRGBA(image.Rectangle{Max: size})
	reorient(turned.Pix, colourChannels(colour), orientation)
	return turned
}

func reorient(dst []uint8, src channels, orientation int) {
	start := 0
	across, down := src.count, src.stride
	size := src.size
	if orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8 {
		start = (size.X - 1) * across
		across = -across
	}
	if orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7 {
		start += (size.Y - 1) * down
		down = -down
	}
	if orientation >= 5 {
		across, down = down, across
		size.X, size.Y = size.Y, size.X
	}
	const band = 64 // columns at a time, so that a quarter turn stays within the processor's cache
	for left := 0; left < size.X; left += band {
		for y := range size.Y {
			for c := range src.count {
				for x := left; x < min(left+band, size.X); x++ {
					dst[(y*size.X+x)*src.count+c] = src.pix[start+y*down+x*across+c]
				}
			}
		}
	}
}
