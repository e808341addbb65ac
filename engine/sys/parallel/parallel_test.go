package parallel

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestEveryPieceRunsOnce(t *testing.T) {
	calls := make([]int, 1000)
	if err := For(t.Context(), len(calls), func(i int) error { calls[i]++; return nil }); err != nil {
		t.Fatal(err)
	}
	if slices.Min(calls) != 1 || slices.Max(calls) != 1 {
		t.Fatalf("calls per piece run from %d to %d", slices.Min(calls), slices.Max(calls))
	}
}

func TestAJobKeepsToItsShareOfTheWorkers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for want, ctx := range map[int32]context.Context{
		8: Limited(t.Context(), 100),
		3: Limited(Limited(t.Context(), 3), 5),
		2: Shared(t.Context(), 5),
		1: Shared(t.Context(), 100),
	} {
		var workers atomic.Int32
		enrol := func() int32 { return workers.Add(1) }
		err := With(ctx, 50, enrol, func(int32, int) error { return nil })
		if err != nil || workers.Load() != want {
			t.Errorf("%d workers, want %d: %v", workers.Load(), want, err)
		}
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	err := For(t.Context(), 10, func(int) error { panic("broken") })
	p, ok := errors.AsType[*Panic](err)
	if !ok || p.Cause != "broken" || len(p.Stack) == 0 {
		t.Fatalf("got %v", err)
	}
}

func TestCancelStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := For(ctx, 1<<40, func(int) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}
