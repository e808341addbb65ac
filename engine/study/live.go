package study

import (
	"sync"
	"time"
)

// Live guards a result that workers fill in, and shows snapshots of it at a pace that an eye can follow.
type Live[Result any] struct {
	Snapshot func() *Result // called with the lock held; what it returns must share nothing that will change
	Show     func(*Result)  // nil when nobody watches
	mutex    sync.Mutex
	next     time.Time
}

// Flush shows a snapshot now, after a change that may be the last for some time.
func (l *Live[Result]) Flush() { l.Update(func() { l.next = time.Time{} }) }

// Update makes a change under the lock, and shows a snapshot if one is due.
func (l *Live[Result]) Update(change func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	change()
	start := time.Now()
	if l.Show != nil && start.After(l.next) {
		l.Show(l.Snapshot())
		l.next = time.Now().Add(max(100*time.Millisecond, 10*time.Since(start)))
	}
}
