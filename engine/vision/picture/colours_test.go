package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// adobeProfile is the least ICC profile of Adobe RGB (1998): its colorants under D50, and one gamma.
func adobeProfile() []byte {
	fixed := func(values ...float64) (numbers []byte) {
		for _, v := range values {
			numbers = binary.BigEndian.AppendUint32(numbers, uint32(math.Round(v*65536)))
		}
		return numbers
	}
	xyz := func(x, y, z float64) string { return "XYZ \x00\x00\x00\x00" + string(fixed(x, y, z)) }
	const gamma = "curv\x00\x00\x00\x00\x00\x00\x00\x01\x02\x33\x00\x00"
	tags := [][2]string{
		{"rXYZ", xyz(0.60974, 0.31111, 0.01947)}, {"gXYZ", xyz(0.20528, 0.62567, 0.06087)},
		{"bXYZ", xyz(0.14919, 0.06322, 0.74457)}, {"rTRC", gamma}, {"gTRC", gamma}, {"bTRC", gamma},
	}
	head := make([]byte, 128)
	copy(head[8:], "\x02\x10\x00\x00mntrRGB XYZ ")
	copy(head[36:], "acsp")
	copy(head[68:], fixed(0.9642, 1, 0.8249))
	head = binary.BigEndian.AppendUint32(head, uint32(len(tags)))
	start := len(head) + 12*len(tags)
	var body []byte
	for _, tag := range tags {
		head = binary.BigEndian.AppendUint32(append(head, tag[0]...), uint32(start+len(body)))
		head = binary.BigEndian.AppendUint32(head, uint32(len(tag[1])))
		body = append(body, tag[1]...)
	}
	binary.BigEndian.PutUint32(head, uint32(start+len(body)))
	return append(head, body...)
}

// fromAdobe is the textbook conversion, which shares nothing with the library.
func fromAdobe(stored color.RGBA) color.RGBA {
	linear := func(v uint8) float64 { return math.Pow(float64(v)/255, 563.0/256) }
	encode := func(v float64) uint8 {
		v = min(max(v, 0), 1)
		if v <= 0.0031308 {
			return uint8(math.Round(255 * 12.92 * v))
		}
		return uint8(math.Round(255 * (1.055*math.Pow(v, 1/2.4) - 0.055)))
	}
	r, g, b := linear(stored.R), linear(stored.G), linear(stored.B)
	return color.RGBA{encode(1.39836*r - 0.39836*g), encode(g), encode(1.04293*b - 0.04293*g), 0xff}
}

func withPNGChunk(file []byte, name, body string) []byte {
	return slices.Concat(file[:33], chunkOf(name, []byte(body)), file[33:])
}

func withPNGProfile(file, profile []byte) []byte {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write(profile)
	_ = packer.Close()
	return withPNGChunk(file, "iCCP", "name\x00\x00"+packed.String())
}

// withJPEGProfile stores a profile in two parts, as a large one must be.
func withJPEGProfile(file, profile []byte) []byte {
	segment := func(number byte, part []byte) []byte {
		head := binary.BigEndian.AppendUint16([]byte{0xff, profileMarker}, uint16(16+len(part)))
		return slices.Concat(head, []byte("ICC_PROFILE\x00"), []byte{number, 2}, part)
	}
	return slices.Concat(file[:2], segment(1, profile[:100]), segment(2, profile[100:]), file[2:])
}

func mustRead(t testing.TB, file []byte) *Photo {
	t.Helper()
	photo, err := Read(t.Context(), file, nil)
	if err != nil {
		t.Fatal(err)
	}
	return photo
}

func skinTones(side int) *image.RGBA {
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for pixel := range slices.Chunk(img.Pix, 4) {
		red := 40 + random.IntN(216)
		copy(pixel, []uint8{uint8(red), uint8(red * (60 + random.IntN(41)) / 100), uint8(red * 7 / 10), 0xff})
	}
	return img
}

func TestAProfileIsApplied(t *testing.T) {
	stored := skinTones(64)
	for name, file := range map[string][]byte{
		"PNG":  withPNGProfile(encoded(t, png.Encode, stored), adobeProfile()),
		"JPEG": withJPEGProfile(encoded(t, encodeJPEG, stored), adobeProfile()),
	} {
		photo := mustRead(t, file)
		want := drawn(image.NewRGBA(stored.Rect), photo.Stored()).(*image.RGBA)
		for i := range 64 * 64 {
			want.SetRGBA(i%64, i/64, fromAdobe(want.RGBAAt(i%64, i/64)))
		}
		mean, largest := gaps(RGBA(photo.Colour(), want.Rect).Pix, want.Pix)
		if mean > 0.2 || largest > 3 || photo.Doubt != 0 {
			t.Errorf("%s is off by %.2f, at most by %d, with doubt %d", name, mean, largest, photo.Doubt)
		}
		part := image.Rect(10, 20, 30, 50)
		_, largest = gaps(photo.Grey(part).Pix, Grey(RGBA(want, part)).Pix)
		small := image.Rect(0, 0, 4, 4)
		mean, _ = gaps(RGBA(photo.Thumbnail(4), small).Pix, RGBA(Shrink(want, 4), small).Pix)
		if largest > 1 || mean > 2 { // a thumbnail is averaged first
			t.Errorf("%s: a part's greys are off by %d, and the thumbnail by %.1f", name, largest, mean)
		}
	}
}

