package studies

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gaborscope/engine/project"
)

func TestOneListOfConditionsServesEveryStudy(t *testing.T) {
	state := project.NewState("", project.Source{})
	state.Where = []string{"view=front"}
	for _, s := range All {
		state.SetSettings(s.StudyID(), s.StoredSettings(state))
	}
	state.Where = []string{"age>30"}
	for _, s := range All {
		where := fmt.Sprint(asJSON(t, s.StoredSettings(state))["where"])
		if where != "[age>30]" {
			t.Errorf("%s uses faces with %s", s.StudyID(), where)
		}
	}
}

func TestVersion1KeepsEachStudysConditionsAndRunsRestoreTheirs(t *testing.T) {
	c, err := project.Read(samples+"version1.gaborscope", All.Kinds())
	must(t, err)
	state := c.State
	if !slices.Equal(Detect.Settings(state).Where, []string{"view!=left"}) || Orient.Settings(state).Where != nil {
		t.Fatalf("the project has %q, and its studies %q", state.Where, state.OwnWhere)
	}
	state.Where = []string{"age>30"}
	result := Detect.Shown(state, c.Runs)
	Detect.Restore(&state, result)
	got := Detect.Settings(state).Where
	if !slices.Equal(got, Detect.MadeWith(result).Where) {
		t.Errorf("restoring the run gave %q", got)
	}
}

func TestConditionsThatAllStudiesOfVersion1HadBecomeTheProjects(t *testing.T) {
	const where = `{"where":["view=front"]}`
	content := `{"averages":` + where + `,"detect":` + where + `,"orient":` + where + `,"recognise":` + where + `}`
	const form = `{"format":"gaborscope project","version":1,"crc32":%d,"content":%s}`
	file := fmt.Appendf(nil, form, crc32.ChecksumIEEE([]byte(content)), content)
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "project.json"), file, 0o600))
	c, err := project.Read(folder, All.Kinds())
	must(t, err)
	if !slices.Equal(c.State.Where, []string{"view=front"}) || len(c.State.OwnWhere) > 0 {
		t.Errorf("the project has %q, and its studies %q", c.State.Where, c.State.OwnWhere)
	}
}
