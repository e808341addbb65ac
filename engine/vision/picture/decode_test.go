package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"gaborscope/engine/data/imagefile"
)

func greyOf(w, h int, shade func(x, y int) int) *image.Gray {
	grey := image.NewGray(image.Rect(0, 0, w, h))
	for i := range grey.Pix {
		grey.Pix[i] = uint8(shade(i%w, i/w))
	}
	return grey
}

// ramp is also what the files in testdata show. OpenCV wrote them.
func ramp() *image.Gray { return greyOf(24, 16, func(x, y int) int { return 7*x + 4*y + 10 }) }

func noise(w, h int) *image.Gray {
	random := rand.New(rand.NewPCG(1, 2))
	return greyOf(w, h, func(x, y int) int { return x*y/8 + random.IntN(1+y) })
}

func drawn(dst draw.Image, src image.Image) image.Image {
	draw.Draw(dst, dst.Bounds(), src, image.Point{}, draw.Src)
	return dst
}

func encoded(t testing.TB, encode func(io.Writer, image.Image) error, img image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func encodeJPEG(w io.Writer, img image.Image) error {
	return jpeg.Encode(w, img, &jpeg.Options{Quality: 98})
}

func rampFiles(t testing.TB) map[string][]byte {
	grey := ramp()
	var greys color.Palette
	for shade := range 256 {
		greys = append(greys, color.Gray{Y: uint8(shade)})
	}
	colour := drawn(image.NewRGBA(grey.Rect), grey)
	encodeTIFF := func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) }
	encodeGIF := func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }
	files := map[string][]byte{
		"grey JPEG":         encoded(t, encodeJPEG, grey),
		"colour JPEG":       encoded(t, encodeJPEG, colour),
		"grey PNG":          encoded(t, png.Encode, grey),
		"colour PNG":        encoded(t, png.Encode, colour),
		"16-bit PNG":        encoded(t, png.Encode, drawn(image.NewGray16(grey.Rect), grey)),
		"16-bit colour PNG": encoded(t, png.Encode, drawn(image.NewRGBA64(grey.Rect), grey)),
		"BMP":               encoded(t, bmp.Encode, colour),
		"TIFF":              encoded(t, encodeTIFF, colour),
		"GIF":               encoded(t, encodeGIF, drawn(image.NewPaletted(grey.Rect, greys), grey)),
		"PGM":               append([]byte("P5 24 16 255\n"), grey.Pix...),
	}
	for _, name := range []string{"ramp.webp", "ramp.ppm.bz2", "ramp-progressive.jpg", "ramp-16bit.tif"} {
		files[name] = contentOf(t, "testdata/"+name)
	}
	return files
}

func expectPicture(t *testing.T, name string, got image.Image, want *image.Gray, tolerance int) {
	t.Helper()
	if got.Bounds() != want.Rect {
		t.Fatalf("%s: the bounds are %v, want %v", name, got.Bounds(), want.Rect)
	}
	for i, shade := range drawn(image.NewGray(want.Rect), got).(*image.Gray).Pix {
		gap := int(shade) - int(want.Pix[i])
		if max(gap, -gap) > tolerance {
			t.Fatalf("%s: pixel %d is %d, want %d", name, i, shade, want.Pix[i])
		}
	}
}

func expectDecoded(t *testing.T, name string, file []byte, want *image.Gray, tolerance int) {
	t.Helper()
	grey, greyErr := brightnessOf(context.Background(), file)
	colour, err := coloursOf(file)
	if err != nil || greyErr != nil || !imagefile.IsImage(file) {
		t.Fatalf("%s: %v, %v", name, err, greyErr)
	}
	if len(grey.Pix) != len(want.Pix) {
		t.Fatalf("%s: %d bytes for %d pixels", name, len(grey.Pix), len(want.Pix))
	}
	expectPicture(t, name, grey, want, tolerance)
	expectPicture(t, name+" in colour", colour, want, tolerance)
}

func TestEveryFormat(t *testing.T) {
	for name, file := range rampFiles(t) {
		tolerance := 0
		if imagefile.FormatOf(file) == imagefile.JPEG {
			tolerance = 2
		}
		expectDecoded(t, name, file, ramp(), tolerance)
	}
}

func TestAFileCutShortIsRefused(t *testing.T) {
	for name, file := range rampFiles(t) {
		for _, length := range []int{0, 3, 20, len(file) / 2} {
			if _, err := brightnessOf(context.Background(), file[:length]); err == nil {
				t.Errorf("%s was read from its first %d bytes", name, length)
			}
		}
	}
}

