package imagefile

import (
	"bytes"
	"encoding/binary"
	"io"
	"regexp"
	"slices"

	"gaborscope/engine/data/imagefile/tiff"
)

// Format is a kind of image file.
type Format int

// The formats.
const (
	NotImage Format = iota
	JPEG
	PNG
	PNM
	TIFF
	BMP
	GIF
	WebP
	HEIC
	Bzip2
)

// HeadSize is how many of a file's first bytes IsImage looks at.
const HeadSize = 16

// IsImage reports whether a file that starts with head is in a format that can be read.
// Every bzip2 file counts, because its first bytes do not tell what it holds.
func IsImage(head []byte) bool { return FormatOf(head) != NotImage }

var bmpHeaderSizes = []uint16{12, 40, 52, 56, 64, 108, 124}

// FormatOf tells the format of a file that starts with head.
func FormatOf(head []byte) Format {
	head = head[:min(len(head), HeadSize)]
	at := func(offset int, mark string) bool {
		return len(head) >= offset && bytes.HasPrefix(head[offset:], []byte(mark))
	}
	switch {
	case at(0, "\xff\xd8\xff"):
		return JPEG
	case at(0, "\x89PNG"):
		return PNG
	case at(0, "II*\x00"), at(0, "MM\x00*"), at(0, "II+\x00"), at(0, "MM\x00+"):
		return TIFF
	case at(0, "GIF87a"), at(0, "GIF89a"):
		return GIF
	case at(0, "RIFF") && at(8, "WEBP"):
		return WebP
	case at(4, "ftyphei"), at(4, "ftyphev"), at(4, "ftypmif1"):
		return HEIC
	case at(0, "BZh") && at(4, "1AY&SY"):
		return Bzip2
	case at(0, "BM") && len(head) == HeadSize && slices.Contains(bmpHeaderSizes, binary.LittleEndian.Uint16(head[14:])):
		return BMP
	case pnmStart.Match(head):
		return PNM
	}
	return NotImage
}

// pnmStart looks past the two-letter mark, which a note about participant "P5" has too.
var pnmStart = regexp.MustCompile(`(?s)^P[1-6](#.|[\s\v]([\s\v]*[#\d]|[\s\v]+$))`)

// TIFFPages counts the images in a TIFF file, of which only the first is read. It also tells
// a camera's RAW file, which starts like a TIFF. A file of another format has no pages.
func TIFFPages(file io.ReaderAt) (count int, isRaw bool) {
	var head [HeadSize]byte
	n, _ := file.ReadAt(head[:], 0)
	if FormatOf(head[:n]) != TIFF {
		return 0, false
	}
	return tiff.Pages(file)
}
