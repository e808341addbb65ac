package memory

import "syscall"

// adviseHugePages may be refused, which costs only time.
func adviseHugePages(block []byte) { _ = syscall.Madvise(block, syscall.MADV_HUGEPAGE) }
