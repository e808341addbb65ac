package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

const lessOrEqual = 0x12

// powersOfTwo returns registers that hold 1, 2, 4 ... in every lane.
func powersOfTwo(set isa, count int) (powers []reg.VecVirtual) {
	for n := range count {
		powers = append(powers, set.constant(1<<n))
	}
	return powers
}

// patterns does whole vectors of kernel.Patterns, setting one bit for each neighbour. The stride is in bytes.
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
	neighbours := []Mem{at(0, 0), at(0, 1), at(0, 2), at(1, 2), at(2, 2), at(2, 1), at(2, 0), at(1, 0)}
	bits := powersOfTwo(set, len(neighbours))
	Label("next")
	centre, code := set.register(), set.zero()
	VMOVUPS(at(1, 1), centre)
	for n, neighbour := range neighbours {
		if set.lanes == 16 {
			isSet := K()
			VCMPPS(U8(lessOrEqual), neighbour, centre, isSet)
			VPADDD(bits[n], code, isSet, code)
		} else {
			bit := set.register()
			VCMPPS(U8(lessOrEqual), neighbour, centre, bit)
			VPAND(bits[n], bit, bit)
			VPADDD(bit, code, code)
		}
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
