package average

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
)

func confounded(t *testing.T, faces *study.Faces, by string, d Division) *Result {
	groups := studytest.Must(d.divide(faces, by))(t).groups
	found := confounds(faces, by, groups)
	return &Result{Settings: Settings{By: by}, Groups: make([]Group, len(groups)), Confounds: found}
}

// The values are SciPy's fisher_exact and binomtest, and the convolution of its hypergeom and binom.
func TestTailsAreThoseOfFisherAndMcNemar(t *testing.T) {
	studytest.Near(t, "tails", 1e-8, []float64{
		upperTail(Tally{17, 20}, Tally{8, 20}, Tally{}),
		upperTail(Tally{}, Tally{}, Tally{9, 10}),
		upperTail(Tally{5, 6}, Tally{2, 7}, Tally{4, 5}),
	}, 0.0039558468, 0.0107421875, 0.0253678613)
}

func TestTheHighestRatedAreSaidToBeWomen(t *testing.T) {
	faces := labelled(100, 3)
	addColumn(faces, "rating", dataset.Number, func(row int) int { return row / 3 })
	addColumn(faces, "gender", dataset.Category, func(row int) string {
		if row/3 < 5 || row/3 >= 83 {
			return "female"
		}
		return "male"
	})
	addColumn(faces, "view", dataset.Category, func(row int) int { return row % 3 })
	r := confounded(t, faces, "rating", Division{Extremes: 20})
	const want = "it is female for 17 of the 20 people in “rating: highest 20”, and 5 of the 20 in the other group."
	if len(r.Confounds) != 1 || !strings.Contains(r.Warning(), want) {
		t.Errorf("%d warnings: %s", len(r.Confounds), r.Warning())
	}
}

func TestADifferenceWithinPeopleIsFound(t *testing.T) {
	faces := labelled(12, 2)
	addColumn(faces, "smiling", dataset.Binary, func(row int) int { return row % 2 })
	addColumn(faces, "glasses", dataset.Binary, func(row int) int { return row % 2 * min(row/4, 1) })
	warning := confounded(t, faces, "smiling", Division{}).Warning()
	if !strings.Contains(warning, "it is 1 for 10 of the 12 photos") {
		t.Errorf("the warning is %q", warning)
	}
}

func TestChanceSeldomWarns(t *testing.T) {
	const tries = 300
	random := rand.New(rand.NewPCG(1, 2))
	for _, people := range []int{12, 40, 150} {
		for _, design := range []struct {
			by       string
			division Division
		}{{"own0", Division{Extremes: 5}}, {"own0", Division{Ranges: 4}}, {"photo0", Division{Extremes: 9}},
			{"photo1", Division{}}, {"own2", Division{}}} {
			warned := 0
			for range tries {
				if confounded(t, unrelatedColumns(people, random), design.by, design.division).Warning() != "" {
					warned++
				}
			}
			t.Logf("%d people, %v: %.1f%%", people, design, 100*float64(warned)/tries)
			if warned > falseAlarms*tries {
				t.Errorf("%d people, %v: %d warnings in %d sets", people, design, warned, tries)
			}
		}
	}
}

// unrelatedColumns has numbers, rare labels and categories. Each is a person's own, or varies round a person's own.
func unrelatedColumns(people int, random *rand.Rand) *study.Faces {
	const photos = 4
	faces := labelled(people, photos)
	for name, spread := range []float64{0, 0.3} {
		for kind, levels := range []float64{1e6, 1.25, 4} {
			own := 0.0
			value := func(row int) int {
				if row%photos == 0 {
					own = random.Float64()
				}
				return int(levels * ((1-spread)*own + spread*random.Float64()))
			}
			kinds := []dataset.Kind{dataset.Number, dataset.Binary, dataset.Category}
			addColumn(faces, fmt.Sprint([]string{"own", "photo"}[name], kind), kinds[kind], value)
		}
	}
	return faces
}
