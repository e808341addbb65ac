package memory

import (
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	machine "github.com/pbnjay/memory"
)

// granted is the least of what the machine has and what a container, a cluster or ulimit allows.
var granted = sync.OnceValue(func() uint64 {
	least := addressSpace()
	container, _ := memlimit.FromCgroup() // zero outside one
	for _, limit := range []uint64{machine.TotalMemory(), container} {
		if limit > 0 {
			least = min(least, limit)
		}
	}
	return least
})

// Budget is three quarters of the memory that the program may have, or of GOMEMLIMIT.
func Budget() int { return int(min(uint64(debug.SetMemoryLimit(-1)), granted()) / 4 * 3) }

// Shortage is the refusal of a job that needs more than the Budget.
type Shortage struct {
	Needed, Budget int    // bytes
	Advice         string // what to reduce
}

func (s *Shortage) Error() string {
	return fmt.Sprintf("this needs about %s of memory and %s can be spared: %s",
		humanize.Bytes(uint64(s.Needed)), humanize.Bytes(uint64(s.Budget)), s.Advice)
}

// Afford returns a *Shortage for a job that needs more than the Budget.
func Afford(bytes int, advice string) error {
	budget := Budget()
	if bytes > budget {
		return &Shortage{Needed: bytes, Budget: budget, Advice: advice}
	}
	return nil
}

// Respect has the garbage collector work harder, and not ask for more, near the limit.
func Respect() { debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), int64(granted()/10*9))) }
