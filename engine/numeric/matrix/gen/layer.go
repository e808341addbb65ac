package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

const layerSignature = `func(band struct {
	dst, patches, weights, residual, bias, slopes *float32
	dstStride, patchStride, weightStride, residualStride int
	rows, depth, runs, runStride int
})`

func bandField(name string) reg.Register { return Load(Param("band").Field(name), GP64()) }

// layer is columns for a network: the sums start from the bias and the residual, take in several runs of
// each row, and pass through the activation. Registers are few, so the band's own fields hold its progress.
func layer(set isa, vectors int) {
	TEXT(fmt.Sprintf("layer%d%s", vectors*set.lanes, set.name), NOSPLIT, layerSignature)
	Pragma("noescape")
	vector := func(row reg.Register, v int) Mem { return Mem{Base: row, Disp: 4 * v * set.lanes} }
	rows := bandField("rows")

	Label("tile")
	var sums [tileRows][]reg.VecVirtual
	bias := bandField("bias")
	for i, row := range rowPointers(bandField("residual"), bandField("residualStride"), rows) {
		for v := range vectors {
			sum := set.register()
			VMOVUPS(vector(row, v), sum)
			VADDPS(vector(bias, v), sum, sum)
			sums[i] = append(sums[i], sum)
		}
	}

	left := rowPointers(bandField("patches"), bandField("patchStride"), rows)
	weights := bandField("weights")
	runs := bandField("runs")
	Label("run")
	set.accumulate(floatArithmetic, sums, left, weights, bandField("weightStride"), bandField("depth"))
	runStride := bandField("runStride")
	for _, row := range left {
		ADDQ(runStride, row)
	}
	DECQ(runs)
	JG(LabelRef("run"))

	slopes := bandField("slopes")
	zero := set.zero()
	for i, row := range rowPointers(bandField("dst"), bandField("dstStride"), rows) {
		for v, sum := range sums[i] {
			negative := set.register()
			VMINPS(zero, sum, negative)
			VMAXPS(zero, sum, sum)
			VFMADD231PS(vector(slopes, v), negative, sum)
			VMOVUPS(sum, vector(row, v))
		}
	}
	advanceField("dst", "dstStride")
	advanceField("patches", "patchStride")
	advanceField("residual", "residualStride")
	SUBQ(U8(tileRows), rows)
	JG(LabelRef("tile"))
	VZEROUPPER()
	RET()
}

func advanceField(pointer, stride string) {
	next := bandField(stride)
	IMUL3Q(U8(tileRows), next, next)
	ADDQ(bandField(pointer), next)
	Store(next, Param("band").Field(pointer))
}
