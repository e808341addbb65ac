package studytest

import (
	"errors"
	"math/rand/v2"
	"testing"

	"gaborscope/engine/numeric/lgbp"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/orient"
	"gaborscope/engine/study/recognise"
	"gaborscope/engine/sys/parallel"
)

// ran reports whether a job gave a result, which must then be fit to save: that excludes NaN rates.
func ran[Result any](t *testing.T, job Job[Result]) bool {
	t.Helper()
	r, err := job(t.Context(), parallel.Silent, nil)
	if crash, ok := errors.AsType[*parallel.Panic](err); ok {
		t.Fatalf("%v\n%s", crash, crash.Stack)
	}
	if err == nil {
		Reopened(t, r)
	}
	return err == nil
}

func TestTinyStudiesRunOrAreRefused(t *testing.T) {
	random, finished := rand.New(rand.NewPCG(1, 1)), map[string]int{}
	coin := func(int) bool { return random.IntN(2) == 0 }
	for range 60 {
		d := Synthetic(t, Recipe{People: 2 + random.IntN(5), Photos: 2 + random.IntN(2), W: 10 + random.IntN(12), H: 10 + random.IntN(12)})
		SetLabel(d, "coin", coin)
		validation := []study.Validation{{}, {Folds: 3}, {Split: "half"}}[random.IntN(3)]
		detection, orientation, recognition := detect.Defaults(), orient.Defaults(), recognise.Defaults()
		detection.Labels, detection.Features = []string{"coin"}, []string{detect.Learned, detect.Energy, detect.DownsampledNormed}
		detection.Validation, detection.Delta, detection.ChooseC, detection.Permutations = validation, coin(0), coin(0), 2
		orientation.Label, orientation.Validation, orientation.Paper, orientation.Grid = "coin", validation, coin(0), 2
		orientation.Mapping = []lgbp.Mapping{lgbp.CentreLine, lgbp.LDA}[random.IntN(2)]
		recognition.Split, recognition.Cell = []string{"", "coin"}[random.IntN(2)], 4
		faces := AsTheyAre(t, d, detection.Selection)
		for name, done := range map[string]bool{
			"detect":    ran(t, NewJob(detect.Run, faces, detection)),
			"orient":    ran(t, NewJob(orient.Run, faces, orientation)),
			"recognise": ran(t, NewJob(recognise.Run, faces, recognition)),
		} {
			if done {
				finished[name]++
			}
		}
	}
	if min(finished["detect"], finished["orient"], finished["recognise"]) < 10 {
		t.Errorf("too few ran to tell: %v", finished)
	}
}
