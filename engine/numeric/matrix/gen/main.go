// Command gen writes the amd64 kernels with avo.
package main

import (
	. "github.com/mmcloughlin/avo/build" //nolint:staticcheck // avo is written as assembly
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa is a vector instruction set.
type isa struct {
	name     string
	lanes    int
	register func() reg.VecVirtual
}

func main() {
	ConstraintExpr("!purego")
	avx2, avx512 := isa{"AVX2", 8, YMM}, isa{"AVX512", 16, ZMM}
	columns(avx2, floatArithmetic, 2)
	columns(avx2, wholeArithmetic(avx2), 2)
	for vectors := 1; vectors <= 4; vectors++ {
		columns(avx512, floatArithmetic, vectors)
		columns(avx512, wholeArithmetic(avx512), vectors)
	}
	seriesPower(avx2, "seriesPower", 3, 1)
	seriesPower(avx512, "seriesPower", 6, 1)
	seriesPower(avx512, "evenSeriesPower", 3, 2)
	reversing := reversingTable()
	waveSums(avx512, reversing, 1)
	waveSums(avx512, reversing, 2)
	transpose()
	fold(avx2)
	indexes := indexTable()
	for _, set := range []isa{avx2, avx512} {
		descend(set, indexes)
		partner(set, indexes)
		patterns(set)
		tally(set)
		distances(set)
		wholeDot(set)
		addWeighted(set)
		widenBytes(set)
		rowSums(set)
	}
	layer(avx2, 2)
	for vectors := 1; vectors <= 4; vectors++ {
		layer(avx512, vectors)
	}
	for _, set := range []isa{avx2, avx512} {
		depthwise(set, 1)
		depthwise(set, 2)
	}
	maxPool()
	byteSums(avx2)
	Generate()
}

func argument(name string) reg.Register { return Load(Param(name), GP64()) }

func (set isa) zero() reg.VecVirtual {
	v := set.register()
	VXORPS(v, v, v)
	return v
}

// spread fills a vector with a 32-bit argument.
func (set isa) spread(name string) reg.VecVirtual {
	resolved, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	v := set.register()
	VBROADCASTSS(resolved.Addr, v)
	return v
}

// constant fills a vector with 32 bits.
func (set isa) constant(bits uint32) reg.VecVirtual {
	value, v := GP32(), set.register()
	MOVL(operand.U32(bits), value)
	VMOVD(value, v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}
