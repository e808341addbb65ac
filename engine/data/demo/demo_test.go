package demo

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"image/jpeg"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/safefile"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t *testing.T, o Options) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "demo")
	check(t, Write(t.Context(), folder, o, parallel.Silent))
	return folder
}

// contents maps the name of every file under folder to its bytes.
func contents(t *testing.T, folder string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	tree := os.DirFS(folder)
	check(t, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(tree, name)
		}
		return err
	}))
	return files
}

func same(a, b map[string][]byte) bool { return maps.EqualFunc(a, b, bytes.Equal) }

func TestWriteGivesLabelledPhotos(t *testing.T) {
	folder := written(t, Options{People: 2, Seed: 1})
	files := contents(t, folder)
	rows, err := csv.NewReader(bytes.NewReader(files[labelsFile])).ReadAll()
	check(t, err)
	const header = "file subject view neutral group " +
		"AU1 AU2 AU4 AU5 AU6 AU7 AU9 AU12 AU15 AU17 AU20 AU23 AU24 AU25 AU27 " +
		"left_eye_x left_eye_y right_eye_x right_eye_y"
	got := strings.Join(rows[0], " ")
	if got != header || len(rows) != 21 {
		t.Fatalf("%d rows under the header %s", len(rows), got)
	}
	var neutrals []string
	for _, row := range rows[1:] {
		picture, err := jpeg.DecodeConfig(bytes.NewReader(files[row[0]]))
		if err != nil || picture.Width != photoWidth || picture.Height != photoHeight {
			t.Errorf("%s: %+v, error %v", row[0], picture, err)
		}
		if row[3] == "1" {
			neutrals = append(neutrals, row[1]+row[4]+" "+row[2])
		}
	}
	const wantNeutrals = "p001A front,p001A left,p001A right,p002B front,p002B left,p002B right"
	got = strings.Join(neutrals, ",")
	if got != wantNeutrals {
		t.Errorf("neutral photos: %s", got)
	}
	var about dataset.About
	check(t, json.Unmarshal(files[dataset.AboutFile], &about))
	if !about.Synthetic || about.Name != "Demo" || !Complete(folder) {
		t.Errorf("description %+v, complete %v", about, Complete(folder))
	}
	check(t, os.Remove(filepath.Join(folder, rows[7][0])))
	if Complete(folder) {
		t.Error("complete with a photo missing")
	}
}

func TestFilesDependOnTheOptionsAlone(t *testing.T) {
	o := Options{People: 2, Seed: 7}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := contents(t, written(t, o))

	runtime.GOMAXPROCS(3)
	folder := written(t, Options{People: 3, Seed: 8})
	photo := "images/p001_front_0.jpg"
	if bytes.Equal(contents(t, folder)[photo], want[photo]) {
		t.Error("two seeds gave one photo")
	}
	check(t, Write(t.Context(), folder, o, parallel.Silent))
	if !same(contents(t, folder), want) {
		t.Error("more cores, or an earlier demo in the folder, changed the files")
	}
}

func TestUsersFilesAreNeverTouched(t *testing.T) {
	o := Options{People: 1}
	for _, c := range []struct {
		name      string
		afterDemo bool
	}{
		{"labels.csv", false}, {"Anna.JPG", false}, {"images/p001_front_0.jpg", false}, {dataset.AboutFile, false},
		{"labels.csv", true}, {"images/mine.png", true},
	} {
		folder := t.TempDir()
		if c.afterDemo {
			folder = written(t, o)
		}
		check(t, safefile.WriteBytes(filepath.Join(folder, c.name), []byte("mine")))
		before := contents(t, folder)
		err := Write(t.Context(), folder, o, parallel.Silent)
		if err == nil || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%+v: error %v", c, err)
		}
		if !same(contents(t, folder), before) {
			t.Errorf("%+v: the folder changed", c)
		}
	}
}

func TestCancelLeavesNoDemoAndAllowsAnother(t *testing.T) {
	o := Options{People: 1}
	folder := written(t, o)
	check(t, safefile.WriteBytes(filepath.Join(folder, "notes.txt"), []byte("mine")))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Write(ctx, folder, Defaults(), func(_ string, done float64) {
		if done > 0 {
			cancel()
		}
	})
	left := contents(t, folder)
	delete(left, receiptFile)
	own := map[string][]byte{"notes.txt": []byte("mine")}
	if !errors.Is(err, context.Canceled) || Complete(folder) || !same(left, own) {
		t.Errorf("error %v, complete %v, %d files left", err, Complete(folder), len(left))
	}
	check(t, Write(t.Context(), folder, o, parallel.Silent))
}

func TestImpossibleRequestsAreRefused(t *testing.T) {
	for _, people := range []int{0, -1, mostPeople + 1} {
		if Write(t.Context(), t.TempDir(), Options{People: people}, parallel.Silent) == nil {
			t.Errorf("drew %d people", people)
		}
	}
	file := filepath.Join(t.TempDir(), "notes.txt")
	check(t, safefile.WriteBytes(file, nil))
	err := Write(t.Context(), file, Options{People: 1}, parallel.Silent)
	if err == nil || !strings.Contains(err.Error(), file) {
		t.Errorf("a file as the folder: error %v", err)
	}
}
