package stimuli

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo/demotest"
	"gaborscope/engine/data/face"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/numeric/fourier"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/align"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/mesh"
)

// portraits are the front views of a few of London's people, who smile in every second one.
func portraits(t *testing.T, size int) (*study.Faces, Settings) {
	s := Portraits().Effective()
	s.Size = size
	s.Where = []string{"view=front", "subject=005", "subject=006", "subject=025", "subject=030"}
	return studytest.Must(study.Load(t.Context(), studytest.Real(t, "london"), s.Selection, parallel.Silent))(t), s
}

func meanGap(a, b image.Image) (gap float64) {
	first, second := greyOf(a).Pix, greyOf(b).Pix
	for i := range first {
		gap += math.Abs(float64(first[i])-float64(second[i])) / float64(len(first))
	}
	return gap
}

func TestNothingGivesTheAlignedPhotoAndMoreGivesMore(t *testing.T) {
	faces, s := portraits(t, 540)
	s.Change.Kind, s.Change.Groups.Along, s.Change.Amounts = Along, "expression=smiling", []float64{0, 40, 80}
	_, pictures := run(t, faces, s)
	for sample, row := range faces.Rows[:4] { // the neutral ones
		photo := studytest.Must(crops.Photo(faces.Data, row))(t)
		aligned := align.Colour(photo, faces.Crops.Faces[row].Anchor, s.Frame.Scaled(3))
		widths := lists.Map(pictures[sample], func(picture image.Image) float64 {
			points := new(mesh.Finder).Find(picture)[0].Points
			return points[61].Flat().Distance(points[291].Flat())
		})
		if gap := meanGap(aligned, pictures[sample][0]); gap > 0.3 || widths[1] < widths[0]+2 ||
			widths[2] < widths[1]+2 {
			t.Errorf("%s: 0%% is %.2f levels from the photo, and the mouth is %.1f wide", faces.Files[sample], gap,
				widths)
		}
	}
}

func TestAChangeOfColourLeavesTheTeeth(t *testing.T) {
	faces, s := portraits(t, 540)
	s.Change.Kind, s.Change.In, s.Change.Amounts = Along, ColourOnly, []float64{0, 100}
	s.Change.Groups.Along = "expression=smiling"
	_, pictures := run(t, faces, s)
	pair := pictures[slices.Index(faces.Files, "smiling_front/030_08.jpg")]
	points := new(mesh.Finder).Find(pair[0])[0].Points
	teeth := image.Pt(int(points[13].X+points[14].X)/2, int(points[13].Y+points[14].Y)/2)
	if before, after := pair[0].At(teeth.X, teeth.Y), pair[1].At(teeth.X, teeth.Y); before != after {
		t.Errorf("the teeth went from %v to %v", before, after)
	}
	if meanGap(pair[0], pair[1]) < 0.1 {
		t.Error("nothing else changed either")
	}
}

func TestAllTheWayGivesOneAverageOrASymmetricFace(t *testing.T) {
	faces, s := portraits(t, 200)
	faces = studytest.Must(study.Load(t.Context(), faces.Data, withFrame(&s, face.DetectionFrame()),
		parallel.Silent))(t)
	s.Change.Kind, s.Change.Amounts = Average, []float64{-30, 0, 100}
	_, p := run(t, faces, s)
	gaps := []float64{meanGap(p[0][0], p[2][0]), meanGap(p[0][1], p[2][1]), meanGap(p[0][2], p[2][2])}
	if gaps[0] < gaps[1] || gaps[2] > gaps[1]/4 {
		t.Errorf("two faces are %.1f levels apart at %v%%", gaps, s.Change.Amounts)
	}
	s.Change.Kind = Symmetric
	_, p = run(t, faces, s)
	lopsided := func(picture image.Image) float64 {
		flipped := mirrored(picture)
		flipped.Rect = picture.Bounds()
		return meanGap(picture, flipped)
	}
	if gaps := lists.Map(p[0], lopsided); gaps[0] < gaps[1] || gaps[2] > gaps[1]/2 {
		t.Errorf("the two sides are %.1f levels apart at %v%%", gaps, s.Change.Amounts)
	}
}

func withFrame(s *Settings, frame face.Frame) study.Selection {
	s.Frame = frame
	return s.Selection
}

