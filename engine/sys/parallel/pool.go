package parallel

import "sync"

// Pool lends scratch space that outlasts one call of For. Its zero value is ready.
type Pool[Scratch any] struct{ spare sync.Pool }

// Use calls work with scratch space that nobody else has meanwhile: a zero one, or one that was used before.
func (p *Pool[Scratch]) Use(work func(*Scratch) error) error {
	scratch, ok := p.spare.Get().(*Scratch)
	if !ok {
		scratch = new(Scratch)
	}
	defer p.spare.Put(scratch)
	return work(scratch)
}
