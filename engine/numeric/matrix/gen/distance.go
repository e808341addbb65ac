package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// distances writes matrix.Term.Accumulate for each term.
func distances(set isa) {
	accumulateTerm(set, "absoluteGap", func(x, v reg.VecVirtual) {
		opposite := set.register()
		VSUBPS(x, v, opposite)
		VSUBPS(v, x, x)
		VMAXPS(opposite, x, x)
	})
	accumulateTerm(set, "squaredGap", func(x, v reg.VecVirtual) {
		VSUBPS(v, x, x)
		VMULPS(x, x, x)
	})
	accumulateTerm(set, "product", func(x, v reg.VecVirtual) { VMULPS(v, x, x) })
}

// accumulateTerm takes a function that replaces x by its term.
func accumulateTerm(set isa, name string, term func(x, v reg.VecVirtual)) {
	TEXT(name+set.name, NOSPLIT, "func(dst, sums, x, scales *float32, n int, v, weight, most float32) float32")
	Pragma("noescape")
	dst := argument("dst")
	sums := argument("sums")
	xs := argument("x")
	scales := argument("scales")
	n := argument("n")
	v := set.spread("v")
	weight := set.spread("weight")
	least := set.spread("most")
	i := GP64()
	at := func(base reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 4} }
	XORQ(i, i)
	Label("next")
	x := set.register()
	VMOVUPS(at(xs), x)
	term(x, v)
	VFMADD213PS(at(sums), weight, x)
	VMOVUPS(x, at(sums))
	VMULPS(at(scales), x, x)
	VMOVUPS(x, at(dst))
	VMINPS(x, least, least)
	ADDQ(U8(set.lanes), i)
	CMPQ(i, n)
	JL(LabelRef("next"))
	set.storeReduced(VMINPS, least, 0)
	VZEROUPPER()
	RET()
}
