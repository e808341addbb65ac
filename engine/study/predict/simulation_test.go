package predict

import (
	"fmt"
	"math"
	"testing"

	"gaborscope/engine/data/face"
	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/study"
	"gaborscope/engine/study/features"
	"gaborscope/engine/study/regress"
)

const simulatedLabel = "number"

func simulated(t *testing.T, faces *study.Faces, change func(*Settings)) Predictor {
	s := Defaults()
	s.Labels = []string{simulatedLabel}
	s.Features = []string{features.Raw}
	s.Permutations = 99
	change(&s)
	return studytest.NewJob(Run, faces, s).Finish(t).Predictors[0]
}

// checkChance fails unless noise gives an r near 0, an interval that holds 0, and few small p-values.
func checkChance(t *testing.T, what string, runs int, draw func(seed uint64) *study.Faces, change func(*Settings)) {
	var record studytest.Record
	alarms := 0
	for seed := range uint64(runs) {
		faces := draw(seed)
		studytest.SetNoise(faces.Data, simulatedLabel, 0.7, seed)
		p := simulated(t, faces, change)
		record.Add(p.R, p.Interval, 0)
		if p.P <= regress.Level {
			alarms++
		}
	}
	checkRecord(t, what, record, 0.08)
	t.Logf("%s: false alarms %.1f", what, 100*float64(alarms)/float64(runs))
	const spread = 0.22 // of one toss that comes up 5% of the time
	if float64(alarms)/float64(runs) > regress.Level+3*spread/math.Sqrt(float64(runs)) {
		t.Errorf("%s: %d false alarms in %d runs", what, alarms, runs)
	}
}

func checkRecord(t *testing.T, what string, record studytest.Record, mostBias float64) {
	t.Logf("%s: %v", what, &record)
	if math.Abs(record.Bias()) > mostBias || record.Coverage() < studytest.LeastCoverage {
		t.Errorf("%s MISSED", what)
	}
}

func TestNoiseIsNotPredicted(t *testing.T) {
	faces := studytest.AsTheyAre(t, studytest.Synthetic(t, studytest.Small()), Defaults().Selection)
	same := func(uint64) *study.Faces { return faces }
	checkChance(t, "each person in turn", 100, same, func(*Settings) {})
	checkChance(t, "five folds and a control", 100, same, func(s *Settings) {
		s.Folds = 5
		s.Controls = []string{"half"}
	})
}

// withEffect gives each face its class plus noise, which is the same for a face in every draw of one seed.
func withEffect(t *testing.T, faces *study.Faces, seed uint64) *study.Faces {
	studytest.SetNoise(faces.Data, simulatedLabel, 0.7, seed)
	noise := studytest.Must(faces.Data.Column(simulatedLabel))(t).Measures()
	class := studytest.Must(faces.Data.Column(studytest.ClassColumn))(t).Measures()
	studytest.SetNumber(faces.Data, simulatedLabel, func(face int) float64 { return class[face] + 0.25*noise[face] })
	return faces
}

// The truth of a real effect is the r of the whole study's model on other people.
func TestSimulations(t *testing.T) {
	runs := *studytest.Simulations
	if runs == 0 {
		t.Skip("pass -simulations N")
	}
	population := studytest.DemoPopulation(t, 150, face.Frame{W: 24, H: 32, EyeDistance: 13, EyeRow: 10})
	for _, cell := range studytest.Cells() {
		if 2*cell.Positives != cell.People {
			continue
		}
		draw := func(seed uint64) *study.Faces { return population.Draw(cell, false, seed).Faces }
		checkChance(t, fmt.Sprint("chance, ", cell), runs, draw, func(*Settings) {})
		checkChance(t, fmt.Sprint("chance, 4 folds, a control, ", cell), runs, draw, func(s *Settings) {
			s.Folds = 4
			s.Controls = []string{studytest.ClassColumn}
		})
		var record studytest.Record
		for seed := range uint64(runs) {
			d := population.Draw(cell, true, seed)
			reported := simulated(t, withEffect(t, d.Faces, seed), func(s *Settings) { s.Permutations = 0 })
			var others []int
			for i := 0; i < len(d.Others); i += 9 {
				others = append(others, d.Others[i])
			}
			d.Others = others
			truth := simulated(t, withEffect(t, d.WithOthers(len(others)), seed), func(s *Settings) {
				s.Permutations = 0
				s.Split = studytest.SplitColumn
			})
			record.Add(reported.R, reported.Interval, truth.R)
		}
		checkRecord(t, fmt.Sprint("effect, ", cell), record, 0.1)
	}
}
