package picture

import (
	"bytes"
	"encoding/binary"
	"slices"
)

type format int

const (
	notImage format = iota
	jpegFormat
	pngFormat
	pnmFormat
	tiffFormat
	bmpFormat
	gifFormat
	webpFormat
	heicFormat
	bzip2Format
)

// HeadSize is how many of a file's first bytes IsImage looks at.
const HeadSize = 16

// IsImage reports whether a file that starts with head is in a format that Decode reads.
// Every bzip2 file counts, because its first bytes do not tell what it holds.
func IsImage(head []byte) bool { return formatOf(head) != notImage }

var bmpHeaderSizes = []uint16{12, 40, 52, 56, 64, 108, 124}

func formatOf(head []byte) format {
	head = head[:min(len(head), HeadSize)]
	at := func(offset int, mark string) bool {
		return len(head) >= offset && bytes.HasPrefix(head[offset:], []byte(mark))
	}
	switch {
	case at(0, "\xff\xd8\xff"):
		return jpegFormat
	case at(0, "\x89PNG"):
		return pngFormat
	case at(0, "II*\x00"), at(0, "MM\x00*"), at(0, "II+\x00"), at(0, "MM\x00+"):
		return tiffFormat
	case at(0, "GIF87a"), at(0, "GIF89a"):
		return gifFormat
	case at(0, "RIFF") && at(8, "WEBP"):
		return webpFormat
	case at(4, "ftyphei"), at(4, "ftyphev"), at(4, "ftypmif1"):
		return heicFormat
	case at(0, "BZh") && at(4, "1AY&SY"):
		return bzip2Format
	case at(0, "BM") && len(head) == HeadSize && slices.Contains(bmpHeaderSizes, binary.LittleEndian.Uint16(head[14:])):
		return bmpFormat
	case startsLikePNM(head):
		return pnmFormat
	}
	return notImage
}

// startsLikePNM looks past the two-letter mark, which a note about participant "P5" has too.
func startsLikePNM(head []byte) bool {
	if len(head) < 4 || head[0] != 'P' || head[1] < '1' || head[1] > '6' || !isSpace(head[2]) && head[2] != '#' {
		return false
	}
	rest := bytes.TrimSpace(head[2:])
	return len(rest) == 0 || rest[0] == '#' || isDigit(rest[0])
}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
