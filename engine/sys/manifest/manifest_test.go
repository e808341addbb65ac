package manifest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"gaborscope/engine/sys/parallel"
)

func text(name, content string) File {
	return File{name, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}

func save(t *testing.T, folder string, files ...File) error {
	return Write(t.Context(), folder, files, parallel.Silent)
}

func put(t *testing.T, folder, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func contentOf(folder, name string) string {
	content, _ := os.ReadFile(filepath.Join(folder, name))
	return string(content)
}

func TestOwnOutputIsReplacedAgainAndAgain(t *testing.T) {
	folder := t.TempDir()
	for n := range 10 {
		if err := save(t, folder, text("a  b.csv", fmt.Sprint(n)), text("models/m.model", fmt.Sprint(n))); err != nil {
			t.Fatal(err)
		}
	}
	if contentOf(folder, "a  b.csv") != "9" || len(Read(folder)["models/m.model"]) != checksumsKept {
		t.Errorf("the list is %v", Read(folder))
	}
}

func TestUsersFilesAreKept(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, FileName, "old.csv\r\n")
	if err := save(t, folder, text("faces.csv", "ours")); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]Reason{"faces.csv": Changed, "report.html": Foreign, "old.csv": Unverifiable} {
		put(t, folder, name, "mine")
		err := save(t, folder, text("other.csv", "new"), text(name, "new"))
		refusal, refused := errors.AsType[*Protected](err)
		if !refused || refusal.Reason != want {
			t.Errorf("%s: %v", name, err)
		}
		if contentOf(folder, name) != "mine" || contentOf(folder, "other.csv") != "" {
			t.Errorf("%s: something was written", name)
		}
	}
}

func TestKillBetweenListAndFileLeavesBothVersionsOurs(t *testing.T) {
	folder := t.TempDir()
	err := errors.Join(save(t, folder, text("a.csv", "first")), record(folder, fmt.Sprintf("%064d", 0), "a.csv"))
	if err = errors.Join(err, Check(folder, "a.csv")); err != nil {
		t.Error(err)
	}
}

func TestWritersAtOnceLoseNoEntry(t *testing.T) {
	const writers = 20
	folder := t.TempDir()
	var group sync.WaitGroup
	for n := range writers {
		group.Go(func() {
			if err := save(t, folder, text(fmt.Sprint(n, ".csv"), "x")); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	list := Read(folder)
	if len(list) != writers {
		t.Errorf("%d entries", len(list))
	}
}
