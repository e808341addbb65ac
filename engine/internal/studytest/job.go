package studytest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"runtime"
	"runtime/debug"
	"sync"
	"testing"

	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
)

// Job is a study that has been given its faces and settings.
type Job[Result any] func(ctx context.Context, progress parallel.Progress, show func(*Result)) (*Result, error)

// NewJob binds a study's Run.
func NewJob[Settings, Result any](
	run func(context.Context, *study.Faces, Settings, parallel.Progress, func(*Result)) (*Result, error),
	faces *study.Faces, s Settings,
) Job[Result] {
	return func(ctx context.Context, progress parallel.Progress, show func(*Result)) (*Result, error) {
		return run(ctx, faces, s, progress, show)
	}
}

// Finish runs the job to its end.
func (job Job[Result]) Finish(t testing.TB) *Result {
	t.Helper()
	return Must(job(t.Context(), parallel.Silent, nil))(t)
}

// Cancels presses Cancel at five places in the job, each of which must stop it there and leave no result.
func (job Job[Result]) Cancels(t testing.TB) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	const mostLate = 4 // each worker may finish the piece it is on, and the next step may be announced
	attempt := func(cancelAt int64) (reports int64) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var reporting sync.Mutex
		var late int
		result, err := job(ctx, func(_ string, done float64) {
			// cancel ends ctx before the contexts derived from it. Without the lock, a worker that watches one of
			// those would run on for as long as the goroutine inside cancel was kept waiting.
			reporting.Lock()
			defer reporting.Unlock()
			if !(done >= 0 && done <= 1+1e-9) {
				t.Errorf("the progress is %g", done)
			}
			if ctx.Err() != nil {
				late++
				return
			}
			reports++
			if reports == cancelAt {
				cancel()
			}
		}, nil)
		if !errors.Is(err, ctx.Err()) || (result == nil) != (cancelAt > 0) || late > mostLate {
			t.Fatalf("cancelled at report %d: it made %d more and returned %v", cancelAt, late, err)
		}
		return reports
	}
	all := attempt(0)
	for cancelAt := int64(1); cancelAt < all; cancelAt += all/5 + 1 {
		attempt(cancelAt)
	}
}

// Watch runs the job while other goroutines use its snapshots, as a window would, and fails if
// one changes after it was shown. It is at its most telling under the race detector.
func (job Job[Result]) Watch(t testing.TB, use func(snapshot *Result)) {
	t.Helper()
	var watchers sync.WaitGroup
	shown := map[*Result][]byte{}
	_, err := job(t.Context(), parallel.Silent, func(snapshot *Result) {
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

// RefusesLittleMemory runs the job as if the machine had 100 kB, and fails if it so much as reports progress.
func (job Job[Result]) RefusesLittleMemory(t testing.TB) {
	t.Helper()
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(100_000))
	_, err := job(t.Context(), func(step string, _ float64) { t.Errorf("the job began: %s", step) }, nil)
	Refused(t, err, "of memory", "use fewer faces")
}
