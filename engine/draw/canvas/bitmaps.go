package canvas

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib"
)

// packRows compresses the RGB of each row, as filter presents it given the row above.
func packRows(pixels *image.RGBA, filter func(row, above []byte) []byte) ([]byte, error) {
	var packed bytes.Buffer
	packer, width := zlib.NewWriter(&packed), pixels.Rect.Dx()
	row, above := make([]byte, 3*width, 3*width+1), make([]byte, 3*width, 3*width+1)
	for source := range slices.Chunk(pixels.Pix, pixels.Stride) {
		for x := range width { // each pixel's alpha is overwritten by the next
			binary.LittleEndian.PutUint32(row[3*x:3*x+4], binary.LittleEndian.Uint32(source[4*x:]))
		}
		if _, err := packer.Write(filter(row, above)); err != nil {
			return nil, err
		}
		row, above = above, row
	}
	err := packer.Close()
	return packed.Bytes(), err
}

// WritePNG writes the drawing's pixels with their resolution. image/png would
// leave that out, and takes several times as long over a page of print.
func (d *Drawing) WritePNG(w io.Writer) error {
	const filterUp, bitsPerSample, trueColour, inMetres, inchesPerMetre = 2, 8, 2, 1, 1 / 0.0254
	pixels := d.Raster()
	filtered := make([]byte, 1+3*pixels.Rect.Dx())
	filtered[0] = filterUp
	packed, err := packRows(pixels, func(row, above []byte) []byte {
		if bytes.Equal(row, above) {
			clear(filtered[1:])
			return filtered
		}
		difference := filtered[1:][:len(row)]
		for i, value := range above[:len(row)] {
			difference[i] = row[i] - value
		}
		return filtered
	})
	if err != nil {
		return err
	}
	word := func(n int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
	chunk := func(name string, fields ...[]byte) []byte {
		body := append([]byte(name), slices.Concat(fields...)...)
		return binary.BigEndian.AppendUint32(append(word(len(body)-len(name)), body...), crc32.ChecksumIEEE(body))
	}
	dots := word(int(math.Round(d.DPI * inchesPerMetre)))
	_, err = w.Write(slices.Concat([]byte("\x89PNG\r\n\x1a\n"),
		chunk("IHDR", word(pixels.Rect.Dx()), word(pixels.Rect.Dy()), []byte{bitsPerSample, trueColour, 0, 0, 0}),
		chunk("pHYs", dots, dots, []byte{inMetres}), chunk("IDAT", packed), chunk("IEND")))
	return err
}

// WriteTIFF writes the drawing as compressed RGB with its resolution. x/image/tiff
// would record 72 dpi and add an alpha channel, which journals refuse.
func (d *Drawing) WriteTIFF(w io.Writer) error {
	pixels := d.Raster()
	strip, err := packRows(pixels, func(row, _ []byte) []byte { return row })
	if err != nil {
		return err
	}
	const short, long, rational = 3, 4, 5
	const resolutionAt, bitsAt, directoryAt, stripAt = 8, 16, 24, 24 + 2 + 13*12 + 4
	width, height := uint32(pixels.Rect.Dx()), uint32(pixels.Rect.Dy())
	fields := []struct {
		Tag, Type    uint16
		Count, Value uint32 // the value, or its place in the file if it takes over four bytes
	}{
		{256, long, 1, width}, {257, long, 1, height}, {258, short, 3, bitsAt},
		{259, short, 1, 8}, {262, short, 1, 2}, // Deflate; RGB
		{273, long, 1, stripAt}, {277, short, 1, 3}, // 3 samples in a pixel
		{278, long, 1, height}, {279, long, 1, uint32(len(strip))}, // the strip's rows and bytes
		{282, rational, 1, resolutionAt}, {283, rational, 1, resolutionAt},
		{284, short, 1, 1}, {296, short, 1, 2}, // samples are interleaved; the resolution is in inches
	}
	resolution, bits := []uint32{uint32(math.Round(d.DPI * 100)), 100}, []uint16{8, 8, 8, 0}
	for _, part := range []any{
		[]byte("II*\x00"), uint32(directoryAt), resolution, bits, uint16(len(fields)), fields, uint32(0), strip,
	} {
		err = errors.Join(err, binary.Write(w, binary.LittleEndian, part))
	}
	return err
}
