package workspace

import (
	"testing"

	"gaborscope/engine/data/dataset"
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
