package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// reversingTable holds 15 down to 0.
func reversingTable() Mem {
	table := GLOBL("reversing", RODATA|NOPTR)
	for i := range 16 {
		DATA(4*i, U32(15-i))
	}
	return table
}

// waveSums does a band of columns of matrix.SumWaves, six rows at a time. The first vector's mirror image
// begins mirror bytes further on in the row. Strides are in bytes.
func waveSums(set isa, reversing Mem, vectors int) {
	TEXT(fmt.Sprintf("waveSums%d%s", vectors*set.lanes, set.name), NOSPLIT,
		"func(dst *float32, stride, mirror int, terms *float32, termStride int, waves *float32, waveStride, "+
			"rows, depth int)")
	Pragma("noescape")
	dst, terms, rows := argument("dst"), argument("terms"), argument("rows")

	Label("tile")
	var sines, cosines [tileRows][]reg.VecVirtual
	for i := range tileRows {
		for range vectors {
			sines[i] = append(sines[i], set.zero())
			cosines[i] = append(cosines[i], set.zero())
		}
	}
	left := rowPointers(terms, argument("termStride"), rows)
	waves, waveStride, k := argument("waves"), argument("waveStride"), GP64()
	XORQ(k, k)
	Label("deeper")
	set.addStep(floatArithmetic, sines, left, waves, waveStride, k)
	set.addStep(floatArithmetic, cosines, left, waves, waveStride, k)
	CMPQ(k, argument("depth"))
	JL(LabelRef("deeper"))

	mirror, order := argument("mirror"), set.register()
	VMOVUPS(reversing, order)
	for i, row := range rowPointers(dst, argument("stride"), rows) {
		for v := range vectors {
			opposite := set.register()
			VSUBPS(sines[i][v], cosines[i][v], opposite)
			VPERMPS(opposite, order, opposite)
			VMOVUPS(opposite, Mem{Base: row, Index: mirror, Scale: 1, Disp: -4 * v * set.lanes})
			VADDPS(sines[i][v], cosines[i][v], cosines[i][v])
			VMOVUPS(cosines[i][v], Mem{Base: row, Disp: 4 * v * set.lanes})
		}
	}
	nextTile(terms, "termStride")
	nextTile(dst, "stride")
	SUBQ(U8(tileRows), rows)
	JG(LabelRef("tile"))
	VZEROUPPER()
	RET()
}
