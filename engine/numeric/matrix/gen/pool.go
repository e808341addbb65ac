package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
)

// maxPool waits on memory, so wider vectors would gain nothing.
func maxPool() {
	TEXT("maxPoolAVX2", NOSPLIT, "func(dst, upper, lower *float32, pixelBytes, width int)")
	Pragma("noescape")
	dst, upper, lower := argument("dst"), argument("upper"), argument("lower")
	pixelBytes, width := argument("pixelBytes"), argument("width")
	Label("pixel")
	left := argument("pixelBytes")
	Label("channels")
	largest := YMM()
	VMOVUPS(Mem{Base: upper}, largest)
	VMAXPS(Mem{Base: lower}, largest, largest)
	VMAXPS(Mem{Base: upper, Index: pixelBytes, Scale: 1}, largest, largest)
	VMAXPS(Mem{Base: lower, Index: pixelBytes, Scale: 1}, largest, largest)
	VMOVUPS(largest, Mem{Base: dst})
	for _, pointer := range []Op{dst, upper, lower} {
		ADDQ(U8(32), pointer)
	}
	SUBQ(U8(32), left)
	JG(LabelRef("channels"))
	ADDQ(pixelBytes, upper)
	ADDQ(pixelBytes, lower)
	DECQ(width)
	JG(LabelRef("pixel"))
	VZEROUPPER()
	RET()
}
