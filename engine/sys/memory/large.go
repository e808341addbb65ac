package memory

import "unsafe"

// hugePage is the size of the processor's larger pages.
const hugePage = 2 << 20

// Make is make for slices that may be large. It asks for huge pages, which are far quicker to get and to read.
func Make[T uint8 | int8 | float32](n int) []T {
	values := make([]T, n)
	size := n * int(unsafe.Sizeof(T(0)))
	if size >= 2*hugePage {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), size))
	}
	return values
}
