package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// complexes are eight complex numbers.
type complexes struct{ re, im reg.VecVirtual }

// computed returns a new vector that holds a op b.
func computed(op func(...Op), a, b Op) reg.VecVirtual {
	v := YMM()
	op(b, a, v)
	return v
}

func (z complexes) with(op func(...Op), other complexes) complexes {
	return complexes{computed(op, z.re, other.re), computed(op, z.im, other.im)}
}

func (z complexes) times(re, im Op, conjugate bool) complexes {
	product := complexes{computed(VMULPS, z.re, re), computed(VMULPS, z.re, im)}
	if conjugate {
		VFMADD231PS(im, z.im, product.re)
		VFNMADD231PS(re, z.im, product.im)
	} else {
		VFNMADD231PS(im, z.im, product.re)
		VFMADD231PS(re, z.im, product.im)
	}
	return product
}

// fold is matrix.Fold. Strides are in bytes. Its rows are too short to gain from wider vectors.
func fold(avx2 isa) {
	TEXT("foldAVX2", NOSPLIT, "func(dst *float32, dstStride int, a, b, c, d *float32, stride int, "+
		"across *float32, acrossStride, n int, aboveRe, aboveIm, belowRe, belowIm float32)")
	Pragma("noescape")
	corners := []reg.Register{argument("a"), argument("b"), argument("c"), argument("d")}
	dst := argument("dst")
	dstStride := argument("dstStride")
	stride := argument("stride")
	across := argument("across")
	acrossStride := argument("acrossStride")
	n := argument("n")
	row := func(first, stride reg.Register, i int) Mem {
		base := first
		if i >= 2 {
			base = GP64()
			LEAQ(Mem{Base: first, Index: stride, Scale: 2}, base)
		}
		if i%2 == 0 {
			return Mem{Base: base}
		}
		return Mem{Base: base, Index: stride, Scale: 1}
	}
	filtered := func(corner int) complexes {
		z := complexes{YMM(), YMM()}
		VMOVUPS(row(corners[corner], stride, 0), z.re)
		VMOVUPS(row(corners[corner], stride, 1), z.im)
		side := corner % 2
		return z.times(row(across, acrossStride, 2*side), row(across, acrossStride, 2*side+1), side == 1)
	}
	folded := func(first int, gain string) (sum, difference complexes) {
		above := filtered(first)
		below := filtered(first + 1)
		re := avx2.spread(gain + "Re")
		im := avx2.spread(gain + "Im")
		return above.with(VADDPS, below).times(re, im, false), above.with(VSUBPS, below).times(re, im, false)
	}
	store := func(i int, sine, cosine reg.VecVirtual) {
		low := computed(VUNPCKLPS, sine, cosine)
		high := computed(VUNPCKHPS, sine, cosine)
		place := row(dst, dstStride, i)
		for half, lanes := range []U8{0x20, 0x31} {
			v := YMM()
			VPERM2F128(lanes, high, low, v)
			VMOVUPS(v, place.Offset(32*half))
		}
	}

	Label("next")
	a, b := folded(0, "above")
	c, d := folded(2, "below")
	store(0, computed(VSUBPS, d.re, b.re), computed(VSUBPS, c.im, a.im))
	store(1, computed(VSUBPS, d.im, b.im), computed(VSUBPS, a.re, c.re))
	store(2, computed(VSUBPS, computed(VSUBPS, avx2.zero(), b.im), d.im), computed(VADDPS, a.re, c.re))
	store(3, computed(VADDPS, b.re, d.re), computed(VADDPS, a.im, c.im))
	for _, pointer := range append(corners, across) {
		ADDQ(U8(32), pointer)
	}
	ADDQ(U8(64), dst)
	SUBQ(U8(8), n)
	JG(LabelRef("next"))
	VZEROUPPER()
	RET()
}
