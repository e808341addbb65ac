package parallel

import (
	"context"
	"errors"
	"slices"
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
