package app

import (
	"os"
	"path/filepath"
	"testing"

	"gaborscope/engine/data/demo/demotest"
)

func TestNothingReadableLeavesTheProjectOpen(t *testing.T) {
	h := newHarness(t, demotest.Folder(t, 2))
	before := h.ws
	archive := filepath.Join(t.TempDir(), "photos.zip")
	if err := os.WriteFile(archive, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{filepath.Dir(archive), archive} {
		h.open(path)
		h.expectDialog("photos.zip. Unpack")
		if h.ws != before {
			t.Fatalf("opening %s closed the project", path)
		}
		h.press("Close")
	}
}
