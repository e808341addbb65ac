package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// distances writes matrix.Term.Accumulate for each term.
func distances(set isa) {
	accumulateTerm(set, "absoluteGap", func(sum, v reg.VecVirtual, x, _ Mem) reg.VecVirtual {
		gap, opposite := set.register(), set.zero()
		VSUBPS(x, v, gap)
		VSUBPS(gap, opposite, opposite)
		VMAXPS(opposite, gap, gap)
		VADDPS(gap, sum, sum)
		return sum
	})
	accumulateTerm(set, "squaredGap", func(sum, v reg.VecVirtual, x, _ Mem) reg.VecVirtual {
		gap := set.register()
		VSUBPS(x, v, gap)
		VFMADD231PS(gap, gap, sum)
		return sum
	})
	accumulateTerm(set, "product", func(sum, v reg.VecVirtual, x, scale Mem) reg.VecVirtual {
		scaled := set.register()
		VFMADD231PS(x, v, sum)
		VMULPS(scale, sum, scaled)
		return scaled
	})
}

// accumulateTerm does 64 points. add adds a term to a sum, and returns what least goes by. Strides are in bytes.
func accumulateTerm(set isa, name string, add func(sum, v reg.VecVirtual, x, scale Mem) reg.VecVirtual) {
	TEXT(name+set.name, NOSPLIT,
		"func(sums, least *float32, leastStride int, points, scales *float32, stride int, v *float32, rows int)")
	Pragma("noescape")
	stored := argument("sums")
	least := argument("least")
	leastStride := argument("leastStride")
	points := argument("points")
	scales := argument("scales")
	stride := argument("stride")
	values := argument("v")
	rows := argument("rows")
	at := func(base reg.Register, n int) Mem { return Mem{Base: base, Disp: 4 * set.lanes * n} }
	sums := make([]reg.VecVirtual, 64/set.lanes)
	for n := range sums {
		sums[n] = set.register()
		VMOVUPS(at(stored, n), sums[n])
	}
	Label("row")
	v, lowest := set.register(), set.register()
	VBROADCASTSS(Mem{Base: values}, v)
	VMOVUPS(Mem{Base: least}, lowest)
	for n, sum := range sums {
		VMINPS(add(sum, v, at(points, n), at(scales, n)), lowest, lowest)
	}
	VMOVUPS(lowest, Mem{Base: least})
	ADDQ(leastStride, least)
	ADDQ(stride, points)
	ADDQ(stride, scales)
	ADDQ(U8(4), values)
	DECQ(rows)
	JG(LabelRef("row"))
	for n, sum := range sums {
		VMOVUPS(sum, at(stored, n))
	}
	VZEROUPPER()
	RET()
}
