package cli

import (
	"strings"
	"testing"

	"gaborscope/engine/study"
	"gaborscope/engine/study/recognise"
)

func TestStudyRefusalsNameTheirFlag(t *testing.T) {
	for flag, refusal := range map[string]error{
		"--neutral": study.ErrNoNeutrals,
		"--subject": recognise.ErrTooFewPeople,
	} {
		message := withRemedy(refusal).Error()
		if !strings.Contains(message, flag) {
			t.Errorf("%q does not name %s", message, flag)
		}
	}
}
