package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
)

const greaterOrEqual = 0x1d

// patterns does whole vectors of kernel.Patterns, shifting in one bit for each neighbour. The stride is in bytes.
func patterns(set isa) {
	TEXT("patterns"+set.name, NOSPLIT, "func(codes *uint8, values *float32, stride, n int)")
	Pragma("noescape")
	codes, values, stride, n := argument("codes"), argument("values"), argument("stride"), argument("n")
	at := func(y, x int) Mem {
		if y == 0 {
			return Mem{Base: values, Disp: 4 * x}
		}
		return Mem{Base: values, Index: stride, Scale: uint8(y), Disp: 4 * x}
	}
	Label("next")
	centre, code := set.register(), set.zero()
	VMOVUPS(at(1, 1), centre)
	for _, place := range []Mem{at(1, 0), at(2, 0), at(2, 1), at(2, 2), at(1, 2), at(0, 2), at(0, 1), at(0, 0)} {
		neighbour := set.register()
		VMOVUPS(place, neighbour)
		if set.lanes == 16 {
			mask := K()
			VCMPPS(U8(greaterOrEqual), centre, neighbour, mask)
			VPMOVM2D(mask, neighbour)
		} else {
			VCMPPS(U8(greaterOrEqual), centre, neighbour, neighbour)
		}
		VPADDD(code, code, code)
		VPSUBD(neighbour, code, code) // a true comparison is −1
	}
	if set.lanes == 16 {
		VPMOVDB(code, Mem{Base: codes})
	} else {
		upper := XMM()
		VEXTRACTI128(U8(1), code, upper)
		VPACKUSDW(upper, code.AsX(), upper)
		VPACKUSWB(upper, upper, upper)
		VMOVQ(upper, Mem{Base: codes})
	}
	ADDQ(U8(set.lanes), codes)
	ADDQ(U8(4*set.lanes), values)
	SUBQ(U8(set.lanes), n)
	JG(LabelRef("next"))
	VZEROUPPER()
	RET()
}
