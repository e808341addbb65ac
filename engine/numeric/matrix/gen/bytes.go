package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
)

// byteSums adds up whole sixteens of bytes less 128, and their squares.
func byteSums(set isa) {
	TEXT("byteSums"+set.name, NOSPLIT, "func(x *uint8, n int) (sum, squares int32)")
	Pragma("noescape")
	row := newWholeRow(set)
	midGrey, ones, sum, squares := set.constant(128<<16|128), set.constant(1<<16|1), set.zero(), set.zero()
	row.while("vectors", 2*set.lanes, func() {
		at, v, pairs := Mem{Base: row.x, Index: row.column, Scale: 1}, set.register(), set.register()
		PREFETCHT0(at.Offset(lookAhead))
		VPMOVZXBW(at, v)
		VPSUBW(midGrey, v, v)
		VPMADDWD(ones, v, pairs)
		VPADDD(pairs, sum, sum)
		VPMADDWD(v, v, pairs)
		VPADDD(pairs, squares, squares)
	})
	set.storeReduced(VPADDD, sum, 0)
	set.storeReduced(VPADDD, squares, 1)
	VZEROUPPER()
	RET()
}

// widenBytes writes dst = (x − 128 + shift)·scale, for whole vectors.
func widenBytes(set isa) {
	TEXT("widenBytes"+set.name, NOSPLIT, "func(dst *float32, x *uint8, n int, shift, scale float32)")
	Pragma("noescape")
	dst, row := argument("dst"), newWholeRow(set)
	midGrey, shift, scale := set.constant(128), set.spread("shift"), set.spread("scale")
	row.while("vectors", set.lanes, func() {
		v := set.register()
		VPMOVZXBD(Mem{Base: row.x, Index: row.column, Scale: 1}, v)
		VPSUBD(midGrey, v, v)
		VCVTDQ2PS(v, v)
		VADDPS(shift, v, v)
		VMULPS(scale, v, v)
		VMOVUPS(v, row.beside(dst, 0))
	})
	VZEROUPPER()
	RET()
}
