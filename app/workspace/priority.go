package workspace

import (
	"sync"

	"gaborscope/engine/sys/parallel"
)

// priority lets work that the user is waiting to see go ahead of work that fills every core for long.
type priority struct {
	changed *sync.Cond
	urgent  int
}

func newPriority() *priority { return &priority{changed: sync.NewCond(&sync.Mutex{})} }

func (p *priority) add(n int) {
	p.changed.L.Lock()
	defer p.changed.L.Unlock()
	p.urgent += n
	p.changed.Broadcast()
}

// yielding holds each worker of a job, where it reports a finished piece, for as long as urgent work goes on.
func (p *priority) yielding(progress parallel.Progress) parallel.Progress {
	return func(step string, done float64) {
		progress(step, done)
		p.changed.L.Lock()
		defer p.changed.L.Unlock()
		for p.urgent > 0 {
			p.changed.Wait()
		}
	}
}

// Urgently does some short work, on any goroutine, while the aligning of faces waits.
func (w *Workspace) Urgently(work func()) {
	w.priority.add(1)
	defer w.priority.add(-1)
	work()
}
