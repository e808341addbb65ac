package study_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gaborscope/engine/study/features"
	"gaborscope/engine/vision/align"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/face"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/health"
	"gaborscope/engine/vision/picture"
)

var byEyes = study.Selection{Align: crops.ByEyes, Frame: face.DetectionFrame()}

func demoFaces(t *testing.T, people int) *dataset.Dataset {
	demotest.Home(t)
	return studytest.Must(importer.Open(t.Context(), demotest.Folder(t, people), importer.Options{}))(t)
}

func greyPhoto(t *testing.T, d *dataset.Dataset, row int) *image.Gray {
	photo := studytest.Must(crops.Photo(d, row))(t)
	saved := studytest.Must(picture.Read(t.Context(), jpegOf(t, photo, 100), nil))(t)
	return saved.Grey(saved.Bounds())
}

func jpegOf(t *testing.T, img image.Image, quality int) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// edits are what happens to photos. Each may change its argument.
var edits = []func(*image.Gray) *image.Gray{
	func(g *image.Gray) *image.Gray { return g }, // only saved again
	func(g *image.Gray) *image.Gray { return picture.ResizeGrey(g, g.Rect.Size().Mul(4).Div(5)) },
	func(g *image.Gray) *image.Gray {
		for row := range slices.Chunk(g.Pix, g.Stride) {
			slices.Reverse(row)
		}
		return g
	},
	func(g *image.Gray) *image.Gray {
		for i, v := range g.Pix {
			g.Pix[i] = uint8(min(int(v)*9/8+5, 255))
		}
		return g
	},
	func(g *image.Gray) *image.Gray { return g.SubImage(g.Rect.Inset(g.Rect.Dx() / 40)).(*image.Gray) },
}

// withCopies returns each demo person's first photo, with no eyes given, and then an edited copy of each
// under another ID. With tight, the photos are ready-made crops.
func withCopies(t *testing.T, demo *dataset.Dataset, tight bool) *dataset.Dataset {
	people := len(demo.Faces) / 10
	d := &dataset.Dataset{Root: t.TempDir(), SubjectFrom: "the test", Faces: make([]dataset.Face, 2*people)}
	for person := range people {
		photo := greyPhoto(t, demo, 10*person)
		if tight {
			photo = align.Grey(photo, demo.Faces[10*person].Eyes, face.SquareFrame())
		}
		id := strconv.Itoa(person)
		d.Faces[person] = dataset.Face{File: "a" + id, Subject: "a" + id, Pixels: jpegOf(t, photo, 95)}
		edited := edits[person%len(edits)](photo)
		d.Faces[people+person] = dataset.Face{File: "b" + id, Subject: "b" + id, Pixels: jpegOf(t, edited, 80)}
	}
	return d
}

func TestCoinTossesScoreChanceDespiteCopies(t *testing.T) {
	const people, tosses = 30, 20
	demo := demoFaces(t, people)
	for _, mode := range []crops.Mode{crops.ByFace, crops.ByShape, crops.None} {
		d := withCopies(t, demo, mode == crops.None)
		settings := detect.Defaults()
		settings.Align = mode
		settings.Features = []string{features.Raw}
		settings.C = 100 // quick to learn a photo by heart
		for toss := range tosses {
			order := rand.New(rand.NewPCG(5, uint64(toss))).Perm(people)
			name := "coin" + strconv.Itoa(toss)
			studytest.SetLabel(d, name, func(row int) bool { return order[row%people]%2 == 0 })
			settings.Labels = append(settings.Labels, name)
		}
		meanEER := func(s study.Selection) (mean float64) {
			faces := studytest.Must(study.Load(t.Context(), d, s, parallel.Silent))(t)
			result := studytest.Must(detect.Run(t.Context(), faces, settings, parallel.Silent, nil))(t)
			for _, detector := range result.Detectors {
				mean += detector.EER / tosses
			}
			return mean
		}
		unguarded := settings.Selection
		unguarded.EveryPhoto = true
		guarded, leaking := meanEER(settings.Selection), meanEER(unguarded)
		t.Logf("%s: EER %.3f, and %.3f with no search for copies", mode, guarded, leaking)
		if guarded < 0.43 || guarded > 0.57 || leaking > 0.25 {
			t.Errorf("%s: the first should be chance, and the second far below", mode)
		}
	}
}

func TestCopiesAreListedKeptAndNeverParted(t *testing.T) {
	const people = 5
	d := withCopies(t, demoFaces(t, people), true)
	faces := studytest.AsTheyAre(t, d, byEyes)
	if faces.Len() != 2*people || !slices.Equal(faces.Subjects, []string{"a0+b0", "a1+b1", "a2+b2", "a3+b3", "a4+b4"}) {
		t.Fatalf("%d faces of %v", faces.Len(), faces.Subjects)
	}
	findings := studytest.Must(health.Check(t.Context(), d, faces.Crops))(t)
	for row, f := range d.Faces {
		twin := d.Faces[(row+people)%(2*people)]
		want := crops.Copy{Of: twin.File, Near: true, Subjects: [2]string{f.Subject, twin.Subject}}
		got := health.First(findings, row)
		if got != want {
			t.Errorf("%s has the problem %v", f.File, got)
		}
	}

	studytest.SetLabel(d, "train", func(row int) bool { return row < 2 || row == people })
	sides := studytest.Must(faces.Sides("train"))(t)
	if !slices.Equal(sides, []dataset.Truth{1, 1, -1, -1, -1, 1, 0, -1, -1, -1}) {
		t.Errorf("the split is %v", sides)
	}
}

func TestOnlyCopiesOfOnePersonAreKeptFromTheProbes(t *testing.T) {
	demo := demoFaces(t, 1)
	photo := greyPhoto(t, demo, 0)
	eyes := demo.Faces[0].Eyes
	cut := func() *image.Gray { return align.Grey(photo, eyes, face.SquareFrame()) }
	pictures := []*image.Gray{cut()}
	for _, edit := range edits {
		pictures = append(pictures, edit(cut()))
	}
	eyes.Left.X++
	eyes.Right.X++
	pictures = append(pictures, cut()) // the next frame of a video
	d := &dataset.Dataset{Root: t.TempDir(), SubjectFrom: "the test"}
	for i, p := range pictures {
		d.Faces = append(d.Faces, dataset.Face{File: strconv.Itoa(i), Subject: "a", Pixels: jpegOf(t, p, 95-i)})
	}
	faces := studytest.AsTheyAre(t, d, byEyes)
	probes, err := faces.CopiedProbes(t.Context(), []dataset.Truth{1, -1, -1, -1, -1, -1, -1})
	if err != nil || faces.Len() != len(pictures) || !slices.Equal(probes, []int{1, 2, 3, 4, 5}) {
		t.Errorf("%v of %d faces: %v", probes, faces.Len(), err)
	}
}

func TestSetsWithoutCopiesHaveNone(t *testing.T) {
	expectNone := func(t *testing.T, d *dataset.Dataset) {
		set := studytest.Must(crops.Load(t.Context(), d, nil, crops.Settings{Frame: byEyes.Frame}, parallel.Silent))(t)
		for _, finding := range studytest.Must(health.Check(t.Context(), d, set))(t) {
			if finding.Problem.Kind() == crops.Duplicate {
				t.Errorf("%s: %v", d.Faces[finding.Face].File, finding)
			}
		}
	}
	expectNone(t, demoFaces(t, 12))
	for _, name := range []string{"orl", "crops-70x100", "crops-128"} {
		t.Run(name, func(t *testing.T) { expectNone(t, studytest.Real(t, name)) })
	}
}
