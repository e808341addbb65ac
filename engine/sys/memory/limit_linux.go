package memory

import (
	"math"
	"syscall"
)

// addressSpace is what ulimit -v leaves, beyond the addresses that Go and the libraries reserve at the start.
func addressSpace() uint64 {
	const reserved, least = 1600 << 20, 128 << 20
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit)
	if err != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	return max(limit.Cur, reserved+least) - reserved
}
