package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type note struct{ Values Floats }

var notes = Format[note]{Kind: "note", Version: 2}

func written(t *testing.T, f Format[note], values ...float32) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := f.Write(path, &note{values}); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFloatsComeBackBitForBit(t *testing.T) {
	values := []float32{0.1, -1e-40, float32(math.NaN()), float32(math.Inf(-1))}
	got, err := notes.Read(written(t, notes, values...))
	if err != nil || len(got.Values) != len(values) {
		t.Fatal(got, err)
	}
	for i, v := range values {
		if math.Float32bits(got.Values[i]) != math.Float32bits(v) {
			t.Errorf("%g came back as %g", v, got.Values[i])
		}
	}
}

func TestOlderFilesOpenAndOthersAreRefused(t *testing.T) {
	if _, err := notes.Read(written(t, Format[note]{Kind: "note", Version: 1})); err != nil {
		t.Error(err)
	}
	for path, want := range map[string]string{
		written(t, Format[note]{Kind: "note", Version: 3}):   "is a note from a newer Gaborscope; install",
		written(t, Format[note]{Kind: "letter", Version: 1}): "is not a Gaborscope note",
		t.TempDir():                          "is not a Gaborscope note",
		filepath.Join(t.TempDir(), "absent"): "cannot open the note",
	} {
		_, err := notes.Read(path)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want the path and %q", err, want)
		}
	}
}

func TestEveryCutAndEveryChangedByteOfContentIsNoticed(t *testing.T) {
	data, err := os.ReadFile(written(t, notes, 1, 2, 3))
	if err != nil {
		t.Fatal(err)
	}
	for i := range len(data) - 1 { // the last is a newline
		_, err := notes.decode(data[:i])
		if !errors.Is(err, ErrDamaged) {
			t.Errorf("cut to %d bytes: %v", i, err)
		}
		changed := bytes.Clone(data)
		changed[i] ^= 1
		if _, err := notes.decode(changed); err == nil {
			t.Errorf("a change to byte %d went unnoticed", i)
		}
	}
}

type settings struct{ Old, Renamed, New int }

func TestOlderFileIsMigratedOverTheDefaults(t *testing.T) {
	type first struct{ Old, Was int }
	path := filepath.Join(t.TempDir(), "file")
	if err := (Format[first]{Kind: "settings", Version: 1}).Write(path, &first{Old: 1, Was: 2}); err != nil {
		t.Fatal(err)
	}
	second := Format[settings]{Kind: "settings", Version: 2, Defaults: func() settings { return settings{9, 9, 3} }}
	second.Migrate = func(_ int, content []byte, value *settings) error {
		var old first
		err := json.Unmarshal(content, &old)
		value.Old, value.Renamed = old.Old, old.Was
		return err
	}
	got, err := second.Read(path)
	if err != nil || *got != (settings{1, 2, 3}) {
		t.Errorf("%+v, %v", got, err)
	}
}
