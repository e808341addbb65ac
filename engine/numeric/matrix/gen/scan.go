package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// indexTable holds 0 to 16: the first lanes' indexes, and the steps between vectors.
func indexTable() Mem {
	table := GLOBL("indexes", RODATA|NOPTR)
	for i := range 17 {
		DATA(4*i, U32(i))
	}
	return table
}

// argMax loops over n values and returns the largest, tagged with its index, in every lane.
func (set isa) argMax(indexes Mem, value func(at func(reg.Register) Mem) reg.VecVirtual) reg.VecVirtual {
	n, i := argument("n"), GP64()
	mask, best, index, stride := set.spread("mask"), set.zero(), set.register(), set.register()
	VMOVUPS(indexes, index)
	VBROADCASTSS(indexes.Offset(4*set.lanes), stride)
	XORQ(i, i)
	Label("next")
	v := value(func(base reg.Register) Mem { return Mem{Base: base, Index: i, Scale: 4} })
	VANDNPS(v, mask, v)
	VORPS(index, v, v)
	VPMAXSD(v, best, best)
	VPADDD(stride, index, index)
	ADDQ(U8(set.lanes), i)
	CMPQ(i, n)
	JL(LabelRef("next"))
	return best
}

// storeMax returns the largest lane. Floats that are not negative order as integers do.
func (set isa) storeMax(v reg.VecVirtual, result int) { set.storeReduced(VPMAXSD, v, result) }

// storeReduced returns what is left when the lanes have been combined in pairs.
func (set isa) storeReduced(combine func(...Op), v reg.VecVirtual, result int) {
	resolved, err := ReturnIndex(result).Resolve()
	if err != nil {
		panic(err)
	}
	VMOVSS(set.reduced(combine, v), resolved.Addr)
}

func (set isa) reduced(combine func(...Op), v reg.VecVirtual) reg.Register {
	other := YMM()
	if set.lanes == 16 {
		VEXTRACTF32X8(U8(1), v, other)
		combine(other, v.AsY(), v.AsY())
	}
	VEXTRACTF128(U8(1), v.AsY(), other.AsX())
	combine(other.AsX(), v.AsX(), v.AsX())
	for _, order := range []U8{0x4e, 0xb1} {
		VPSHUFD(order, v.AsX(), other.AsX())
		combine(other.AsX(), v.AsX(), v.AsX())
	}
	return v.AsX()
}

func descend(set isa, indexes Mem) {
	TEXT("descend"+set.name, NOSPLIT, "func(r, plus, minus, barrier *float32, n int, step float32, mask int32) int32")
	Pragma("noescape")
	r := argument("r")
	plus := argument("plus")
	minus := argument("minus")
	barrier := argument("barrier")
	step := set.spread("step")
	set.storeMax(set.argMax(indexes, func(at func(reg.Register) Mem) reg.VecVirtual {
		v := set.register()
		PREFETCHT0(at(minus).Offset(lookAhead / 2))
		VMOVUPS(at(minus), v)
		VSUBPS(at(plus), v, v)
		VFMADD213PS(at(r), step, v)
		VMOVUPS(v, at(r))
		VADDPS(at(barrier), v, v)
		return v
	}), 0)
	VZEROUPPER()
	RET()
}

func partner(set isa, indexes Mem) {
	TEXT("partner"+set.name, NOSPLIT,
		"func(r, row, diagonal, barrier *float32, n int, top, own, least float32, mask int32) "+
			"(best int32, widest float32)")
	Pragma("noescape")
	r, row, diagonal, barrier := argument("r"), argument("row"), argument("diagonal"), argument("barrier")
	top, own, least, zero, widest := set.spread("top"), set.spread("own"), set.spread("least"), set.zero(), set.zero()
	set.storeMax(set.argMax(indexes, func(at func(reg.Register) Mem) reg.VecVirtual {
		gap, curvature, shared := set.register(), set.register(), set.register()
		VADDPS(at(barrier), top, gap)
		VSUBPS(at(r), gap, gap)
		VMAXPS(zero, gap, gap)
		VPMAXSD(gap, widest, widest)
		PREFETCHT0(at(row).Offset(lookAhead / 2))
		VMOVUPS(at(row), shared)
		VADDPS(shared, shared, shared)
		VADDPS(at(diagonal), own, curvature)
		VSUBPS(shared, curvature, curvature)
		VMAXPS(least, curvature, curvature)
		VMULPS(gap, gap, gap)
		VDIVPS(curvature, gap, gap)
		return gap
	}), 0)
	set.storeMax(widest, 1)
	VZEROUPPER()
	RET()
}
