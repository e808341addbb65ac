package recognise

import (
	"fmt"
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
		truth := 0.0
		for _, m := range byFeatures[features] {
			truth += m.FinalRate() / float64(runs)
		}
		var record studytest.Record
		for _, m := range byFeatures[features] {
			record.Add(m.FinalRate(), m.Interval, truth)
		}
		record.Check(t, fmt.Sprintf("%s, %d people, %d photos each", features, people, photos))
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
