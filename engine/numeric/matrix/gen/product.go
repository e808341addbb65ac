package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

const tileRows = 6

// arithmetic is what a product takes its numbers for.
type arithmetic struct {
	name        string
	multiplyAdd func(a, b, sum reg.VecVirtual)
	add         func(from Op, sum reg.VecVirtual)
}

var floatArithmetic = arithmetic{
	name:        "columns",
	multiplyAdd: func(a, b, sum reg.VecVirtual) { VFMADD231PS(a, b, sum) },
	add:         func(from Op, sum reg.VecVirtual) { VADDPS(from, sum, sum) },
}

// columns writes c (+)= a·b for a band of columns, six rows at a time. Strides are in bytes.
// Where fewer than six rows are left, the spare ones repeat the last and store the same values.
func columns(set isa, numbers arithmetic, vectors int) {
	TEXT(fmt.Sprintf("%s%d%s", numbers.name, vectors*set.lanes, set.name), NOSPLIT,
		"func(c *float32, cStride int, a *float32, aStride int, b *float32, bStride int, rows, depth int, add bool)")
	Pragma("noescape")
	c, a, rows := argument("c"), argument("a"), argument("rows")
	var sums [tileRows][]reg.VecVirtual
	eachSum := func(do func(sum reg.VecVirtual, place Mem)) {
		for i, row := range rowPointers(c, argument("cStride"), rows) {
			for v, sum := range sums[i] {
				do(sum, Mem{Base: row, Disp: 4 * v * set.lanes})
			}
		}
	}

	Label("tile")
	for i := range sums {
		for range vectors {
			sums[i] = append(sums[i], set.zero())
		}
	}
	left := rowPointers(a, argument("aStride"), rows)
	set.accumulate(numbers, sums, left, argument("b"), argument("bStride"), argument("depth"))

	add := Load(Param("add"), GP8())
	TESTB(add, add)
	JZ(LabelRef("store"))
	eachSum(func(sum reg.VecVirtual, place Mem) { numbers.add(place, sum) })
	Label("store")
	eachSum(func(sum reg.VecVirtual, place Mem) { VMOVUPS(sum, place) })
	nextTile(a, "aStride")
	nextTile(c, "cStride")
	SUBQ(U8(tileRows), rows)
	JG(LabelRef("tile"))
	VZEROUPPER()
	RET()
}

// accumulate adds the product of the left rows and b to a tile's sums, and leaves b after the last row that it used.
func (set isa) accumulate(numbers arithmetic, sums [tileRows][]reg.VecVirtual, left []reg.Register,
	b, bStride, depth reg.Register) {
	k := GP64()
	XORQ(k, k)
	Label("deeper")
	set.addStep(numbers, sums, left, b, bStride, k)
	CMPQ(k, depth)
	JL(LabelRef("deeper"))
}

// addStep adds column k of the left rows times a row of b, and moves both on.
func (set isa) addStep(numbers arithmetic, sums [tileRows][]reg.VecVirtual, left []reg.Register,
	b, bStride, k reg.Register) {
	right := make([]reg.VecVirtual, len(sums[0]))
	for v := range right {
		right[v] = set.register()
		VMOVUPS(Mem{Base: b, Disp: 4 * v * set.lanes}, right[v])
	}
	for i, row := range left {
		factor := set.register()
		VBROADCASTSS(Mem{Base: row, Index: k, Scale: 4}, factor)
		for v := range right {
			numbers.multiplyAdd(right[v], factor, sums[i][v])
		}
	}
	ADDQ(bStride, b)
	INCQ(k)
}

// nextTile moves a pointer down by a tile's rows.
func nextTile(pointer reg.Register, strideName string) {
	stride := argument(strideName)
	IMUL3Q(U8(tileRows), stride, stride)
	ADDQ(stride, pointer)
}

func rowPointers(first, stride, rows reg.Register) []reg.Register {
	pointers := []reg.Register{first}
	for i := 1; i < tileRows; i++ {
		next := GP64()
		LEAQ(Mem{Base: pointers[i-1], Index: stride, Scale: 1}, next)
		CMPQ(rows, U8(i))
		CMOVQLE(pointers[i-1], next)
		pointers = append(pointers, next)
	}
	return pointers
}

// transpose turns eight rows into eight columns, weighting each source column unless weights is nil.
func transpose() {
	TEXT("transpose8AVX2", NOSPLIT,
		"func(dst *float32, dstStride int, src *float32, srcStride int, weights *float32, cols int)")
	Pragma("noescape")
	dst, dstStride, src, srcStride := argument("dst"), argument("dstStride"), argument("src"), argument("srcStride")
	weights, cols, row := argument("weights"), argument("cols"), GP64()
	Label("block")
	var v [8]reg.VecVirtual
	MOVQ(src, row)
	for i := range v {
		v[i] = YMM()
		VMOVUPS(Mem{Base: row}, v[i])
		ADDQ(srcStride, row)
	}
	TESTQ(weights, weights)
	JZ(LabelRef("turn"))
	for i := range v {
		VMULPS(Mem{Base: weights}, v[i], v[i])
	}
	ADDQ(U8(32), weights)
	Label("turn")
	mix := func(distance int, both func(a, b, low, high Op)) {
		for i := range v {
			if i&distance == 0 {
				low, high := YMM(), YMM()
				both(v[i], v[i+distance], low, high)
				v[i], v[i+distance] = low, high
			}
		}
	}
	mix(1, func(a, b, low, high Op) { VUNPCKLPS(b, a, low); VUNPCKHPS(b, a, high) })
	mix(2, func(a, b, low, high Op) { VUNPCKLPD(b, a, low); VUNPCKHPD(b, a, high) })
	mix(4, func(a, b, low, high Op) { VPERM2F128(U8(0x20), b, a, low); VPERM2F128(U8(0x31), b, a, high) })
	for _, i := range []int{0, 2, 1, 3, 4, 6, 5, 7} {
		VMOVUPS(v[i], Mem{Base: dst})
		ADDQ(dstStride, dst)
	}
	ADDQ(U8(32), src)
	SUBQ(U8(8), cols)
	JG(LabelRef("block"))
	VZEROUPPER()
	RET()
}
