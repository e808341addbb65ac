package safefile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyStaleTemporariesAreCleared(t *testing.T) {
	folder := t.TempDir()
	leave := func(name string, age time.Duration) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
		written := time.Now().Add(-age)
		if err := os.Chtimes(path, written, written); err != nil {
			t.Fatal(err)
		}
		return path
	}
	write := func() {
		if err := WriteBytes(filepath.Join(folder, "results.csv"), nil); err != nil {
			t.Fatal(err)
		}
	}
	const old = 2 * staleAfter
	stale := leave(temporaryPrefix+rand.Text(), old)
	kept := []string{
		leave(temporaryPrefix+rand.Text(), time.Hour),
		leave(".gaborscope-lock", old),
		leave(".gaborscope-output", old),
		leave(temporaryPrefix+rand.Text()+".csv", old),
		leave("photo.jpg", old),
	}
	write()
	if _, err := os.Stat(stale); err == nil {
		t.Error("the stale file is still there")
	}
	kept = append(kept, leave(temporaryPrefix+rand.Text(), old)) // a folder is searched only once
	write()
	for _, path := range kept {
		if _, err := os.Stat(path); err != nil {
			t.Error(err)
		}
	}
}
