package angles

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gaborscope/engine/internal/studytest"
	"gaborscope/engine/sys/safefile"
)

const versionOne = "testdata/version1" + Extension

func TestSetsFromListsAndFiles(t *testing.T) {
	want, saved := SetOf(0, 1, 4, 7), filepath.Join(t.TempDir(), "chosen"+Extension)
	err := safefile.Write(saved, Choice{Set: want}.Encode)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"0,1,4,7", "7, 4, 1, 0, 0", saved, versionOne} {
		if got, err := Parse(text); got != (Choice{Set: want}) || err != nil {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "8", "-1", "1-3"} {
		_, err := Parse(text)
		studytest.Refused(t, err, "numbered 0 to 7")
	}
}

func TestSpoiltSetFilesAreRefused(t *testing.T) {
	good, path := string(studytest.Must(os.ReadFile(versionOne))(t)), filepath.Join(t.TempDir(), "spoilt"+Extension)
	for want, content := range map[string]string{
		"is damaged":       strings.Replace(good, "4,7", "5,7", 1),
		"newer Gaborscope": strings.Replace(good, `"version":1`, `"version":3`, 1),
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Parse(path)
		studytest.Refused(t, err, path, want)
	}
}
