package crops

import (
	"context"
	"errors"
	"image"
	"os"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/face"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/vision/crops/internal/cache"
)

func cachedFaces(t *testing.T, d *dataset.Dataset, l layout) (n int) {
	kept := cache.Open(d.Root)
	for i := range d.Faces {
		v, err := versionOf(d, i)
		if err != nil {
			t.Fatal(err)
		}
		if kept.Get(l.key(&d.Faces[i], v), nil) != nil {
			n++
		}
	}
	return n
}

func TestCachedCropsAreTheSame(t *testing.T) {
	files := append(drawnFiles(t, 3, portrait), stripes(90, 90))
	d := folderOf(t, files...)
	square := Settings{Frame: face.SquareFrame()}
	first := load(t, d, auto)
	crops, eyes := cachedFaces(t, d, layout{auto.Frame, ByFace}), cachedFaces(t, d, layout{})
	if crops != 4 || eyes != 4 {
		t.Errorf("%d crops and %d pairs of eyes were kept", crops, eyes)
	}
	if !reflect.DeepEqual(first.Faces, load(t, d, auto).Faces) {
		t.Error("cached crops differ")
	}
	if !reflect.DeepEqual(load(t, d, square).Faces, load(t, folderOf(t, files...), square).Faces) {
		t.Error("crops from cached eyes differ")
	}
}

func TestTheCacheSparesTheWork(t *testing.T) {
	d := folderOf(t, drawnFiles(t, 1, portrait)...)
	v, _ := versionOf(d, 0)
	kept := cache.Open(d.Root)
	kept.Put(layout{auto.Frame, ByEyes}.key(&d.Faces[0], v), appendRecord(nil, Crop{Problem: EyesNotFound}))
	kept.Close()
	expectKinds(t, load(t, d, Settings{Frame: auto.Frame, Align: ByEyes}), NoEyes)
}

func TestSmallImagesAsTheyAreLeaveNoCache(t *testing.T) {
	d := folderOf(t, drawnFiles(t, 3, face.SquareFrame())...)
	set := load(t, d, auto)
	if cachedFaces(t, d, set.choice.layout)+cachedFaces(t, d, layout{}) > 0 {
		t.Error("something was kept")
	}
}

func TestAChangedPhotoIsNeverServedStale(t *testing.T) {
	files := drawnFiles(t, 2, portrait)
	d := folderOf(t, files...)
	before := load(t, d, auto)
	info, _ := os.Stat(pathOf(d, 0))
	write(t, d, 0, files[1]) // of the same length
	if runtime.GOOS != "windows" && os.Chtimes(pathOf(d, 0), info.ModTime(), info.ModTime()) != nil {
		t.Fatal("the time cannot be set back")
	}
	after := load(t, d, auto)
	if !reflect.DeepEqual(after.Faces[0], before.Faces[1]) {
		t.Error("the old crop came back")
	}
}

func TestACancelledRunKeepsWhatItFound(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	d := folderOf(t, drawnFiles(t, 20, portrait)...)
	s := Settings{Frame: auto.Frame, Align: ByEyes}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Load(ctx, d, nil, s, func(_ string, done float64) {
		if done >= 0.25 {
			cancel()
		}
	})
	kept := cachedFaces(t, d, layout{s.Frame, ByEyes})
	if !errors.Is(err, context.Canceled) || kept < 5 || kept > 10 {
		t.Fatalf("%d were kept: %v", kept, err)
	}
	expectKinds(t, load(t, d, s), make([]Kind, 20)...) // a search cut short is not remembered as "no eyes"
}

func TestReloadCutsOnlyWhatChanged(t *testing.T) {
	d := folderOf(t, drawnFiles(t, 4, portrait)...)
	first := load(t, d, auto)
	fewer := *d
	fewer.Faces = slices.Delete(slices.Clone(d.Faces), 1, 2)
	moved := portrait.Eyes()
	moved.Right.Y += 3
	for name, c := range map[string]struct {
		previous *Set
		d        *dataset.Dataset
		s        Settings
		reused   int
	}{
		"nothing before": {nil, d, auto, 0},
		"a label":        {first, d.Edited(dataset.Edits{}.WithLabel([]string{"0.jpg"}, "smiling", "1")), auto, 4},
		"eyes":           {first, d.Edited(dataset.Edits{}.WithEyes("2.jpg", moved)), auto, 3},
		"a photo less":   {first, &fewer, auto, 3},
		"another frame":  {first, d, Settings{Frame: face.SquareFrame()}, 0},
		"another folder": {first, folderOf(t, drawnFiles(t, 5, portrait)[1:]...), auto, 0},
	} {
		set, err := Reload(t.Context(), c.previous, c.d, c.s, parallel.Silent)
		if err != nil {
			t.Fatal(err)
		}
		reused := 0
		for _, crop := range set.Faces {
			if slices.ContainsFunc(first.Faces, func(old Crop) bool { return &old.Pix[0] == &crop.Pix[0] }) {
				reused++
			}
		}
		fresh := load(t, c.d, c.s)
		if reused != c.reused || !reflect.DeepEqual(set.Faces, fresh.Faces) || set.How != fresh.How {
			t.Errorf("%s: %d crops were reused, want %d and the result of Load", name, reused, c.reused)
		}
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(appendRecord(nil, Crop{Pix: []uint8{1, 2, 3, 4}, Eyes: portrait.Eyes(), Doubtful: true}))
	f.Add(appendRecord(nil, Crop{Problem: BlankFace}))
	f.Fuzz(func(t *testing.T, record []byte) {
		c, ok := parseRecord(record, image.Pt(2, 2))
		if !ok {
			return
		}
		hasPixels, hasProblem := len(c.Pix) == 4, c.Problem != nil
		if hasPixels == hasProblem || len(appendRecord(nil, c)) != len(record) {
			t.Fatalf("took %v", c)
		}
	})
}
