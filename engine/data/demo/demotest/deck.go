package demotest

import (
	"archive/zip"
	"errors"
	"io/fs"
	"path/filepath"
	"testing"
)

// Slides counts those of the deck that was exported into a folder.
func Slides(t testing.TB, folder string) int {
	t.Helper()
	deck, err := zip.OpenReader(filepath.Join(folder, "figures.pptx"))
	if err != nil {
		t.Fatal(err)
	}
	slides, err := fs.Glob(deck, "ppt/slides/*.xml")
	err = errors.Join(err, deck.Close())
	if err != nil {
		t.Fatal(err)
	}
	return len(slides)
}
