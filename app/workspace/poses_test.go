package workspace

import (
	"testing"

	"gaborscope/app/studies"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/project"
	"gaborscope/engine/study/predict"
)

func TestPosesArriveWithoutOutdatingRunsAndOutlastEdits(t *testing.T) {
	b := newBench(t)
	stamp := b.Stamp
	b.until(func() bool { return b.Column("yaw").Measured })
	if b.Stamp != stamp {
		t.Error("the stamp changed")
	}
	b.Edit(func(e dataset.Edits) dataset.Edits { return e.WithColumn("mood") })
	b.until(func() bool { return b.Column("mood").Name != "" })
	if len(b.Column("yaw").Levels) < 20 {
		t.Errorf("after an edit the yaws are %v", b.Column("yaw").Levels)
	}
}

func TestPosesOutlastARenameAndStayChosenWhenTheFolderIsReadAgain(t *testing.T) {
	b := newBench(t)
	b.until(func() bool { return b.Column("yaw").Measured })
	b.rename(dataset.Rename{Column: "group", To: "team"})
	if !b.Column("yaw").Measured {
		t.Error("the rename took the poses away")
	}
	b.Update(func(s *project.State) {
		studies.Predict.Change(s, func(s *predict.Settings) { s.Controls = []string{"yaw"} })
	})
	b.Reread()
	b.until(func() bool { return !b.importing.Running() })
	if len(studies.Predict.Settings(b.State).Controls) != 1 {
		t.Error("yaw is no longer controlled for")
	}
}
