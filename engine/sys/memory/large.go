package memory

import (
	"runtime/debug"
	"sync"
	"unsafe"
)

// hugePage is the size of the processor's larger pages.
const hugePage = 2 << 20

// bulky is the size of a block from which the heap is taken to be mostly numbers.
const bulky = 32 << 20

// Thrift has the garbage collector run early, since pixels and matrices cost nothing to scan but much to double.
var Thrift = sync.OnceFunc(func() { debug.SetGCPercent(25) })

// Make is make for slices that may be large. It asks for huge pages, which are far quicker to get and to read.
func Make[T uint8 | int8 | int16 | float32](n int) []T {
	size := n * int(unsafe.Sizeof(T(0)))
	if size >= bulky {
		Thrift()
	}
	values := make([]T, n)
	if size >= 2*hugePage {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size))
	}
	return values
}
