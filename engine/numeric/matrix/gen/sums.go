package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
)

// rowSums does one vector's width of matrix.SumRows. Strides are in bytes.
func rowSums(set isa) {
	TEXT("rowSums"+set.name, NOSPLIT, "func(dst *float32, dstStride int, src *float32, srcStride, rows, run int)")
	Pragma("noescape")
	dst, dstStride, src, srcStride := argument("dst"), argument("dstStride"), argument("src"), argument("srcStride")
	rows := argument("rows")
	Label("run")
	sum, left := set.zero(), argument("run")
	Label("row")
	VADDPS(Mem{Base: src}, sum, sum)
	ADDQ(srcStride, src)
	DECQ(left)
	JG(LabelRef("row"))
	VMOVUPS(sum, Mem{Base: dst})
	ADDQ(dstStride, dst)
	DECQ(rows)
	JG(LabelRef("run"))
	VZEROUPPER()
	RET()
}
