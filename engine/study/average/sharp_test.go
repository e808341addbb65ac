package average

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/face"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/head"
	"gaborscope/engine/vision/mesh"
	"gaborscope/engine/vision/warp"
)

func sharpOf(t *testing.T, d *dataset.Dataset, change func(*Settings)) *Result {
	s := Defaults()
	s.Colour = true
	s.Where = []string{"view=front"}
	change(&s)
	faces := studytest.Must(study.Load(t.Context(), d, s.Selection, parallel.Silent))(t)
	return studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t)
}

func TestEveryGroupHasAPictureBeforeAnyPhotoIsRead(t *testing.T) {
	demotest.Home(t)
	d := studytest.Must(importer.Open(t.Context(), demotest.Folder(t, 4), importer.Options{}))(t)
	s := Defaults()
	s.Colour, s.Size, s.By = true, 200, "view"
	faces := studytest.Must(study.Load(t.Context(), d, s.Selection, parallel.Silent))(t)
	var snapshots []*Result
	watch := func(snapshot *Result) { snapshots = append(snapshots, snapshot) }
	watched := studytest.Must(Run(t.Context(), faces, s, parallel.Silent, watch))(t)
	unwatched := studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t)
	if len(snapshots) == 0 || !snapshots[0].Partial || watched.Partial {
		t.Fatal("the snapshots, and only they, should be partial")
	}
	if !snapshots[0].ShowsIndividuals() || watched.ShowsIndividuals() {
		t.Error("a draft may hold a single photo, and the finished averages do not")
	}
	for n, g := range watched.Groups {
		if !slices.Equal(g.Sharp.Picture.Pix, unwatched.Groups[n].Sharp.Picture.Pix) {
			t.Errorf("watching changed the average of %s", g.Name)
		}
		draft := snapshots[0].Groups[n].Sharp
		if draft.Picture.Rect != g.Sharp.Picture.Rect || len(draft.Shape) != len(g.Sharp.Shape) {
			t.Fatalf("the draft of %s is framed unlike its average", g.Name)
		}
		nose := draft.Picture.RGBAAt(int(draft.Shape[3].X), int(draft.Shape[3].Y))
		if nose.R != nose.B || nose.R < 60 {
			t.Errorf("the first draft of %s has %v at its nose, and not the grey average", g.Name, nose)
		}
	}
}

func TestThePointsLieOnTheAveragedFace(t *testing.T) {
	demotest.Home(t)
	d := studytest.Must(importer.Open(t.Context(), demotest.Folder(t, 4), importer.Options{}))(t)
	for _, closeUp := range []bool{false, true} {
		r := sharpOf(t, d, func(s *Settings) { s.Size, s.CloseUp = 200, closeUp })
		sharp := r.Groups[0].Sharp
		size := sharp.Picture.Rect.Size()
		found := new(mesh.Finder).Find(sharp.Picture)
		if r.Scheme.Basis != FoundPoints || max(size.X, size.Y) != 200 || len(found) != 1 {
			t.Fatalf("basis %d, size %v, %d faces", r.Scheme.Basis, size, len(found))
		}
		eyes := found[0].Eyes()
		miss := max(eyes.Left.Distance(sharp.Shape[0]), eyes.Right.Distance(sharp.Shape[1]))
		if miss > 0.05*eyes.Distance() || closeUp != (eyes.Distance() > 80) {
			t.Errorf("the eyes are at %v, and their points at %v", eyes, sharp.Shape[:2])
		}
	}
	own := sharpOf(t, d, func(s *Settings) { s.Size = 4000 })
	if own.Groups[0].Sharp.Picture.Rect.Dy() > 1000 || len(own.Remarks) != 1 {
		t.Errorf("the picture is %v, with the notes %v", own.Groups[0].Sharp.Picture.Rect, own.Remarks)
	}
}

func TestNothingJutsFromTheFarCheekOfATurnedAverage(t *testing.T) {
	sharp := sharpOf(t, studytest.Real(t, "london"), func(s *Settings) {
		s.Where = []string{"view=left_3quarter", "expression=neutral", "face_gender=male"}
	}).Groups[0].Sharp
	whole := sharp.Shape[:head.FacePoints].Bounds()
	x := whole.Min.X - whole.Dx()/40
	for y := int(sharp.Shape[0].Y); y < whole.Max.Y; y++ {
		if green := sharp.Picture.RGBAAt(x, y).G; green < 180 {
			t.Fatalf("the pale backdrop has a green of %d at %d, %d", green, x, y)
		}
	}
}

func TestOfMixedViewsOnlyTheFrontsAreBlended(t *testing.T) {
	r := sharpOf(t, studytest.Real(t, "london"), func(s *Settings) {
		s.Where, s.Size = []string{"face_eth=east_asian", "expression=neutral"}, 64
	})
	g := r.Groups[0]
	for _, sample := range g.Sharp.Samples {
		if !strings.Contains(r.Cohort.Files[sample], "front") {
			t.Errorf("%s was blended", r.Cohort.Files[sample])
		}
	}
	if 3*len(g.Sharp.Samples) != g.Count || r.Shortfall != (Shortfall{Turned: 2 * g.Count / 3}) || len(r.Remarks) != 1 {
		t.Errorf("%d of %d photos, with the notes %v", len(g.Sharp.Samples), g.Count, r.Remarks)
	}
}

// mouthContrast is the steepest mean change of green down a band through the middle of the lips.
func mouthContrast(s Sharp) (steepest float64) {
	apart := s.Shape[0].Distance(s.Shape[1])
	middle := face.Eyes{Left: s.Shape[0], Right: s.Shape[1]}.Middle()
	for y := int(middle.Y + 0.9*apart); y < int(middle.Y+1.35*apart); y++ {
		change := 0.0
		for x := int(middle.X - 0.2*apart); x < int(middle.X+0.2*apart); x++ {
			change += math.Abs(float64(s.Picture.RGBAAt(x, y+1).G) - float64(s.Picture.RGBAAt(x, y-1).G))
		}
		steepest = max(steepest, change/(0.4*apart))
	}
	return steepest
}

