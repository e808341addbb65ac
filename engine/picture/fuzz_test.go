package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/png"
	"slices"
	"testing"
)

// The parsers are called directly, since Decode would turn a panic into an error.

func FuzzPNM(f *testing.F) {
	for file := range pnmFiles {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if formatOf(file) != pnmFormat {
			return
		}
		if img, err := decodePNM(file); err == nil {
			if pixels := len(brightness(img).Pix); pixels == 0 || pixels > 8*len(file) {
				t.Fatalf("%d pixels from %d bytes", pixels, len(file))
			}
		}
	})
}

func FuzzOrientation(f *testing.F) {
	for _, file := range rampFiles(f) {
		f.Add(file)
	}
	f.Add(withJPEGExif([]byte("\xff\xd8\xff\xda"), exifOf(binary.BigEndian, 6)))
	f.Add(append([]byte("RIFF....WEBPEXIF\x1a\x00\x00\x00"), exifOf(binary.LittleEndian, 3)...))
	f.Fuzz(func(t *testing.T, file []byte) {
		smallGreyPNG(file)
		if o := orientation(file); o < 1 || o > 8 {
			t.Fatalf("orientation %d", o)
		}
	})
}

// FuzzGreyPNG wraps any rows in a sound file, and compares the result with the standard library's.
func FuzzGreyPNG(f *testing.F) {
	f.Add([]byte("\x00abc\x01def\x02ghi\x03jkl\x04m\xffo\x04\x00\x80\x10"), uint8(3))
	f.Add([]byte("\x05a"), uint8(1))
	f.Fuzz(func(t *testing.T, rows []byte, w uint8) {
		h := min(len(rows)/(int(w)+1), 255)
		var packed bytes.Buffer
		z := zlib.NewWriter(&packed)
		if _, err := z.Write(rows[:h*(int(w)+1)]); err != nil || z.Close() != nil {
			t.Fatal(err)
		}
		header := chunkOf("IHDR", []byte{0, 0, 0, w, 0, 0, 0, byte(h), 8, 0, 0, 0, 0})
		file := slices.Concat([]byte(pngSignature), header, chunkOf("IDAT", packed.Bytes()), chunkOf("IEND", nil))
		want, err := png.Decode(bytes.NewReader(file))
		if got := smallGreyPNG(file); (got == nil) != (err != nil) || got != nil && !bytes.Equal(got.Pix, want.(*image.Gray).Pix) {
			t.Fatalf("got %v, want %v (%v)", got, want, err)
		}
	})
}