func TestAMorphRunsFromPhotoToPhotoInEqualSteps(t *testing.T) {
	faces, s := portraits(t, 200)
	_, plain := run(t, faces, s)
	s.Change.Kind, s.Change.Steps, s.Change.EqualSteps = Morph, 6, true
	s.Change.First, s.Change.Last = End{Photo: faces.Files[0]}, End{Photo: "030_08.jpg"}
	r, steps := run(t, faces, s)
	ends := max(meanGap(steps[0][0], plain[0][0]), meanGap(steps[0][5], plain[7][0]))
	if ends > 0.3 || slices.Max(r.Distances) > 1.03*slices.Min(r.Distances[1:]) || !slices.IsSorted(r.Amounts) {
		t.Errorf("the ends are %.2f levels off; at %v the steps are %.3f", ends, r.Amounts, r.Distances)
	}
}

func TestUnsoundFacesAreNamedAndLeftOut(t *testing.T) {
	faces, s := portraits(t, 100)
	s.Where = []string{"subject=005", "expression=neutral"}
	s.Change.Kind = Symmetric
	turned, _ := run(t, studytest.Must(study.Load(t.Context(), faces.Data, s.Selection, parallel.Silent))(t), s)
	if len(turned.Series) != 3 || len(turned.Made()) != 1 || !strings.Contains(turned.Series[1].Fault, "turned") {
		t.Errorf("%+v", turned.Series)
	}
	cut := faces.Crops.Faces[faces.Rows[0]]
	cut.Hash.Size.Y = int(cut.Anchor.Left.Y + cut.Anchor.Size())
	studytest.Refused(t, Unsound(&cut), "cut off")
	s.Where = []string{"view=front", "subject=005", "subject=006"}
	s.Change.Kind, s.Change.Groups.Along = Along, "expression=smiling"
	_, err := new(Previewer).Make(t.Context(), faces.Data, s, faces.Rows[0], -MostAmount, parallel.Silent)
	studytest.Refused(t, err, "fold") // the lips would pass through each other
}

func TestADragChangesTheWarp(t *testing.T) {
	faces, s := portraits(t, 200)
	s.Change.Kind = Average
	row, file := faces.Rows[0], faces.Files[0]
	shape := studytest.Must(Sit(t.Context(), faces.Data, row))(t).Shape
	preview := func(drags ...face.Drag) (Stimulus, error) {
		d := faces.Data.Edited(dataset.Edits{}.WithDrags("old.jpg", drags).Moved(map[string]string{"old.jpg": file}))
		return new(Previewer).Make(t.Context(), d, s, row, 80, parallel.Silent)
	}
	const chin = 154
	lower := face.Drag{Point: chin, To: face.Point{X: shape[chin].X, Y: shape[chin].Y + 12}}
	if meanGap(studytest.Must(preview())(t).Picture, studytest.Must(preview(lower))(t).Picture) < 0.05 {
		t.Error("the drag changed nothing")
	}
}

func TestSpectraAndHistogramsAreMatchedUnderAnOutline(t *testing.T) {
	faces, s := portraits(t, 200)
	faces = studytest.Must(study.Load(t.Context(), faces.Data, withFrame(&s, WholeFace()), parallel.Silent))(t)
	s.Mask, s.Match = FaceShape, Spectrum
	r, _ := run(t, faces, s)
	if t.Logf("%+v", r.SpectrumMiss); r.SpectrumMiss.Rings > 0.03 || r.SpectrumMiss.Singly > 0.2 {
		t.Errorf("the spectra are off by %+v", r.SpectrumMiss)
	}
	s.Mask, s.Match = NoMask, Histogram
	_, pictures := run(t, faces, s)
	first, second := greyOf(pictures[0][0]), greyOf(pictures[2][0])
	slices.Sort(first.Pix)
	slices.Sort(second.Pix)
	if gap := meanGap(first, second); gap > 0.02 {
		t.Errorf("the sorted levels are %.2f apart", gap)
	}
}

