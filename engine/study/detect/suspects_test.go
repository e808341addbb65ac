package detect

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
)

// plantedAmongFirst flips so many of a yes-or-no label's values, and counts them among the first suspects.
func plantedAmongFirst(t *testing.T, faces *study.Faces, label string, planted, first int, seed uint64) (found int) {
	data := *faces.Data
	data.Columns = slices.Clone(data.Columns)
	values := studytest.Must(data.Column(label))(t).Values
	flipped := rand.New(rand.NewPCG(seed, 0)).Perm(len(values))[:planted]
	isYes := func(face int) bool { return (values[face] == "1") != slices.Contains(flipped, face) }
	studytest.SetLabel(&data, label, isYes)
	spoilt := *faces
	spoilt.Data = &data
	s := Defaults()
	s.Labels = []string{label}
	ranked := studytest.Must(Run(t.Context(), &spoilt, s, parallel.Silent, nil))(t).Suspects()
	for _, suspect := range ranked[:min(first, len(ranked))] {
		if slices.Contains(flipped, faces.Rows[suspect.Sample]) {
			found++
		}
	}
	return found
}

func TestPlantedErrorsComeFirst(t *testing.T) {
	recipe := studytest.Small()
	recipe.Contrast = 1
	faces := studytest.AsTheyAre(t, studytest.Synthetic(t, recipe), Defaults().Selection)
	found := plantedAmongFirst(t, faces, "striped", 4, 5, 1)
	if found < 4 {
		t.Errorf("%d of 4 are among the first 5", found)
	}
}

func TestPlantedErrorsInLondonComeFirst(t *testing.T) {
	faces := studytest.AsTheyAre(t, studytest.Real(t, "crops-70x100"), Defaults().Selection)
	for seed := range uint64(max(*studytest.Simulations, 2)) {
		found := plantedAmongFirst(t, faces, "female", 30, 40, seed)
		t.Logf("seed %d: %d of 30 are among the first 40", seed, found)
		if found < 24 {
			t.Fail()
		}
	}
}
