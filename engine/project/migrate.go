package project

import (
	"encoding/json"
	"strings"

	"gaborscope/engine/vision/crops"
)

// migrateRun reads version 1, which gave the kind of an omission only as the start of its reason.
func migrateRun(_ int, content []byte, run *Run) error {
	if err := json.Unmarshal(content, run); err != nil {
		return err
	}
	leftOut := run.Cohort().LeftOut
	for i, omission := range leftOut {
		kind, _, _ := strings.Cut(omission.Reason, ":")
		leftOut[i].Kind = crops.Kind(kind)
	}
	return nil
}