func TestAProfileReachesGreysButNotTheBackdrop(t *testing.T) {
	want := greyOf(24, 16, func(x, y int) int {
		level := ramp().GrayAt(x, y).Y
		return int(fromAdobe(color.RGBA{level, level, level, 0xff}).G)
	})
	expectDecoded(t, "grey", withPNGProfile(rampFiles(t)["grey PNG"], adobeProfile()), want, 1)
	unseen := withPNGProfile(encoded(t, png.Encode, image.NewNRGBA(image.Rect(0, 0, 2, 2))), adobeProfile())
	expectDecoded(t, "clear", unseen, greyOf(2, 2, func(_, _ int) int { return 128 }), 0)
}

func TestCodePointsAreApplied(t *testing.T) {
	stored := image.NewRGBA(image.Rect(0, 0, 1, 1))
	copy(stored.Pix, []uint8{234, 51, 35, 0xff}) // sRGB's red in Display P3
	file := withPNGChunk(encoded(t, png.Encode, stored), "cICP", "\x0c\x0d\x00\x01")
	got := RGBA(mustRead(t, file).Colour(), stored.Rect).Pix
	if got[0] < 253 || got[1] > 8 || got[2] > 8 {
		t.Errorf("got %v", got)
	}
}

func TestColoursThatCannotBeTrustedAreDoubted(t *testing.T) {
	files := rampFiles(t)
	adobeEntry := append(exifOf(binary.LittleEndian, 1), "\x01\x00\x02\x00\x04\x00\x00\x00R03\x00"...)
	for name, c := range map[string]struct {
		file []byte
		want ColourDoubt
	}{
		"cut short":  {withPNGProfile(files["colour PNG"], adobeProfile()[:200]), UnusableProfile},
		"not packed": {withPNGChunk(files["colour PNG"], "iCCP", "name\x00\x00words"), UnusableProfile},
		"camera":     {withJPEGExif(files["colour JPEG"], adobeEntry), AdobeWithoutProfile},
	} {
		expectDecoded(t, name, c.file, ramp(), 2)
		if got := mustRead(t, c.file).Doubt; got != c.want {
			t.Errorf("%s has doubt %d", name, got)
		}
	}
}

func boxOf(name string, content ...string) string {
	joined := strings.Join(content, "")
	return string(binary.BigEndian.AppendUint32(nil, uint32(8+len(joined)))) + name + joined
}

func TestOnlyThePrimaryPictureMakesAHEICFileHDR(t *testing.T) {
	const plain = "\x00\x00\x00\x00"
	spaces := map[string]colourSpace{"\x00\x01": {primaries: 9, transfer: 16}, "\x00\x02": {icc: "p3"}}
	for primary, want := range spaces {
		properties := boxOf("ipco", boxOf("colr", "nclx\x00\x09\x00\x10\x00\x09\x80"), boxOf("colr", "profp3"))
		associations := boxOf("ipma", plain, "\x00\x00\x00\x02", "\x00\x01\x01\x81", "\x00\x02\x01\x82")
		file := boxOf("ftyp", "heic") +
			boxOf("meta", plain, boxOf("pitm", plain, primary), boxOf("iprp", properties, associations))
		if got := statedSpace([]byte(file)); got != want {
			t.Errorf("item %q has %+v", primary, got)
		}
		for length := range len(file) {
			statedSpace([]byte(file[:length]))
		}
	}
}

func TestKindsThatCannotBeShownAreNamed(t *testing.T) {
	files := rampFiles(t)
	frame := func(start string) []byte {
		return bytes.Replace(files["grey JPEG"], []byte("\xff\xc0\x00\x0b\x08"), []byte(start), 1)
	}
	hlg := contentOf(t, "testdata/face/phone/video-range.heic")
	hlg[bytes.Index(hlg, []byte("nclx"))+7] = 18
	for _, c := range []struct {
		name string
		file []byte
	}{
		{"12-bit", frame("\xff\xc1\x00\x0b\x0c")}, {"lossless", frame("\xff\xc3\x00\x0b\x08")},
		{"arithmetic", frame("\xff\xc9\x00\x0b\x08")},
		{"HDR", withPNGChunk(files["16-bit PNG"], "cICP", "\x09\x10\x00\x01")}, {"HDR", hlg},
		{"Lab", rowTIFF([]uint8{1}, 1, [2]uint32{262, 8})}, {"BigTIFF", []byte("II+\x00\x08\x00\x00\x00")},
		{"rare compression", rowTIFF([]uint8{1}, 1, [2]uint32{259, 50000})},
	} {
		if _, err := coloursOf(c.file); err == nil || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestRealProfilesGiveOneCheek(t *testing.T) {
	const folder = "../../../../shared/cases/photos/colour_profiles/"
	if _, err := os.Stat(folder); errors.Is(err, os.ErrNotExist) {
		t.Skip("the real photos are not beside the repository")
	}
	want := Shrink(mustRead(t, contentOf(t, folder+"srgb/face.jpg")).Colour(), 30).(*image.RGBA)
	for _, space := range []string{"a98", "rommrgb"} {
		got := Shrink(mustRead(t, contentOf(t, folder+space+"/face.jpg")).Colour(), 30).(*image.RGBA)
		if mean, largest := gaps(got.Pix, want.Pix); mean > 1 || largest > 5 {
			t.Errorf("%s is off by %.1f, and at most by %d", space, mean, largest)
		}
	}
}

func BenchmarkProfileOnAMegapixel(b *testing.B) {
	photo := mustRead(b, withJPEGProfile(encoded(b, encodeJPEG, skinTones(1000)), adobeProfile()))
	for b.Loop() {
		photo.Colour()
	}
}
