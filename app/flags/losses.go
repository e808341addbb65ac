package flags

import "gaborscope/engine/study"

// AcceptLosses names the flag that lets a study go on without most of a class.
const AcceptLosses = "accept-losses"

// Consent is what the command that repeats a run must add if the run went on without most of a class.
func Consent(c study.Cohort) string {
	if len(c.Losses.Grave()) == 0 {
		return ""
	}
	return " --" + AcceptLosses
}