func TestTextIsNoImage(t *testing.T) {
	for _, text := range []string{"P5 did not come back", "BMI,age,height,weight", "<html>Not found</html>"} {
		if _, err := coloursOf([]byte(text)); imagefile.IsImage([]byte(text)) || !errors.Is(err, errNotImage) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func chunkOf(name string, body []byte) []byte {
	named := append([]byte(name), body...)
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	chunk = append(chunk, named...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(named))
}

func TestABillionPixelsAreRefusedFromTheHeader(t *testing.T) {
	const side = "\x9c\x40" // 40,000
	files := rampFiles(t)
	claim := files["grey JPEG"]
	copy(claim[bytes.Index(claim, []byte{0xff, 0xc0})+5:], side+side)
	header := chunkOf("IHDR", []byte("\x00\x00"+side+"\x00\x00"+side+"\x08\x00\x00\x00\x00"))
	hugePNG := slices.Concat(files["grey PNG"][:8], header, files["grey PNG"][33:])
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for _, file := range [][]byte{claim, hugePNG, []byte("P5 40000 40000 255\nxx")} {
		if _, err := coloursOf(file); err == nil || !strings.Contains(err.Error(), "40000 x 40000") {
			t.Errorf("%q: %v", file[:4], err)
		}
	}
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 5e6 {
		t.Errorf("%d bytes were spent", after.TotalAlloc-before.TotalAlloc)
	}
}

func exifOf(order binary.AppendByteOrder, orientation int) []byte {
	block := []byte("MM")
	if order == binary.LittleEndian {
		block = []byte("II")
	}
	block = order.AppendUint32(order.AppendUint16(block, 42), 8)
	block = order.AppendUint16(order.AppendUint16(order.AppendUint16(block, 1), 0x0112), 3)
	return append(order.AppendUint16(order.AppendUint32(block, 1), uint16(orientation)), make([]byte, 6)...)
}

func withJPEGExif(file, exif []byte) []byte {
	return slices.Concat(file[:2], []byte{0xff, 0xe1, 0, byte(8 + len(exif))}, []byte("Exif\x00\x00"), exif, file[2:])
}

func TestEXIFRotation(t *testing.T) {
	stored, files := ramp(), rampFiles(t)
	// From the EXIF standard: the stored pixel that each orientation shows at x, y.
	shown := []func(x, y int) (int, int){
		func(x, y int) (int, int) { return x, y }, func(x, y int) (int, int) { return 23 - x, y },
		func(x, y int) (int, int) { return 23 - x, 15 - y }, func(x, y int) (int, int) { return x, 15 - y },
		func(x, y int) (int, int) { return y, x }, func(x, y int) (int, int) { return y, 15 - x },
		func(x, y int) (int, int) { return 23 - y, 15 - x }, func(x, y int) (int, int) { return 23 - y, x },
	}
	for i, source := range shown {
		w, h := 24, 16
		if i >= 4 {
			w, h = h, w
		}
		want := greyOf(w, h, func(x, y int) int { return int(stored.GrayAt(source(x, y)).Y) })
		name := fmt.Sprint("orientation ", i+1)
		expectDecoded(t, name, withJPEGExif(files["colour JPEG"], exifOf(binary.LittleEndian, i+1)), want, 2)
		plain := files["grey PNG"]
		exif := chunkOf("eXIf", exifOf(binary.BigEndian, i+1))
		expectDecoded(t, name, slices.Concat(plain[:33], exif, plain[33:]), want, 0)
	}
	expectDecoded(t, "damaged EXIF", withJPEGExif(files["colour JPEG"], []byte("II*\x00\xff\xff\xff\xff")), stored, 2)
}

func TestTwelveBitsInSixteenAreStretched(t *testing.T) {
	want := image.NewGray(image.Rect(0, 0, 3, 1))
	want.Pix = []uint8{0, 85, 255}
	expectDecoded(t, "12 bits", []byte("P5 3 1 65535\n\x00\x00\x05\x55\x0f\xff"), want, 0)
}

func TestTransparencyShowsMidGrey(t *testing.T) {
	file := encoded(t, png.Encode, image.NewNRGBA(image.Rect(0, 0, 2, 2)))
	expectDecoded(t, "clear", file, greyOf(2, 2, func(_, _ int) int { return 128 }), 0)
}

var pnmFiles = map[string][2]int{
	"P1 2 1 10":                            {0, 255},
	"P2\n# by hand\n2 1\n15\n5 15\n":       {85, 255},
	"P3 2 1 255 255 0 0 0 0 255":           {76, 29},
	"P4 2 1\n\x40":                         {255, 0},
	"P5 2 1 255\n\n ":                      {10, 32},
	"P5\r\n2 1\r\n255\r\n\x01\x02":         {1, 2},
	"P5#a\n2 #b\n1 1023\n\x03\xff\x01\x55": {255, 85},
	"P6 2 1 255\n\x00\xff\x00\x09\x09\x09": {150, 9},
}

func TestEveryKindOfPNM(t *testing.T) {
	for file, want := range pnmFiles {
		expectDecoded(t, file, []byte(file), greyOf(2, 1, func(x, _ int) int { return want[x] }), 0)
	}
	damaged := []string{"P5 2 1 0\nab", "P5 0 1 255\n", "P5 2 1 255\nabc", "P2 2 1 255 1 x", "P5 2 1 70000\nabcd"}
	for _, file := range damaged {
		if _, err := coloursOf([]byte(file)); err == nil {
			t.Errorf("%q was read", file)
		}
	}
}

func TestDecodingIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := brightnessOf(ctx, rampFiles(t)["colour JPEG"]); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func coloursOf(file []byte) (image.Image, error) {
	p, err := Read(context.Background(), file, nil)
	if err != nil {
		return nil, err
	}
	return p.Colour(), nil
}

func brightnessOf(ctx context.Context, file []byte) (*image.Gray, error) {
	p, err := Read(ctx, file, nil)
	if err != nil {
		return nil, err
	}
	return p.Grey(p.Bounds()), nil
}
