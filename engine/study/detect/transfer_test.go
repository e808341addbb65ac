package detect

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/demo"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
	"gaborscope/engine/study/features"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/picture"
)

// versionTwo is the 8x8 detector for "striped", trained on one half of the small synthetic set.
const versionTwo = "testdata/version2" + ModelExtension

func checked(t *testing.T, m *Model, d *dataset.Dataset, otherPeople bool) *Applied {
	t.Helper()
	applied := studytest.Must(m.Apply(t.Context(), d, nil, parallel.Silent))(t)
	err := applied.Check(t.Context(), Word{OtherPeople: otherPeople})
	if err != nil {
		t.Fatal(err)
	}
	return applied
}

func halfRun(t *testing.T, d *dataset.Dataset, label string) *Result {
	s := settingsFor(label, features.StandardBank)
	s.Split = "half"
	return studytest.Must(runOn(t, d, s))(t)
}

func TestOnlyFacesThatAreNewAreTested(t *testing.T) {
	d := studytest.Synthetic(t, studytest.Small())
	r := studytest.Reopened(t, halfRun(t, d, "striped"))
	want := r.Detectors[0]
	for _, m := range []*Model{r.Model(&want), studytest.Must(OpenModel(versionTwo))(t)} {
		got := studytest.Must(checked(t, m, d, false).Test())(t)
		if got.Overlap != (study.Overlap{Checked: true, SamePhoto: 40, People: 10}) ||
			got.New.Tested != r.Tested(&want) {
			t.Errorf("%+v were known, and %+v tested", got.Overlap, got.New.Tested)
		}
		rates := []float64{got.New.EER.Rate, got.Original.EER.Rate, got.New.AUC, got.New.Accuracy.Rate}
		accuracy := 1 - r.Cohort.Errors(r.Outcomes(&want), r.Bootstrap()).Rate
		studytest.Near(t, "rates", 1e-6, rates, want.EER, want.EER, want.AUC, accuracy)
	}
}

func TestPeopleAreKnownByAPhotoOrAnID(t *testing.T) {
	m := studytest.Must(OpenModel(versionTwo))(t)
	d := studytest.Synthetic(t, studytest.Small())
	for i := range d.Faces {
		d.Faces[i].Subject = "new " + d.Faces[i].Subject
	}
	d.Faces[4].Subject = "new p0" // a stranger's photo, filed under someone who was trained on
	d.Faces[12].Subject = "P2"
	got := checked(t, m, d, false).Overlap
	if got.SamePhoto != 40 || got.SamePerson != 1 || got.SameID != 1 {
		t.Errorf("known: %+v", got)
	}
	got = checked(t, m, d, true).Overlap
	if got.SamePhoto != 40 || got.SameID != 0 {
		t.Errorf("known without IDs: %+v", got)
	}
}

func TestAVersionOneDetectorIsTestedButNotChecked(t *testing.T) {
	m := studytest.Must(OpenModel(versionOne))(t)
	got := studytest.Must(checked(t, m, studytest.Synthetic(t, studytest.Small()), false).Test())(t)
	if got.New.Tested.Faces() != 80 || got.Original.EER.Rate != m.EER || got.Remarks[0].Overlap.Checked {
		t.Errorf("%+v, with the notes %v", got.New.Tested, got.Remarks)
	}
}

func TestTheNewLabelsDoNotChangeTheQuestion(t *testing.T) {
	d := studytest.Synthetic(t, studytest.Small())
	faces := studytest.AsTheyAre(t, d, Defaults().Selection)
	column := dataset.Column{Name: "mood", Values: slices.Repeat([]string{"angry", "glad", "sad", ""}, 20)}
	ages := dataset.Column{Name: "age", Kind: dataset.Number}
	ages.Values = slices.Repeat([]string{"20", "40", "50", "60"}, 20)
	d.Columns = append(d.Columns, column, ages)
	for m, want := range map[*Model][]dataset.Truth{
		{Label: "mood", Column: "mood", Positive: "sad", Negative: "glad"}:        {0, -1, 1, 0},
		{Label: "mood=sad", Column: "mood", Positive: "sad", Negative: "not sad"}: {-1, -1, 1, 0},
		{Label: "age", Column: "age", Cutoff: cutoffOf("above the median, 27.5")}: {-1, 1, 1, 1},
	} {
		got := studytest.Must(m.truthIn(faces))(t)[:4]
		if !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", m.Label, got, want)
		}
	}
	_, err := (&Model{Label: "mood", Column: "mood", Positive: "happy", Negative: "sad"}).truthIn(faces)
	studytest.Refused(t, err, `tells "happy" from "sad"`, "angry, glad, sad")
	_, err = (&Model{Label: "hat", Column: "hat"}).truthIn(faces)
	if !errors.Is(err, ErrUnlabelled) {
		t.Errorf("a missing column gives %v", err)
	}
}

