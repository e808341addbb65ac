package studytest

import (
	"errors"
	"math/rand/v2"
	"testing"

	"gaborscope/engine/numeric/lgbp"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/features"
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
		d := Synthetic(t, Recipe{
			People: 2 + random.IntN(5), Photos: 2 + random.IntN(2), W: 10 + random.IntN(12), H: 10 + random.IntN(12),
		})
		SetLabel(d, "coin", coin)
		validation := oneOf(random, study.Validation{}, study.Validation{Folds: 3}, study.Validation{Split: "half"})
		detection, orientation, recognition := detect.Defaults(), orient.Defaults(), recognise.Defaults()
		detection.Labels = []string{"coin"}
		detection.Features = []string{features.Learned, features.Energy, features.DownsampledNormed}
		detection.Validation = validation
		detection.Delta, detection.ChooseC = coin(0), coin(0)
		detection.Permutations = 2
		orientation.Label = "coin"
		orientation.Validation = validation
		orientation.Paper = coin(0)
		orientation.Grid = 2
		orientation.Mapping = oneOf(random, lgbp.CentreLine, lgbp.LDA)
		recognition.Split = oneOf(random, "", "coin")
		recognition.Cell = 4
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

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }
