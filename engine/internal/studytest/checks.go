package studytest

import (
	"bytes"
	"encoding/json"
	"math"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gaborscope/engine/sys/store"
)

// Must unwraps a call's value, as in Must(f())(t), and ends the test on its error.
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// Near fails unless each value is within tolerance of the one wanted.
func Near[F float32 | float64](t testing.TB, what string, tolerance float64, got []F, want ...F) {
	t.Helper()
	if len(got) != len(want) || len(got) == 0 {
		t.Fatalf("%s: %d values, want %d", what, len(got), len(want))
	}
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Errorf("%s: value %d is %g, want %g within %g", what, i, got[i], want[i], tolerance)
			return
		}
	}
}

// Refused fails unless err is a message that holds every one of the phrases.
func Refused(t testing.TB, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got %v, want a refusal that says %q", err, phrase)
		}
	}
}

// Reopened returns a value after it has been saved to a file and read back.
func Reopened[T any](t testing.TB, value *T) *T {
	t.Helper()
	format := store.Format[T]{Kind: "run", Version: 1}
	path := filepath.Join(t.TempDir(), "run")
	if err := format.Write(path, value); err != nil {
		t.Fatal(err)
	}
	return Must(format.Read(path))(t)
}

// SameOnAnyCores fails unless run gives exactly the same with one core and with several.
func SameOnAnyCores[T any](t testing.TB, run func() T) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := Must(json.Marshal(run()))(t)
	runtime.GOMAXPROCS(5)
	if !bytes.Equal(alone, Must(json.Marshal(run()))(t)) {
		t.Error("the result depends on the number of cores")
	}
}
