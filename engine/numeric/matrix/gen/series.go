package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// seriesPower does one vector's width of kernel.SeriesPower, the given number of rows at a time.
// top moves down the picture as bottom moves up. Strides are in bytes.
func seriesPower(set isa, tile int) {
	TEXT("seriesPower"+set.name, NOSPLIT,
		"func(top, bottom *float32, stride int, waves *float32, waveStride int, "+
			"terms *float32, termStride, rows, frequencies int, root bool)")
	Pragma("noescape")
	top, bottom, waves, rows := argument("top"), argument("bottom"), argument("waves"), argument("rows")

	Label("tile")
	sums := make([][2][2]reg.VecVirtual, tile) // by row, then sine or cosine, then real or imaginary
	for i := range sums {
		sums[i] = [2][2]reg.VecVirtual{{set.zero(), set.zero()}, {set.zero(), set.zero()}}
	}
	waveStride := argument("waveStride")
	terms := argument("terms")
	termStride := argument("termStride")
	left := argument("frequencies")
	triples := make([]reg.Register, tile/3) // each reaches three rows of waves
	for i := range triples {
		triples[i] = GP64()
		MOVQ(waves, triples[i])
		ADDQ(waveStride, waves)
		LEAQ(Mem{Base: waves, Index: waveStride, Scale: 2}, waves)
	}
	Label("frequency")
	for wave := range 2 {
		re, im := set.register(), set.register()
		VMOVUPS(Mem{Base: terms}, re)
		VMOVUPS(Mem{Base: terms, Index: termStride, Scale: 1}, im)
		LEAQ(Mem{Base: terms, Index: termStride, Scale: 2}, terms)
		for i := range sums {
			place, factor := Mem{Base: triples[i/3], Disp: 4 * wave}, set.register()
			if i%3 > 0 {
				place.Index, place.Scale = waveStride, uint8(i%3)
			}
			VBROADCASTSS(place, factor)
			VFMADD231PS(re, factor, sums[i][wave][0])
			VFMADD231PS(im, factor, sums[i][wave][1])
		}
	}
	for _, triple := range triples {
		ADDQ(U8(8), triple)
	}
	DECQ(left)
	JG(LabelRef("frequency"))

	var powers []reg.VecVirtual
	for _, sum := range sums {
		for _, combine := range []func(...Op){VADDPS, VSUBPS} {
			re, im := set.register(), set.register()
			combine(sum[0][0], sum[1][0], re)
			combine(sum[0][1], sum[1][1], im)
			VMULPS(re, re, re)
			VFMADD231PS(im, im, re)
			powers = append(powers, re)
		}
	}
	root, stride := Load(Param("root"), GP8()), argument("stride")
	TESTB(root, root)
	JZ(LabelRef("store"))
	for _, power := range powers {
		VSQRTPS(power, power)
	}
	Label("store")
	for i := range tile {
		VMOVUPS(powers[2*i], Mem{Base: top})
		VMOVUPS(powers[2*i+1], Mem{Base: bottom})
		ADDQ(stride, top)
		SUBQ(stride, bottom)
	}
	SUBQ(U8(tile), rows)
	JG(LabelRef("tile"))
	VZEROUPPER()
	RET()
}