func TestFoundPointsAreNearlyAsSharpAsHandPlacedOnes(t *testing.T) {
	d := studytest.Real(t, "london")
	women := func(s *Settings) { s.Where = []string{"view=front", "expression=neutral", "face_gender=female"} }
	byHand := sharpOf(t, d, women)
	one := slices.IndexFunc(d.Faces, func(f dataset.Face) bool { return f.File == byHand.Cohort.Files[9] })
	d.Faces[one].Landmarks = nil
	found := sharpOf(t, d, women)
	if byHand.Scheme.Basis != OwnPoints || len(byHand.Scheme.Lines) != 44 || found.Scheme.Basis != FoundPoints {
		t.Fatalf("the bases are %d and %d", byHand.Scheme.Basis, found.Scheme.Basis)
	}
	share := mouthContrast(found.Groups[0].Sharp) / mouthContrast(byHand.Groups[0].Sharp)
	if share < 0.75 {
		t.Errorf("the mouth has %.0f%% of the contrast", 100*share)
	}
	round := headContrast(found.Groups[0].Sharp) / headContrast(byHand.Groups[0].Sharp)
	t.Logf("of the contrast by hand, the mouth has %.3f and the head's edge %.3f", share, round)
	if points := found.Template(found.Groups[0].Sharp).Points; round < 1.2 || len(points) != 189 {
		t.Errorf("the head's edge has %.0f%% of the contrast, and the template %d points", 100*round, len(points))
	}
}

func TestAPhotoCountsOnlyWhereItReaches(t *testing.T) {
	sum := newBlend(image.Pt(3, 1))
	sum.add(&image.NRGBA{Pix: []uint8{100, 0, 0, 255, 100, 0, 0, 255, 9, 9, 9, 0}}, true)
	sum.add(&image.NRGBA{Pix: []uint8{200, 0, 0, 255, 7, 7, 7, 0, 9, 9, 9, 0}}, true)
	got := sum.picture().Pix
	if got[0] != 150 || got[4] != 100 || got[8] < 149 || got[9] > 0 {
		t.Errorf("both, one and neither gave %v", got)
	}
}

func TestAMorphMovesShapeAndColourAndGoesBeyond(t *testing.T) {
	spot := func(x int, red uint8) Sharp {
		picture := image.NewRGBA(image.Rect(0, 0, 64, 64))
		for i := range 25 {
			picture.SetRGBA(x-2+i%5, 30+i/5, color.RGBA{R: red, A: 255})
		}
		shape := warp.Shape{{X: float64(x), Y: 32}, {X: 5, Y: 5}, {X: 58, Y: 5}, {X: 5, Y: 58}, {X: 58, Y: 58}}
		return Sharp{Picture: picture, Shape: shape}
	}
	from := spot(24, 100)
	to := spot(36, 160)
	for share, want := range map[float64][2]int{-0.5: {18, 70}, 0: {24, 100}, 0.5: {30, 130}, 1.5: {42, 190}} {
		morph := Morph(from, to, share)
		if int(morph.RGBAAt(want[0], 32).R) != want[1] || morph.RGBAAt(want[0]+6, 32).R != 0 {
			t.Errorf("at %g the spot is %v", share, morph.RGBAAt(want[0], 32))
		}
	}
}

func BenchmarkMorph(b *testing.B) {
	from := Sharp{Picture: image.NewRGBA(image.Rect(0, 0, UsualSize, UsualSize))}
	for _, p := range mesh.Canonical().Points {
		from.Shape = append(from.Shape, p.Flat())
	}
	centred := align.Placement{Origin: face.Point{X: 256, Y: 256}, Across: face.Point{X: 16}}
	from.Shape = from.Shape.Moved(centred.InPhoto)
	for b.Loop() {
		Morph(from, from, 0.5)
	}
}

// headContrast is the steepest change of green along each of a fan of rays, beyond the face, averaged over the rays.
func headContrast(s Sharp) (mean float64) {
	apart := s.Shape[0].Distance(s.Shape[1])
	middle := face.Eyes{Left: s.Shape[0], Right: s.Shape[1]}.Middle()
	for degrees := -110; degrees <= 110; degrees++ {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		at := func(length float64) float64 {
			return float64(s.Picture.RGBAAt(int(middle.X+length*sin), int(middle.Y+0.3*apart-length*cos)).G)
		}
		steepest := 0.0
		for length := 1.15 * apart; length < 2.3*apart; length++ {
			steepest = max(steepest, math.Abs(at(length+1.5)-at(length-1.5)))
		}
		mean += steepest / 221
	}
	return mean
}

func TestNothingJutsFromUnderTheEars(t *testing.T) {
	r := sharpOf(t, studytest.Real(t, "london"), func(s *Settings) {
		s.Where, s.By = []string{"view=front", "expression=smiling"}, "face_gender"
	})
	for _, g := range r.Groups {
		const leftJaw, rightJaw = 2 + 58, 2 + 288 // level with the mouth
		shape := g.Sharp.Shape
		off := 0.08 * shape[0].Distance(shape[1])
		for jaw, outwards := range map[int]float64{leftJaw: -off, rightJaw: off} {
			green := g.Sharp.Picture.RGBAAt(int(shape[jaw].X+outwards), int(shape[jaw].Y)).G
			if green < 150 {
				t.Errorf("%s: beside the jaw, the pale backdrop has a green of %d", g.Name, green)
			}
		}
	}
}