func TestMatchingLeavesTheHue(t *testing.T) {
	picture := &image.RGBA{Pix: []uint8{200, 120, 80, 255, 90, 60, 30, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}
	p := planesOf(picture, true)
	p.mask = []float32{1, 1}
	finished := p.coloured(p.withMoments(160, 70), Grey(0))
	for i, hue := range []float64{1.0 / 3, 0.5} { // where green lies between blue and red
		c := finished.RGBAAt(i, 0)
		got := []float64{float64(c.G-c.B) / float64(c.R-c.B), float64(greyOf(finished).Pix[i])}
		studytest.Near(t, "the hue and the level", 0.03, got, hue, float64(230-140*i))
	}
}

func TestScramblingKeepsAmplitudesAndAHybridTakesEachFacesBand(t *testing.T) {
	const side = 64
	wave := func(cycles float64) planes {
		p := greyPlanes(image.NewGray(image.Rect(0, 0, side, side)))
		for i := range p.Pix {
			p.Pix[i] = float32(math.Cos(2 * math.Pi * cycles * float64(i%side-side/2) / side))
		}
		return p
	}
	mixed, padded := wave(20), paddedSize(image.Pt(side, side))
	takeCoarse(mixed.Plane, wave(2).Plane, Band{To: 8}.gains(padded, side), fourier.NewPlan(padded.X, padded.Y))
	studytest.Near(t, "both crests", 0.05, []float64{float64(mixed.At(side/2, side/2))}, 2)
	plan, scrambled := fourier.NewPlan(side, side), wave(0)
	copy(scrambled.Pix, mixed.Pix)
	scramble(scrambled.Plane, 1, noiseFor(1, "a"), plan)
	moved := scrambled.At(side/2, side/2) < 1.9
	for i, before := range amplitudesOf(mixed.Plane, plan) {
		if i == 0 {
			scrambled.Pix = amplitudesOf(scrambled.Plane, plan)
		}
		if !moved || math.Abs(float64(before-scrambled.Pix[i])) > 1e-3 {
			t.Fatalf("amplitude %d goes from %g to %g", i, before, scrambled.Pix[i])
		}
	}
}

func BenchmarkSlider(b *testing.B) {
	d := studytest.Real(b, "london")
	for name, finish := range map[string]func(*Settings){
		"plain":    func(*Settings) {},
		"head":     func(s *Settings) { s.Mask, s.Match = HeadShape, Contrast },
		"band":     func(s *Settings) { s.Mask, s.Band.To = FaceShape, 16 },
		"spectrum": func(s *Settings) { s.Mask, s.Match = FaceShape, Both },
	} {
		s := Portraits()
		s.Where = []string{"view=front", "expression=neutral", "face_eth=black"}
		s.Change.Kind, s.Change.Groups.Along = Along, "face_gender=female"
		finish(&s)
		b.Run(name, func(b *testing.B) {
			var p Previewer
			row, _ := d.Find("neutral_front/025_03.jpg")
			slide := func(amount int) {
				if _, err := p.Make(b.Context(), d, s, row, float64(amount), parallel.Silent); err != nil {
					b.Fatal(err)
				}
			}
			slide(0)
			for i := 0; b.Loop(); i++ {
				slide(1 + i%100)
			}
		})
	}
}

func TestAChangeOfColourLeavesTheBackdropBesideTheJaw(t *testing.T) {
	faces, s := portraits(t, 400)
	s.Change.Kind, s.Change.In, s.Change.Amounts = Along, ColourOnly, []float64{0, -100}
	s.Change.Groups = Groups{Along: "face_gender=male", Where: []string{"view=front", "face_eth=east_asian"}}
	_, pictures := run(t, faces, s)
	tinted := 0
	for _, pair := range pictures {
		before, after := pair[0].(*image.RGBA).Pix, pair[1].(*image.RGBA).Pix
		for i := len(before) / 2; i < len(before); i += 4 {
			red, green, blue := before[i], before[i+1], before[i+2]
			isBackdrop := green > 200 && red < green && blue >= red
			if isBackdrop && math.Abs(float64(after[i+1])-float64(green)) > 8 {
				tinted++
			}
		}
	}
	if tinted > 10*len(pictures) {
		t.Errorf("%d pixels of the backdrop were tinted", tinted)
	}
}

func TestHeadsThatFaceDifferentWaysAreNotBlended(t *testing.T) {
	demotest.Home(t)
	d := studytest.Must(importer.Open(t.Context(), demotest.Folder(t, 30), importer.Options{}))(t)
	s := Portraits().Effective()
	s.Size = 100
	faces := studytest.Must(study.Load(t.Context(), d, s.Selection, parallel.Silent))(t)
	s.Change.First, s.Change.Last = End{AverageOf: "view=left"}, End{AverageOf: "view=right"}
	s.Change.Groups = Groups{Along: "view=left", Against: "view=right"}
	for _, s.Change.Kind = range []Kind{Morph, Along} {
		_, err := Job{Settings: s, Data: d, Faces: faces}.Run(t.Context(), parallel.Silent)
		studytest.Refused(t, err, "different sides")
	}
}
