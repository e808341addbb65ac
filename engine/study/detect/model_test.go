package detect

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
	"gaborscope/engine/study/features"
	"gaborscope/engine/sys/parallel"
)

// versionOne is the energy detector for "striped", trained on one half of the small synthetic set.
const versionOne = "testdata/version1" + ModelExtension

// expectTheSplitsScores saves each detector of a run on the split "half", and applies it to the test side.
func expectTheSplitsScores(t *testing.T, r *Result, d *dataset.Dataset, where ...string) {
	t.Helper()
	for _, detector := range r.Detectors {
		path := filepath.Join(t.TempDir(), "saved"+ModelExtension)
		if err := modelFormat.Write(path, r.Model(&detector)); err != nil {
			t.Fatal(err)
		}
		expectScores(t, path, d, append(where, "half=0"), &detector, 1e-3)
	}
}

func expectScores(t *testing.T, modelPath string, d *dataset.Dataset, where []string, want *Detector,
	tolerance float64) {
	t.Helper()
	applied := studytest.Must(studytest.Must(OpenModel(modelPath))(t).Apply(t.Context(), d, where, parallel.Silent))(t)
	var heldOut []float32
	for sample, score := range want.Scores {
		if want.Scored(sample) {
			heldOut = append(heldOut, score)
		}
	}
	studytest.Near(t, want.Features, tolerance, applied.Scores, heldOut...)
}

func TestPixelDomainScoresEqualThoseOfTraining(t *testing.T) {
	d, s := studytest.Synthetic(t, studytest.Small()), settingsFor("striped", everySet()...)
	s.Split = "half"
	for _, s.Delta = range []bool{false, true} {
		expectTheSplitsScores(t, studytest.Must(runOn(t, d, s))(t), d)
		s.Orientations = []int{0, 2}
	}
}

func TestADetectorCarriesOverToOtherPeoplesPhotos(t *testing.T) {
	d, s := studytest.Real(t, "london"), settingsFor("shown smiling", features.StandardBank, features.Energy)
	s.Where, s.Split = []string{"frontal=1"}, "half"
	studytest.SetLabel(d, "frontal", func(face int) bool { return strings.Contains(d.Faces[face].File, "_front") })
	smiles := func(face int) bool { return strings.Contains(d.Faces[face].File, "smiling") }
	studytest.SetLabel(d, "shown smiling", smiles)
	studytest.SetLabel(d, "half", func(face int) bool { return d.Faces[face].Subject[2]%2 == 0 }) // even numbers
	faces := studytest.Must(study.Load(t.Context(), d, s.Selection, parallel.Silent))(t)
	r := studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t)
	if faces.AsIs || faces.Len() < 200 {
		t.Fatal(r.Cohort.Alignment, r.Cohort.Summary())
	}
	studytest.EmptyCache(t)
	expectTheSplitsScores(t, r, d, s.Where...)
}

// Beside each detector is the table that version 1.0.0 wrote when it applied that detector to these faces.
func TestVersionOneDetectorsDecideAsTheyDid(t *testing.T) {
	d := studytest.Synthetic(t, studytest.Small())
	for _, name := range []string{"testdata/version1", "testdata/version1-linear"} {
		model := studytest.Must(OpenModel(name + ModelExtension))(t)
		applied := studytest.Must(model.Apply(t.Context(), d, nil, parallel.Silent))(t)
		recorded := bytes.NewReader(studytest.Must(os.ReadFile(name + ".csv"))(t))
		rows := studytest.Must(csv.NewReader(recorded).ReadAll())(t)[1:]
		var scores []float32
		for i, row := range rows {
			scores = append(scores, float32(studytest.Must(strconv.ParseFloat(row[2], 32))(t)))
			if applied.Cohort.Files[i] != row[0] || model.Accepts(applied.Scores[i]) != (row[3] == "1") {
				t.Errorf("%s: another decision on %s", name, row[0])
			}
		}
		studytest.Near(t, name, 1e-4, applied.Scores, scores...)
	}
}

func TestSpoiltModelsAreRefused(t *testing.T) {
	good := string(studytest.Must(os.ReadFile(versionOne))(t))
	path := filepath.Join(t.TempDir(), "spoilt"+ModelExtension)
	for content, want := range map[string]string{
		good[:len(good)/2]: "is damaged",
		strings.Replace(good, `"width":21`, `"width":22`, 1):   "is damaged",
		strings.Replace(good, `"version":1`, `"version":3`, 1): "newer Gaborscope",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := OpenModel(path)
		studytest.Refused(t, err, path, want)
	}
	short := studytest.Must(OpenModel(versionOne))(t)
	short.Weights = slices.Delete(short.Weights, 0, 1)
	if err := modelFormat.Write(path, short); err != nil {
		t.Fatal(err)
	}
	_, err := OpenModel(path)
	studytest.Refused(t, err, "its weights do not fit")
}

func TestCropsOfAnotherSizeAreRefused(t *testing.T) {
	other := studytest.Synthetic(t, studytest.Recipe{People: 2, Photos: 1, W: 30, H: 30})
	_, err := studytest.Must(OpenModel(versionOne))(t).Apply(t.Context(), other, nil, parallel.Silent)
	studytest.Refused(t, err, "crops of 21 by 24", "crop them the same way")
}
