package importer

import (
	"strings"
	"testing"

	"gaborscope/engine/data/clips/cliptest"
)

func TestAClipOfTooManyFramesIsNamedAndSkipped(t *testing.T) {
	folder := t.TempDir()
	for name, seconds := range map[string]string{"long.avi": "501", "short.avi": "1"} {
		cliptest.FFmpeg(t, folder, "-f", "lavfi", "-i", "color=size=16x16:rate=200:duration="+seconds, name)
	}
	d, err := Open(t.Context(), folder, Options{FPS: 200})
	if err != nil {
		t.Fatal(err)
	}
	notes := strings.Join(d.Import.Notes, " ")
	if d.CountFiles() != "1 clip" || !strings.Contains(notes, "long.avi was skipped: it would give 100") {
		t.Errorf("%s, with the notes %q", d.CountFiles(), notes)
	}
}
