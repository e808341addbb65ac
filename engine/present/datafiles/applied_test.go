package datafiles

import (
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
)

func TestAppliedNamesDoubtfulEyes(t *testing.T) {
	cohort := study.Cohort{Files: []string{"a.png", "b.png"}, Subjects: []string{"p"}, SubjectOf: []int32{0, 0}}
	applied := &detect.Applied{Model: &detect.Model{}, Cohort: cohort, Scores: []float32{1, 2}, Unsure: []int{1}}
	scored := Applied(applied)
	problem := slices.Index(scored.Header, "problem")
	if scored.Rows[0][problem] != "" || !strings.HasPrefix(scored.Rows[1][problem], "doubtful eyes") {
		t.Errorf("the rows are %q", scored.Rows)
	}
}
