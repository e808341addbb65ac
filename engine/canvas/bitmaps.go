package canvas

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"io"
	"math"
	"slices"
)

// WritePNG writes the drawing's pixels with their resolution, which image/png alone leaves out.
func (d *Drawing) WritePNG(w io.Writer) error {
	var file bytes.Buffer
	if err := png.Encode(&file, d.Raster()); err != nil {
		return err
	}
	const afterHeader, inchesPerMetre, inMetres = 33, 1 / 0.0254, 1
	order := binary.BigEndian
	dots := order.AppendUint32(nil, uint32(math.Round(d.DPI*inchesPerMetre)))
	chunk := slices.Concat([]byte("pHYs"), dots, dots, []byte{inMetres})
	chunk = slices.Concat(order.AppendUint32(nil, uint32(len(chunk)-4)), chunk, order.AppendUint32(nil, crc32.ChecksumIEEE(chunk)))
	_, err := w.Write(slices.Insert(file.Bytes(), afterHeader, chunk...))
	return err
}

// WriteTIFF writes the drawing as compressed RGB with its resolution. x/image/tiff
// would record 72 dpi and add an alpha channel, which journals refuse.
func (d *Drawing) WriteTIFF(w io.Writer) error {
	pixels := d.Raster()
	width, height := pixels.Rect.Dx(), pixels.Rect.Dy()
	var strip bytes.Buffer
	packer, row := zlib.NewWriter(&strip), make([]byte, 3*width)
	for y := range height {
		for x := range width {
			copy(row[3*x:3*x+3], pixels.Pix[y*pixels.Stride+4*x:])
		}
		if _, err := packer.Write(row); err != nil {
			return err
		}
	}
	if err := packer.Close(); err != nil {
		return err
	}
	if err := binary.Write(w, binary.LittleEndian, newTIFFHeader(uint32(width), uint32(height), uint32(strip.Len()), d.DPI)); err != nil {
		return err
	}
	_, err := strip.WriteTo(w)
	return err
}

type tiffField struct {
	Tag, Type    uint16
	Count, Value uint32 // the value, or its place in the file if it takes over four bytes
}

// tiffHeader is all that comes before the pixels.
type tiffHeader struct {
	Magic         [4]byte
	Directory     uint32
	Resolution    [2]uint32
	BitsPerSample [4]uint16 // three, and padding
	FieldCount    uint16
	Fields        [13]tiffField
	NextDirectory uint32
}

func newTIFFHeader(width, height, stripBytes uint32, dpi float64) tiffHeader {
	const short, long, rational = 3, 4, 5
	const resolutionAt, bitsAt, directoryAt = 8, 16, 24
	return tiffHeader{
		Magic: [4]byte{'I', 'I', 42, 0}, Directory: directoryAt,
		Resolution: [2]uint32{uint32(math.Round(dpi * 100)), 100}, BitsPerSample: [4]uint16{8, 8, 8},
		FieldCount: 13,
		Fields: [...]tiffField{
			{256, long, 1, width},
			{257, long, 1, height},
			{258, short, 3, bitsAt},
			{259, short, 1, 8},                                // Deflate
			{262, short, 1, 2},                                // RGB
			{273, long, 1, uint32(binary.Size(tiffHeader{}))}, // where the strip starts
			{277, short, 1, 3},                                // samples in a pixel
			{278, long, 1, height},                            // rows in the strip
			{279, long, 1, stripBytes},
			{282, rational, 1, resolutionAt},
			{283, rational, 1, resolutionAt},
			{284, short, 1, 1}, // samples are interleaved
			{296, short, 1, 2}, // the resolution is in inches
		},
	}
}
