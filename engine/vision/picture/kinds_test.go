package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/imagefile"
	"gaborscope/engine/data/imagefile/tiff"
)

// ImageMagick, tiffcp, cwebp and heif-enc saved a demo face in many ways. The files in each
// folder of testdata/face show the same as the PNG that has the folder's name.
func faceFiles(t testing.TB) []string {
	files, err := filepath.Glob("testdata/face/*/*")
	if err != nil || len(files) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	return files
}

func contentOf(t testing.TB, file string) []byte {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func gaps(a, b []uint8) (mean float64, largest int) {
	for i := range a {
		gap := max(int(a[i])-int(b[i]), int(b[i])-int(a[i]))
		mean += float64(gap) / float64(len(a))
		largest = max(largest, gap)
	}
	return mean, largest
}

func TestKindsThatOtherProgramsWrite(t *testing.T) {
	for _, file := range faceFiles(t) {
		t.Run(file, func(t *testing.T) {
			want, err := png.Decode(bytes.NewReader(contentOf(t, filepath.Dir(file)+".png")))
			if err != nil {
				t.Fatal(err)
			}
			colour, colourErr := coloursOf(contentOf(t, file))
			grey, greyErr := brightnessOf(t.Context(), contentOf(t, file))
			if colourErr != nil || greyErr != nil || colour.Bounds() != want.Bounds() {
				t.Fatalf("%v, %v, or the size is not %v", colourErr, greyErr, want.Bounds())
			}
			allowed, allowedMean := 1, 0.9
			if strings.Contains(file, "jpeg") || strings.Contains(file, "lossy") || strings.Contains(file, "heic") {
				allowed, allowedMean = 10, 3 // colour is stored at half size
			}
			_, largest := gaps(grey.Pix, Grey(want).Pix)
			mean, _ := gaps(RGBA(colour, want.Bounds()).Pix, RGBA(want, want.Bounds()).Pix)
			if largest > allowed || mean > allowedMean {
				t.Errorf("a grey is off by %d, and the colours by %.1f on average", largest, mean)
			}
		})
	}
}

func TestNoKindIsReadFromItsFirstHalf(t *testing.T) {
	for _, file := range faceFiles(t) {
		content := contentOf(t, file)
		if _, err := coloursOf(content[:len(content)/2]); err == nil {
			t.Errorf("%s was read", file)
		}
	}
}

func TestAJPEGMayLackItsEndMarkerAndNothingElse(t *testing.T) {
	for name, file := range rampFiles(t) {
		if imagefile.FormatOf(file) != imagefile.JPEG {
			continue
		}
		expectDecoded(t, name, file[:len(file)-1], ramp(), 2)
		expectDecoded(t, name, file[:len(file)-2], ramp(), 2)
		for length := range len(file) - 2 {
			if _, err := coloursOf(file[:length]); err == nil {
				t.Errorf("%s was read from %d of its %d bytes", name, length, len(file))
			}
		}
	}
}

// rowTIFF is one row of grey samples. Each further tag is a number and a value.
func rowTIFF(samples any, count int, tags ...[2]uint32) []byte {
	const header = 8
	file, _ := binary.Append([]byte("MM\x00*...."), binary.BigEndian, samples)
	length := uint32(len(file) - header)
	binary.BigEndian.PutUint32(file[4:], uint32(len(file)))
	tags = append(tags, [][2]uint32{
		{256, uint32(count)}, {257, 1}, {258, 8 * length / uint32(count)}, {262, 1}, {273, header}, {279, length},
	}...)
	file = binary.BigEndian.AppendUint16(file, uint16(len(tags)))
	for _, tag := range tags {
		file, _ = binary.Append(file, binary.BigEndian, []uint32{tag[0]<<16 | 4, 1, tag[1]})
	}
	return append(file, 0, 0, 0, 0)
}

func TestTIFFNumbersWithNoFixedWhite(t *testing.T) {
	signed, floating := [2]uint32{339, 2}, [2]uint32{339, 3}
	for name, c := range map[string]struct{ file, want []byte }{
		"ImageJ's 32 bits": {rowTIFF([]float32{10, 100, 200}, 3, floating), []byte{10, 100, 200}},
		"any range":        {rowTIFF([]float32{-3, float32(math.NaN()), -1, 3}, 4, floating), []byte{0, 0, 85, 255}},
		"signed":           {rowTIFF([]int16{-900, -300, 900}, 3, signed), []byte{0, 85, 255}},
		"white is zero":    {rowTIFF([]uint8{0, 55}, 2, [2]uint32{262, 0}), []byte{255, 200}},
		"mirrored":         {rowTIFF([]uint8{0, 55}, 2, [2]uint32{274, 2}), []byte{55, 0}},
		"low bit first":    {rowTIFF([]uint8{0x80, 0x0f}, 2, [2]uint32{266, 2}), []byte{1, 0xf0}},
	} {
		want := &image.Gray{Pix: c.want, Stride: len(c.want), Rect: image.Rect(0, 0, len(c.want), 1)}
		expectDecoded(t, name, c.file, want, 0)
	}
}

func TestARawFilesPreviewIsNoPhoto(t *testing.T) {
	for _, tag := range [][2]uint32{{254, 1}, {50706, 1}} {
		file := rowTIFF([]uint8{1, 2}, 2, tag)
		_, isRaw := imagefile.TIFFPages(bytes.NewReader(file))
		if _, err := coloursOf(file); !isRaw || !errors.Is(err, tiff.ErrRaw) {
			t.Errorf("with tag %d: %v, %v", tag[0], isRaw, err)
		}
	}
}

func TestTIFFPagesAreCounted(t *testing.T) {
	for file, want := range map[string]int{"three-pages.tif": 3, "ramp-16bit.tif": 1, "ramp.webp": 0} {
		got, isRaw := imagefile.TIFFPages(bytes.NewReader(contentOf(t, "testdata/"+file)))
		if got != want || isRaw {
			t.Errorf("%s has %d pages, want %d", file, got, want)
		}
	}
}

// FuzzTIFF calls the reader directly, since Decode would turn a panic into an error.
func FuzzTIFF(f *testing.F) {
	isOther := func(file string) bool { return filepath.Ext(file) != ".tif" }
	for _, file := range slices.DeleteFunc(faceFiles(f), isOther) {
		f.Add(contentOf(f, file))
	}
	f.Add(rowTIFF([]uint8{1, 2}, 2))
	f.Fuzz(func(t *testing.T, file []byte) {
		page, err := tiff.FirstPage(file)
		if err != nil || checkSize(page.Size.X, page.Size.Y) != nil || page.Size.X*page.Size.Y > 1<<16 {
			return
		}
		img, err := page.Decode(t.Context(), func(low, high float64) (_, _ float64) { return low, high })
		if err == nil && Grey(img).Rect.Size() != page.Size {
			t.Fatalf("%v in place of %v", img.Bounds(), page.Size)
		}
	})
}
