package study_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/data/face"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops"
)

var (
	everyone = study.Selection{Align: crops.None, Frame: face.DetectionFrame()}
	deltas   = study.Selection{Align: crops.None, Frame: face.DetectionFrame(), Delta: true}
)

func TestUnfitPhotosAreLeftOutByName(t *testing.T) {
	d := studytest.Synthetic(t, studytest.Small())
	d.Faces[9].Pixels, d.Faces[10].Pixels, d.Faces[11].Excluded = d.Faces[1].Pixels, []byte("no picture"), true
	faces := studytest.AsTheyAre(t, d, everyone)
	want := "77 faces of 20 people. 2 left out (duplicate: 1, unreadable: 1)."
	if faces.Summary() != want {
		t.Errorf("got %q, want %q", faces.Summary(), want)
	}
	if twin := faces.LeftOut[0]; twin.File != d.Faces[9].File || !strings.HasSuffix(twin.Reason, d.Faces[1].File) {
		t.Errorf("the twin under another name: %v", twin)
	}
}

func TestDeltasSubtractTheSamePersonsNeutral(t *testing.T) {
	d := studytest.Synthetic(t, studytest.Small())
	d.Faces[0].Neutral = false
	plain, delta := studytest.AsTheyAre(t, d, everyone), studytest.AsTheyAre(t, d, deltas)
	if delta.Len() != 19*3 || len(delta.LeftOut) != 4 ||
		!strings.Contains(delta.LeftOut[0].Reason, "p0 has no usable neutral face") {
		t.Fatal(delta.Summary(), delta.LeftOut)
	}
	for sample, row := range delta.Rows {
		want := plain.NewReader().Pixels(row)
		f32.Sub(want, want, plain.NewReader().Pixels(row/4*4))
		studytest.Near(t, delta.Files[sample], 1e-6, delta.NewReader().Pixels(sample), want...)
	}
}

func TestSelectionsWithNothingToStudy(t *testing.T) {
	d := studytest.Synthetic(t, studytest.Small())
	for i := range d.Faces {
		d.Faces[i].Neutral = false
	}
	_, err := study.Load(t.Context(), d, deltas, parallel.Silent)
	studytest.Refused(t, err, "neutral face, and none is marked", "delta features")
	if !errors.Is(err, study.ErrNoNeutrals) {
		t.Errorf("the refusal is not typed: %v", err)
	}

	for i := range d.Faces {
		d.Faces[i].Excluded = true
	}
	_, err = study.Load(t.Context(), d, everyone, parallel.Silent)
	studytest.Refused(t, err, "no face is left", "include more faces")
}

func TestFoldsHoldWholeSubjectsInNaturalOrder(t *testing.T) {
	faces := studytest.AsTheyAre(t, studytest.Synthetic(t, studytest.Small()), everyone)
	y := slices.Repeat([]int8{1}, faces.Len())
	for asked, count := range map[int]int{0: 20, 3: 3, 50: 20} {
		folds := studytest.Must(faces.FoldsFor(study.Validation{Folds: asked}, y))(t)
		training := folds.Training(y, 1)
		inner := study.Inner(training, faces.SubjectOf, 3)
		for sample, fold := range folds.Of {
			if folds.Count != count || fold != sample/4%count || (training[sample] == 0) != (fold == 1) {
				t.Fatalf("%d folds: sample %d is in fold %d of %d", asked, sample, fold, folds.Count)
			}
			if (inner.Of[sample] == study.Unused) != (fold == 1) || inner.Of[sample] != inner.Of[sample/4*4] {
				t.Fatalf("%d folds: sample %d is in inner fold %d", asked, sample, inner.Of[sample])
			}
		}
	}
}

func TestFoldsShareOutClassesThatAlternateByID(t *testing.T) {
	faces := studytest.AsTheyAre(t, studytest.Synthetic(t, studytest.Small()), everyone)
	y := faces.Labels(studytest.Must(faces.Data.Targets("half", nil))(t)[0])
	folds := studytest.Must(faces.FoldsFor(study.Validation{Folds: 4}, y))(t)
	positives := make([]int, folds.Count)
	for sample, fold := range folds.Of {
		if y[sample] > 0 {
			positives[fold]++
		}
	}
	if !slices.Equal(positives, []int{8, 8, 12, 12}) {
		t.Errorf("the folds have %v positive faces", positives)
	}
}

func TestAutoFoldsTurnToTenAbove200People(t *testing.T) {
	auto, each := study.Validation{Folds: study.AutoFolds}, study.Validation{}
	if auto.For(200) != each || auto.For(201).Folds != 10 || each.For(201) != each {
		t.Error(auto.For(200), auto.For(201), each.For(201))
	}
}

func TestASplitMayNotDivideAPerson(t *testing.T) {
	faces := studytest.AsTheyAre(t, studytest.Synthetic(t, studytest.Small()), everyone)
	folds := studytest.Must(faces.FoldsFor(study.Validation{Split: "half"}, nil))(t)
	if !folds.Fixed() || folds.Of[0] != study.AlwaysTrain || folds.Of[4] != 0 {
		t.Errorf("got %v", folds)
	}
	_, err := faces.FoldsFor(study.Validation{Split: "striped"}, nil)
	studytest.Refused(t, err, "subject p0 in both training and test", "give each person one side")
}
