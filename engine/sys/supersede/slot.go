package supersede

import (
	"context"

	"gaborscope/engine/sys/parallel"
)

// Work runs on its own goroutine, and returns what to do with its result on the UI thread.
type Work func(ctx context.Context) (show func(), err error)

// Slot runs one Work at a time, and keeps only the newest of those that wait.
// Its methods are for the UI thread.
type Slot struct {
	Post    func(func()) // runs a function on the UI thread
	Failed  func(error)
	cancel  context.CancelFunc // nil when idle
	waiting Work
}

// Replace abandons the running work for this.
func (s *Slot) Replace(work Work) {
	s.Stop()
	s.Follow(work)
}

// Follow lets the running work finish and show first, so that a stream of requests still draws.
func (s *Slot) Follow(work Work) {
	if s.cancel != nil {
		s.waiting = work
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	go func() {
		var show func()
		err := parallel.Guard(func() (err error) {
			show, err = work(ctx)
			return err
		})
		s.Post(func() { s.finish(ctx, show, err) })
	}()
}

func (s *Slot) finish(ctx context.Context, show func(), err error) {
	switch {
	case ctx.Err() != nil:
	case err != nil:
		s.Failed(err)
	default:
		show()
	}
	s.cancel()
	next := s.waiting
	s.cancel = nil
	s.waiting = nil
	if next != nil {
		s.Follow(next)
	}
}

// Stop abandons the running work and any that waits.
func (s *Slot) Stop() {
	s.waiting = nil
	if s.cancel != nil {
		s.cancel()
	}
}

// Busy reports whether work is running.
func (s *Slot) Busy() bool { return s.cancel != nil }
