package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Panic is a panic turned into an error, so that it fails one job and not the program.
type Panic struct {
	Cause string
	Stack []byte
}

func (p *Panic) Error() string { return "internal error: " + p.Cause }

// Guard runs work and returns its panic, if any, as a *Panic.
func Guard(work func() error) (err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = &Panic{Cause: fmt.Sprint(cause), Stack: debug.Stack()}
		}
	}()
	return work()
}

// spare is how many of the scheduler's places are kept free of workers.
var spare atomic.Int32

// Workers is the number of goroutines that share a job.
func Workers() int { return max(runtime.GOMAXPROCS(0)-int(spare.Load()), 1) }

// MakeRoomForWindow gives the scheduler more places than there are workers. Otherwise the UI thread
// would queue behind them for 10 ms after each of its calls to the graphics driver.
func MakeRoomForWindow() {
	const places = 3
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + places)
	spare.Add(places)
}

type limitKey struct{}

// Limited returns a context under which a job has at most so many workers. It is for a job inside another,
// since workers beyond the cores would crowd out the window.
func Limited(ctx context.Context, workers int) context.Context {
	return context.WithValue(ctx, limitKey{}, max(min(workers, WorkersOf(ctx)), 1))
}

// Shared returns the context for each of so many jobs that run side by side. Together they may have
// a quarter more workers than there are cores, which is better than leaving nearly half of those idle.
func Shared(ctx context.Context, jobs int) context.Context {
	return Limited(ctx, WorkersOf(ctx)*5/4/max(jobs, 1))
}

// WorkersOf is Workers, or the context's lower limit.
func WorkersOf(ctx context.Context) int {
	limit, isLimited := ctx.Value(limitKey{}).(int)
	if isLimited {
		return limit
	}
	return Workers()
}

// For calls work(0) to work(n-1), starting them in that order. It stops at the
// first error or when ctx ends, and returns once no call is running.
func For(ctx context.Context, n int, work func(i int) error) error {
	return With(ctx, n, func() struct{} { return struct{}{} }, func(_ struct{}, i int) error { return work(i) })
}

// InRuns is For for work that cannot fail, and is too short to be handed out singly.
func InRuns(ctx context.Context, n int, work func(i int)) error {
	const run = 64
	return For(ctx, (n+run-1)/run, func(k int) error {
		for i := k * run; i < min((k+1)*run, n); i++ {
			work(i)
		}
		return nil
	})
}

// With is For with scratch space, made once by each goroutine.
func With[Scratch any](ctx context.Context, n int, newScratch func() Scratch, work func(s Scratch, i int) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next atomic.Int64
	var workers sync.WaitGroup
	drain := func() error {
		scratch := newScratch()
		take := func() int { return int(next.Add(1)) - 1 }
		for i := take(); i < n && ctx.Err() == nil; i = take() {
			if err := work(scratch, i); err != nil {
				return err
			}
		}
		return nil
	}
	start := workers.Go
	count := min(n, WorkersOf(ctx))
	if count == 1 { // a lone worker need not wait for another goroutine to be woken
		start = func(worker func()) { worker() }
	}
	for range count {
		start(func() {
			if err := Guard(drain); err != nil {
				stop(err)
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

// Progress hears how much of a job is done, from 0 to 1, and the name of the
// current step. It may be called from several goroutines at once.
type Progress func(step string, done float64)

// Silent is the Progress of a job that nobody watches.
func Silent(string, float64) {}

// Part maps a sub-job's 0 to 1 onto the stretch from..to of the whole job.
func (p Progress) Part(from, to float64) Progress {
	return func(step string, done float64) { p(step, from+done*(to-from)) }
}

// Counter returns a function to call after each of n equal pieces of work.
func (p Progress) Counter(step string, n int) func() {
	var finished atomic.Int64
	p(step, 0)
	return func() { p(step, float64(finished.Add(1))/float64(n)) }
}