type mirrorImage struct{ image.Image }

func (m mirrorImage) At(x, y int) color.Color { return m.Image.At(m.Bounds().Dx()-1-x, y) }

// shrunkCopies are small JPEGs of a dataset's photos, each under a new name and ID.
func shrunkCopies(t *testing.T, d *dataset.Dataset, rows []int, mirrored bool) *dataset.Dataset {
	copied := &dataset.Dataset{Root: t.TempDir(), Name: "copies"}
	for _, row := range rows {
		file := studytest.Must(os.ReadFile(filepath.Join(d.Root, d.Faces[row].File)))(t)
		photo, _, err := image.Decode(bytes.NewReader(file))
		shrunk := picture.Shrink(photo, 400)
		if mirrored {
			shrunk = mirrorImage{shrunk}
		}
		var small bytes.Buffer
		err = errors.Join(err, jpeg.Encode(&small, shrunk, &jpeg.Options{Quality: 70}))
		name := fmt.Sprintf("%04d.jpg", row)
		err = errors.Join(err, os.WriteFile(filepath.Join(copied.Root, name), small.Bytes(), 0o600))
		if err != nil {
			t.Fatal(err)
		}
		copied.Faces = append(copied.Faces, dataset.Face{File: name, Subject: name, Anonymous: true})
	}
	return copied
}

func TestResizedAndMirroredCopiesOfTrainingPhotosAreCaught(t *testing.T) {
	d := studytest.Real(t, "london")
	isFront := func(face int) bool { return strings.Contains(d.Faces[face].File, "_front") }
	isTrained := func(face int) bool { return d.Faces[face].Subject[2]%2 == 0 }
	studytest.SetLabel(d, "frontal", isFront)
	studytest.SetLabel(d, "half", isTrained)
	studytest.SetLabel(d, "smiles", func(face int) bool { return strings.Contains(d.Faces[face].File, "smiling") })
	s := settingsFor("smiles", features.Raw)
	s.Where = []string{"frontal=1"}
	s.Split = "half"
	faces := studytest.Must(study.Load(t.Context(), d, s.Selection, parallel.Silent))(t)
	r := studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t)
	for _, mirrored := range []bool{false, true} {
		applied := checked(t, r.Model(&r.Detectors[0]), shrunkCopies(t, d, faces.Rows, mirrored), false)
		counts := map[[2]bool]int{} // by whether trained on, and whether known
		for sample, row := range faces.Rows {
			counts[[2]bool{isTrained(row), applied.Known[sample]}]++
		}
		caught := counts[[2]bool{true, true}]
		missed := counts[[2]bool{true, false}]
		mistaken := counts[[2]bool{false, true}]
		t.Logf("%d caught, %d missed, %d strangers of %d taken for copies", caught, missed, mistaken,
			mistaken+counts[[2]bool{false, false}])
		if missed*10 > caught || mistaken > 0 {
			t.Fail()
		}
	}
}

func TestStrangersWhoLookAlikeAreNoCopies(t *testing.T) {
	studytest.EmptyCache(t)
	drawn := func(seed uint64) *dataset.Dataset {
		folder := t.TempDir()
		if err := demo.Write(t.Context(), folder, demo.Options{People: 12, Seed: seed}, parallel.Silent); err != nil {
			t.Fatal(err)
		}
		return studytest.Must(importer.Open(t.Context(), folder, importer.Options{}))(t)
	}
	d, s := drawn(1), settingsFor("AU12", features.Raw)
	faces := studytest.Must(study.Load(t.Context(), d, s.Selection, parallel.Silent))(t)
	r := studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t)
	m := r.Model(&r.Detectors[0])
	if got := checked(t, m, drawn(2), true).Overlap; got.People > 0 {
		t.Errorf("among strangers: %+v", got)
	}
	if got := checked(t, m, shrunkCopies(t, d, faces.Rows, false), true).Overlap; 10*got.NearCopy < 8*faces.Len() {
		t.Errorf("among %d copies: %+v", faces.Len(), got)
	}
}
