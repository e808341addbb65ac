package recognise

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"gaborscope/engine/data/face"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/sys/parallel"
)

// smallFrame is the usual frame at a quarter of its size.
var smallFrame = face.Frame{W: 32, H: 32, EyeDistance: 14, EyeRow: 11}

// checkIntervals takes as the truth the mean rate of all the studies of one size.
func checkIntervals(t *testing.T, pool *studytest.Population, people, photos, runs int) {
	s := Defaults()
	s.Measures, s.Cell = []Measure{L2}, 4
	byFeatures := map[string][]Matcher{}
	for n := range runs {
		cell := studytest.Cell{People: people, Positives: people / 2, Photos: photos}
		faces := pool.Draw(cell, false, uint64(n)).Faces
		for _, m := range studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t).Matchers {
			byFeatures[m.Features] = append(byFeatures[m.Features], m)
		}
	}
	for _, features := range s.Sets() {
		var truth, trueEER float64
		for _, m := range byFeatures[features] {
			truth += m.FinalRate() / float64(runs)
			trueEER += m.EER / float64(runs)
		}
		var record, verification studytest.Record
		for _, m := range byFeatures[features] {
			record.Add(m.FinalRate(), m.Interval, truth)
			verification.Add(m.EER, *m.EERInterval, trueEER)
		}
		record.Check(t, fmt.Sprintf("%s, %d people, %d photos each", features, people, photos))
		verification.Check(t, fmt.Sprintf("EER of %s, %d people, %d photos each", features, people, photos))
	}
}

func TestIntervalsHoldTheRateOfDemoFaces(t *testing.T) {
	checkIntervals(t, studytest.DemoPopulation(t, 30, smallFrame), 8, 4, 60)
}

func TestSimulations(t *testing.T) {
	runs := *studytest.Simulations
	if runs == 0 {
		t.Skip("give -simulations N")
	}
	pool := studytest.DemoPopulation(t, 160, smallFrame)
	for _, people := range []int{8, 12, 20, 40} {
		for _, photos := range []int{2, 6} {
			checkIntervals(t, pool, people, photos, runs)
		}
	}
}

// Where each photo is of a different person, the IDs mean nothing and verification can only guess.
func TestTheIntervalOfVerificationHoldsChance(t *testing.T) {
	s := Defaults()
	s.Features = []string{Eigenfaces}
	s.Measures = []Measure{L2}
	for _, people := range []int{8, 20} {
		d := studytest.Synthetic(t, studytest.Recipe{People: 4 * people, Photos: 1, W: 16, H: 16})
		faces := studytest.AsTheyAre(t, d, s.Selection)
		faces.Subjects = faces.Subjects[:people]
		var record studytest.Record
		for n := range max(*studytest.Simulations, 60) {
			for sample, place := range rand.New(rand.NewPCG(1, uint64(n))).Perm(faces.Len()) {
				faces.SubjectOf[sample] = int32(place % people)
			}
			m := studytest.Must(Run(t.Context(), faces, s, parallel.Silent, nil))(t).Matchers[0]
			record.Add(m.EER, *m.EERInterval, 0.5)
		}
		record.Check(t, fmt.Sprintf("%d people", people))
	}
}
