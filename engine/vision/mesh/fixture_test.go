package mesh

import (
	"encoding/csv"
	"image"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"gaborscope/engine/data/face"
	"gaborscope/engine/vision/picture"
)

const (
	demoFront = "testdata/demo/p001_front_1.jpg"
	demoLeft  = "testdata/demo/p002_left_0.jpg"
)

// shared returns the path of real photos, or skips the test.
func shared(t testing.TB, name string) string {
	path := filepath.Join("../../../../shared", name)
	_, err := os.Stat(path)
	if err != nil {
		t.Skipf("%s is not beside the repository", name)
	}
	return path
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decoded(t testing.TB, path string) *picture.Photo {
	t.Helper()
	photo, err := picture.Read(t.Context(), readFile(t, path), nil)
	if err != nil {
		t.Fatal(err)
	}
	return photo
}

func readPhoto(t testing.TB, path string) image.Image { return decoded(t, path).Colour() }

// record is a table's row, by column.
type record map[string]string

func (r record) number(t testing.TB, column string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func readTable(t testing.TB, path string) []record {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var records []record
	for _, row := range rows[1:] {
		r := record{}
		for i, name := range rows[0] {
			r[name] = row[i]
		}
		records = append(records, r)
	}
	return records
}

func sureFace(t testing.TB, finder *Finder, img image.Image) Face {
	t.Helper()
	faces := finder.Find(img)
	if len(faces) == 0 || faces[0].Verdict != Sure {
		t.Fatalf("none of %d faces is sure", len(faces))
	}
	return faces[0]
}

// staging turns and scales a photo about its centre, and puts that at a place in a plain frame.
type staging struct {
	frame          image.Point
	centre         face.Point
	scale, degrees float64
}

func (s staging) matrix(img image.Image) f64.Aff3 {
	sin, cos := math.Sincos(s.degrees * math.Pi / 180)
	sin *= s.scale
	cos *= s.scale
	x, y := float64(img.Bounds().Dx())/2, float64(img.Bounds().Dy())/2
	return f64.Aff3{cos, -sin, s.centre.X - cos*x + sin*y, sin, cos, s.centre.Y - sin*x - cos*y}
}

func (s staging) photo(img image.Image) *image.RGBA {
	frame := image.NewRGBA(image.Rectangle{Max: s.frame})
	draw.Draw(frame, frame.Rect, image.NewUniform(img.At(0, 0)), image.Point{}, draw.Src)
	s.draw(frame, img)
	return frame
}

func (s staging) draw(frame *image.RGBA, img image.Image) {
	var sampler xdraw.Transformer = xdraw.ApproxBiLinear
	if s.scale < 1 {
		sampler = xdraw.BiLinear
	}
	sampler.Transform(frame, s.matrix(img), img, img.Bounds(), draw.Src, nil)
}

func (s staging) eyes(img image.Image, eyes face.Eyes) face.Eyes {
	m := s.matrix(img)
	move := func(p face.Point) face.Point {
		x, y := p.X+0.5, p.Y+0.5
		return face.Point{X: m[0]*x + m[1]*y + m[2] - 0.5, Y: m[3]*x + m[4]*y + m[5] - 0.5}
	}
	return face.Eyes{Left: move(eyes.Left), Right: move(eyes.Right)}
}

func centred(side int, scale, degrees float64) staging {
	return staging{image.Pt(side, side), face.Point{X: float64(side) / 2, Y: float64(side) / 2}, scale, degrees}
}

// worseError is the miss of the worse eye, as a share of the true eye distance.
func worseError(found, truth face.Eyes) float64 {
	return max(found.Left.Distance(truth.Left), found.Right.Distance(truth.Right)) / truth.Distance()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
