package eval

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func trialsOf(negatives, positives []float32) []Trial {
	var trials []Trial
	for i, score := range append(negatives, positives...) {
		trials = append(trials, Trial{score, i >= len(negatives), int32(i)})
	}
	return trials
}

func TestKnownRates(t *testing.T) {
	// Sepal lengths from Fisher's Iris data (1936), which have many ties.
	setosa := []float32{
		5.1, 4.9, 4.7, 4.6, 5.0, 5.4, 4.6, 5.0, 4.4, 4.9, 5.4, 4.8, 4.8, 4.3, 5.8, 5.7, 5.4, 5.1, 5.7, 5.1,
		5.4, 5.1, 4.6, 5.1, 4.8, 5.0, 5.0, 5.2, 5.2, 4.7, 4.8, 5.4, 5.2, 5.5, 4.9, 5.0, 5.5, 4.9, 4.4, 5.1,
		5.0, 4.5, 4.4, 5.0, 5.1, 4.8, 5.1, 4.6, 5.3, 5.0,
	}
	versicolor := []float32{
		7.0, 6.4, 6.9, 5.5, 6.5, 5.7, 6.3, 4.9, 6.6, 5.2, 5.0, 5.9, 6.0, 6.1, 5.6, 6.7, 5.6, 5.8, 6.2, 5.6,
		5.9, 6.1, 6.3, 6.1, 6.4, 6.6, 6.8, 6.7, 6.0, 5.7, 5.5, 5.5, 5.8, 6.0, 5.4, 6.0, 6.7, 6.3, 5.6, 5.5,
		5.5, 6.1, 5.8, 5.0, 5.6, 5.7, 5.7, 6.2, 5.1, 5.7,
	}
	for name, c := range map[string]struct {
		negatives, positives []float32
		eer, auc             float64
	}{
		"iris":     {setosa, versicolor, 0.116667, 0.9326},
		"perfect":  {[]float32{1, 2}, []float32{3, 4}, 0, 1},
		"reversed": {[]float32{3, 4}, []float32{1, 2}, 1, 0},
		"all tied": {[]float32{1, 1}, []float32{1}, 0.5, 0.5},
	} {
		curve := Rank(trialsOf(c.negatives, c.positives)).Curve()
		eer, _ := curve.EER()
		if !(math.Abs(eer-c.eer) < 1e-6 && math.Abs(curve.AUC()-c.auc) < 1e-4) {
			t.Errorf("%s: EER %g and AUC %g, want %g and %g", name, eer, curve.AUC(), c.eer, c.auc)
		}
	}
}

// simulate gives each subject six faces and an offset of their own. The scores have unit variance.
func simulate(random *rand.Rand, subjects int, separation float64) Ranking {
	var trials []Trial
	for s := range subjects {
		offset := random.NormFloat64() * 0.8
		for range 6 {
			score := offset + random.NormFloat64()*0.6 + separation*float64(s%2)
			trials = append(trials, Trial{float32(math.Round(score*50) / 50), s%2 == 1, int32(s)})
		}
	}
	return Rank(trials)
}

func TestTheQuickResampleEqualsTheWholeCurve(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, subjects := range []int{2, 5, 30} {
		for _, separation := range []float64{-9, 0, 1, 9} {
			r := simulate(random, subjects, separation)
			b := Bootstrap{Subjects: subjects, Seed: 7}
			n := 0
			quick := b.EERs(r)
			b.each(b.tested(r.trials), Resamples, func(weights []float32) {
				want, _ := r.weightedCurve(nil, weights).EER()
				if math.IsNaN(want) != math.IsNaN(quick[n]) || math.Abs(want-quick[n]) > 1e-9 {
					t.Fatalf("%d subjects, resample %d: %g, want %g", subjects, n, quick[n], want)
				}
				n++
			})
		}
	}
}

func TestResamplingManyPeopleCoversTheTrueEER(t *testing.T) {
	const runs, separation = 600, 2.0
	random := rand.New(rand.NewPCG(2, 2))
	truth := distuv.UnitNormal.CDF(-separation / 2)
	covered := 0.0
	for run := range runs {
		interval := Percentiles(Bootstrap{Subjects: 100, Seed: uint64(run)}.EERs(simulate(random, 100, separation)))
		if interval.Low <= truth && truth <= interval.High {
			covered++
		}
	}
	t.Logf("coverage %.1f%%", 100*covered/runs)
	share := covered / runs
	if share < 0.92 || share > 0.98 {
		t.Errorf("the intervals cover %.3f of runs", share)
	}
}
