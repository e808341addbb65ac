package mesh

import (
	"image"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/face"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/picture"
)

func TestDemoEyesAreFound(t *testing.T) {
	people := 2
	if *everyone {
		people = 100
	}
	folder := demotest.Folder(t, people)
	var finder Finder
	var misses []float64
	for _, row := range readTable(t, filepath.Join(folder, "labels.csv")) {
		truth := face.Eyes{
			Left:  face.Point{X: row.number(t, "left_eye_x"), Y: row.number(t, "left_eye_y")},
			Right: face.Point{X: row.number(t, "right_eye_x"), Y: row.number(t, "right_eye_y")},
		}
		found := sureFace(t, &finder, readPhoto(t, filepath.Join(folder, row["file"])))
		misses = append(misses, worseError(found.Eyes(), truth))
	}
	t.Logf("the worse eye misses by %.3f at the median, and at most by %.3f", median(misses), slices.Max(misses))
	if median(misses) > 0.05 || slices.Max(misses) > 0.2 {
		t.Error("the eyes are too far from where they were drawn")
	}
}

func TestTheFaceFollowsThePhoto(t *testing.T) {
	img := readPhoto(t, demoFront)
	var finder Finder
	plain := sureFace(t, &finder, img)
	for name, s := range map[string]staging{
		"tilted clockwise":       centred(300, 1, 45),
		"tilted anticlockwise":   centred(300, 1, -45),
		"small":                  {image.Pt(700, 500), face.Point{X: 550, Y: 130}, 0.7, 0},
		"too small for one look": {image.Pt(1500, 1000), face.Point{X: 1200, Y: 300}, 0.7, 0},
		"24 megapixels":          {image.Pt(6000, 4000), face.Point{X: 2000, Y: 2200}, 9, 10},
	} {
		t.Run(name, func(t *testing.T) {
			found := sureFace(t, &finder, s.photo(img))
			miss := max(
				worseError(found.Eyes(), s.eyes(img, plain.Eyes())),
				worseError(found.SteadyEyes(), s.eyes(img, plain.SteadyEyes())),
			)
			if miss > 0.05 || math.Abs(found.Roll-plain.Roll-s.degrees) > 2 {
				t.Errorf("the eyes miss by %.3f, and the roll goes from %.1f to %.1f", miss, plain.Roll, found.Roll)
			}
		})
	}
}

func TestTheLargerFaceComesFirst(t *testing.T) {
	frame := image.Pt(900, 500)
	group := staging{frame, face.Point{X: 150, Y: 250}, 1, 0}.photo(readPhoto(t, demoFront))
	staging{frame, face.Point{X: 600, Y: 250}, 1.6, 0}.draw(group, readPhoto(t, demoLeft))
	var finder Finder
	faces := finder.Find(group)
	if len(faces) != 2 || !faces[0].Covers(face.Point{X: 600, Y: 250}) || !faces[1].Covers(face.Point{X: 150, Y: 250}) {
		t.Fatalf("found %d faces, want the right one and then the left", len(faces))
	}
	for _, want := range faces {
		rough := want.Eyes()
		rough.Span = 0
		rough.Left.Y += 0.15 * want.Size
		got, ok := finder.Refit(group, rough)
		if !ok || worseError(got.Eyes(), want.Eyes()) > 0.05 {
			t.Errorf("a refit gave the eyes %v, want %v", got.Eyes(), want.Eyes())
		}
	}
	for _, eyes := range []face.Eyes{
		{},
		{Left: face.Point{X: 300, Y: 30}, Right: face.Point{X: 320, Y: 30}},
		{Left: face.Point{X: math.NaN()}, Right: face.Point{X: 1e30}},
	} {
		_, ok := finder.Refit(group, eyes)
		if ok {
			t.Errorf("a refit found a face at %v", eyes)
		}
	}
}

func TestSureFacesComeBeforeLargerOnes(t *testing.T) {
	sized := func(verdict Verdict, size float64) Face { return Face{Verdict: verdict, Pose: Pose{Size: size}} }
	s := search{faces: []Face{sized(Doubtful, 3), sized(Sure, 1), sized(Profile, 4), sized(Sure, 2)}}
	faces := s.mainFirst()
	for i, want := range []float64{2, 1, 4, 3} {
		if faces[i].Size != want {
			t.Errorf("face %d has size %g, want %g", i, faces[i].Size, want)
		}
	}
}

func TestEveryKindOfImageGivesTheSameFace(t *testing.T) {
	img := readPhoto(t, demoFront)
	var finder Finder
	want := sureFace(t, &finder, img)
	grey := decoded(t, demoFront).Luma()
	for _, other := range []image.Image{picture.RGBA(img, img.Bounds()), grey} {
		got := sureFace(t, &finder, other)
		if worseError(got.Eyes(), want.Eyes()) > 0.03 {
			t.Errorf("%T has the eyes %v, want %v", other, got.Eyes(), want.Eyes())
		}
	}
}

func TestNothingIsSureInNoiseOfAnySize(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	var finder Finder
	for _, size := range []image.Point{{0, 0}, {1, 1}, {2, 3}, {1, 900}, {5000, 3}, {17, 17}, {92, 112}, {801, 603}} {
		area := image.Rectangle{Max: size}
		grey := image.NewGray(area)
		colour := image.NewRGBA(area)
		jpeg := image.NewYCbCr(area, image.YCbCrSubsampleRatio420)
		for _, pix := range [][]uint8{grey.Pix, colour.Pix, jpeg.Y, jpeg.Cb, jpeg.Cr} {
			_, _ = random.Read(pix)
		}
		for _, img := range []image.Image{grey, colour, jpeg, image.NewGray(area)} {
			faces := finder.Find(img)
			if len(faces) > 0 && faces[0].Verdict == Sure {
				t.Errorf("%T of %v has a sure face", img, size)
			}
			refitted, _ := finder.Refit(img, face.Eyes{Right: face.Point{X: float64(size.X) / 2}})
			if refitted.Verdict == Sure {
				t.Errorf("%T of %v has a sure refit", img, size)
			}
		}
	}
}

func TestPointsDependOnThePhotoAlone(t *testing.T) {
	front := readPhoto(t, demoFront)
	photos := []image.Image{front, readPhoto(t, demoLeft), centred(700, 1, 20).photo(front)}
	var want [][]Face
	for _, img := range photos {
		want = append(want, new(Finder).Find(img))
	}
	err := parallel.With(t.Context(), 12, func() *Finder { return new(Finder) }, func(finder *Finder, i int) error {
		got := finder.Find(photos[i%3])
		if len(got) == 0 || !reflect.DeepEqual(got, want[i%3]) {
			t.Errorf("photo %d gave other points in turn %d", i%3, i)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func BenchmarkFind(b *testing.B) {
	portrait := readPhoto(b, demoFront)
	for name, img := range map[string]image.Image{"portrait": portrait, "large": centred(4900, 12, 0).photo(portrait)} {
		b.Run(name, func(b *testing.B) {
			var finder Finder
			for b.Loop() {
				finder.Find(img)
			}
		})
	}
}
