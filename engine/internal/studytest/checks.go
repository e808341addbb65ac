package studytest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"gaborscope/engine/parallel"
	"gaborscope/engine/store"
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
	format, path := store.Format[T]{Kind: "run", Version: 1}, filepath.Join(t.TempDir(), "run")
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

// Cancels presses Cancel at five places in a job, each of which must stop it early and leave no result.
func Cancels[T any](t testing.TB, run func(context.Context, parallel.Progress) (*T, error)) {
	t.Helper()
	attempt := func(cancelAt int64) (reports int64, result *T, err error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var count atomic.Int64
		result, err = run(ctx, func(_ string, done float64) {
			if !(done >= 0 && done <= 1+1e-9) {
				t.Errorf("the progress is %g", done)
			}
			if count.Add(1) == cancelAt {
				cancel()
			}
		})
		return count.Load(), result, err
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // each worker may finish the piece it is on
	all, _, err := attempt(0)
	if err != nil {
		t.Fatal(err)
	}
	for cancelAt := int64(1); cancelAt < all; cancelAt += all/5 + 1 {
		if reports, result, err := attempt(cancelAt); !errors.Is(err, context.Canceled) || result != nil || reports > cancelAt+4 {
			t.Errorf("cancelled at report %d of %d: it went on to report %d and returned %v", cancelAt, all, reports, err)
		}
	}
}

// Watches runs a job while other goroutines use its snapshots, as a window would, and fails if
// one changes after it was shown. It is at its most telling under the race detector.
func Watches[T any](t testing.TB, run func(show func(*T)) (*T, error), use func(snapshot *T)) {
	t.Helper()
	var watchers sync.WaitGroup
	shown := map[*T][]byte{}
	_, err := run(func(snapshot *T) {
		shown[snapshot], _ = json.Marshal(snapshot) // a failure shows below
		watchers.Go(func() { use(snapshot) })
	})
	watchers.Wait()
	if err != nil || len(shown) < 2 {
		t.Fatalf("%d snapshots, and the error %v", len(shown), err)
	}
	for snapshot, then := range shown {
		if !bytes.Equal(then, Must(json.Marshal(snapshot))(t)) {
			t.Error("a snapshot changed after it was shown")
		}
	}
}

// WithLittleMemory runs a job as if the machine had 100 kB, and fails if the job so much as reports progress.
func WithLittleMemory[T any](t testing.TB, run func(context.Context, parallel.Progress) (*T, error)) {
	t.Helper()
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(100_000))
	_, err := run(t.Context(), func(step string, _ float64) { t.Errorf("the job began: %s", step) })
	Refused(t, err, "of memory", "use fewer faces")
}
