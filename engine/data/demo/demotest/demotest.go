package demotest

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"gaborscope/engine/data/demo"
	"gaborscope/engine/sys/parallel"
)

// Folder draws ten photos of each of so many people.
func Folder(t testing.TB, people int) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "faces")
	if err := demo.Write(t.Context(), folder, demo.Options{People: people, Seed: 1}, parallel.Silent); err != nil {
		t.Fatal(err)
	}
	return folder
}

// Home points the user's home, settings and cache at a new folder.
func Home(t testing.TB) string {
	home := t.TempDir()
	variables := []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "AppData", "LocalAppData"}
	for _, name := range variables {
		t.Setenv(name, home)
	}
	return home
}

// Sums returns the checksum of every file under a folder, by its relative path.
func Sums(t testing.TB, folder string) map[string][sha256.Size]byte {
	t.Helper()
	sums := map[string][sha256.Size]byte{}
	files := os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var content []byte
			content, err = fs.ReadFile(files, path)
			sums[path] = sha256.Sum256(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sums
}
