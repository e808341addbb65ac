package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"
	"iter"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// pngChunk is a whole chunk: length, name, body and checksum.
type pngChunk []byte

func (c pngChunk) is(name string) bool { return string(c[4:8]) == name }
func (c pngChunk) body() []byte        { return c[8 : len(c)-4] }
func (c pngChunk) intact() bool {
	return crc32.ChecksumIEEE(c[4:len(c)-4]) == binary.BigEndian.Uint32(c[len(c)-4:])
}

func pngChunks(file []byte) iter.Seq[pngChunk] {
	return func(yield func(pngChunk) bool) {
		for rest := after(file, uint64(len(pngSignature))); len(rest) >= 12; {
			length := 12 + uint64(binary.BigEndian.Uint32(rest))
			if length > uint64(len(rest)) || !yield(rest[:length]) {
				return
			}
			rest = rest[length:]
		}
	}
}

// inflater is the memory that image/png would allocate afresh for every file, at several times a crop's size.
type inflater struct {
	packed, rows []byte
	source       bytes.Reader
	stream       io.ReadCloser
}

var inflaters = sync.Pool{New: func() any { return &inflater{stream: flate.NewReader(bytes.NewReader(nil))} }}

// smallGreyPNG is the quick way through the files that ready-made crops come in: small, 8-bit
// grey, opaque and not interlaced. For any other file, sound or not, it returns nil.
func smallGreyPNG(file []byte) *image.Gray {
	const largestSide, zlibHeader = 1024, 2
	if len(file) < 29 || string(file[:16]) != pngSignature+"\x00\x00\x00\x0dIHDR" || string(file[24:29]) != "\x08\x00\x00\x00\x00" {
		return nil
	}
	w, h := int(binary.BigEndian.Uint32(file[16:])), int(binary.BigEndian.Uint32(file[20:]))
	if min(w, h) < 1 || max(w, h) > largestSide {
		return nil
	}
	z := inflaters.Get().(*inflater)
	defer inflaters.Put(z)
	z.packed = z.packed[:0]
	ended := false
	for chunk := range pngChunks(file) {
		if !chunk.intact() || chunk.is("tRNS") {
			return nil
		}
		if chunk.is("IDAT") {
			z.packed = append(z.packed, chunk.body()...)
		}
		ended = chunk.is("IEND")
	}
	z.source.Reset(after(z.packed, zlibHeader))
	if !ended || z.stream.(flate.Resetter).Reset(&z.source, nil) != nil {
		return nil
	}
	z.rows = slices.Grow(z.rows[:0], (w+1)*h)[:(w+1)*h]
	if _, err := io.ReadFull(z.stream, z.rows); err != nil {
		return nil
	}
	grey := image.NewGray(image.Rect(0, 0, w, h))
	var blackRow [largestSide]uint8
	above := blackRow[:w]
	for y := range h {
		row, stored := grey.Pix[y*w:][:w], z.rows[y*(w+1):]
		if !unfilter(row, stored[1:], above, stored[0]) {
			return nil
		}
		above = row
	}
	return grey
}

// unfilter adds back the prediction that the encoder took from each pixel, and reports whether the filter exists.
func unfilter(row, stored, above []uint8, filter uint8) bool {
	const none, sub, up, average, paeth = 0, 1, 2, 3, 4
	stored, above = stored[:len(row)], above[:len(row)]
	var left, corner uint8
	switch filter {
	case none:
		copy(row, stored)
	case sub:
		for x := range row {
			left += stored[x]
			row[x] = left
		}
	case up:
		for x := range row {
			row[x] = stored[x] + above[x]
		}
	case average:
		for x := range row {
			left = stored[x] + uint8((int(left)+int(above[x]))>>1)
			row[x] = left
		}
	case paeth:
		for x := range row {
			left, corner = stored[x]+uint8(nearestNeighbour(int(left), int(above[x]), int(corner))), above[x]
			row[x] = left
		}
	default:
		return false
	}
	return true
}

// nearestNeighbour is Paeth's predictor, written so that it compiles without branches.
func nearestNeighbour(left, above, corner int) int {
	best, gap := left, max(above-corner, corner-above)
	if g := max(left-corner, corner-left); g < gap {
		best, gap = above, g
	}
	if g := left + above - 2*corner; max(g, -g) < gap {
		best = corner
	}
	return best
}
