package store

import (
	"bytes"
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
	if _, err := notes.Read(written(t, Format[note]{"note", 1})); err != nil {
		t.Error(err)
	}
	for path, want := range map[string]string{
		written(t, Format[note]{"note", 3}):   "is a note from a newer Gaborscope; install",
		written(t, Format[note]{"letter", 1}): "is not a Gaborscope note",
		t.TempDir():                           "is not a Gaborscope note",
		filepath.Join(t.TempDir(), "absent"):  "cannot open the note",
	} {
		if _, err := notes.Read(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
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
		if _, err := notes.decode(data[:i]); !errors.Is(err, ErrDamaged) {
			t.Errorf("cut to %d bytes: %v", i, err)
		}
		changed := bytes.Clone(data)
		changed[i] ^= 1
		if _, err := notes.decode(changed); err == nil {
			t.Errorf("a change to byte %d went unnoticed", i)
		}
	}
}
