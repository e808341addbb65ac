package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// tally sets dst to empty plus the units of the codes at n places, four at a time. Each of those is 64 bytes.
func tally(set isa) {
	const size, together = 64, 4
	TEXT("tally"+set.name, NOSPLIT, "func(dst, empty, units *int8, codes *uint8, places *uint32, n int)")
	Pragma("noescape")
	units := argument("units")
	codes := argument("codes")
	places := argument("places")
	n := argument("n")
	width := 4 * set.lanes
	var sums [together][]reg.VecVirtual
	for i := range sums {
		for range size / width {
			sums[i] = append(sums[i], set.zero())
		}
	}
	Label("next")
	for i := range sums {
		at := GP64()
		MOVL(Mem{Base: places, Disp: 4 * i}, at.As32())
		MOVBLZX(Mem{Base: codes, Index: at, Scale: 1}, at.As32())
		SHLL(U8(6), at.As32())
		for v, sum := range sums[i] {
			VPADDB(Mem{Base: units, Index: at, Scale: 1, Disp: v * width}, sum, sum)
		}
	}
	ADDQ(U8(4*together), places)
	SUBQ(U8(together), n)
	JG(LabelRef("next"))
	dst := argument("dst")
	empty := argument("empty")
	for v, total := range sums[0] {
		for _, others := range sums[1:] {
			VPADDB(others[v], total, total)
		}
		VPADDB(Mem{Base: empty, Disp: v * width}, total, total)
		VMOVUPS(total, Mem{Base: dst, Disp: v * width})
	}
	VZEROUPPER()
	RET()
}
