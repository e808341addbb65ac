package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// wholeArithmetic takes each 32 bits of the factors as two whole numbers, and those of a sum as one.
func wholeArithmetic(set isa) arithmetic {
	whole := arithmetic{name: "whole", add: func(from Op, sum reg.VecVirtual) { VPADDD(from, sum, sum) }}
	whole.multiplyAdd = func(a, b, sum reg.VecVirtual) {
		if set.lanes == 16 {
			VPDPWSSD(a, b, sum)
			return
		}
		product := set.register()
		VPMADDWD(a, b, product)
		VPADDD(product, sum, sum)
	}
	return whole
}

// wholeRow walks along a row of n whole numbers, and rows of floats beside it.
type wholeRow struct {
	isa
	x, n, column reg.Register
}

func newWholeRow(set isa) wholeRow {
	r := wholeRow{isa: set, x: argument("x"), n: argument("n"), column: GP64()}
	XORQ(r.column, r.column)
	return r
}

// while repeats body for as long as so many columns are left.
func (r wholeRow) while(label string, columns int, body func()) {
	Label(label)
	end := GP64()
	LEAQ(Mem{Base: r.column, Disp: columns}, end)
	CMPQ(end, r.n)
	JG(LabelRef(label + "Done"))
	body()
	MOVQ(end, r.column)
	JMP(LabelRef(label))
	Label(label + "Done")
}

// beside is the place of a vector of floats, counted from the current column.
func (r wholeRow) beside(floats reg.Register, vector int) Mem {
	return Mem{Base: floats, Index: r.column, Scale: 4, Disp: 4 * r.lanes * vector}
}

func (r wholeRow) vector(vector int) reg.VecVirtual {
	v := r.register()
	VPMOVSXWD(Mem{Base: r.x, Index: r.column, Scale: 2, Disp: 2 * r.lanes * vector}, v)
	VCVTDQ2PS(v, v)
	return v
}

func (r wholeRow) single() reg.VecVirtual {
	whole, v := GP32(), XMM()
	MOVWLSX(Mem{Base: r.x, Index: r.column, Scale: 2}, whole)
	VMOVD(whole, v)
	VCVTDQ2PS(v, v)
	return v
}

// lookAhead is how many bytes ahead a row is asked for from memory.
const lookAhead = 3072

// wholeDot writes Σ w·x.
func wholeDot(set isa) {
	TEXT("wholeDot"+set.name, NOSPLIT, "func(w *float32, x *int16, n int) float32")
	Pragma("noescape")
	w, row := argument("w"), newWholeRow(set)
	sums := []reg.VecVirtual{set.zero(), set.zero(), set.zero(), set.zero()}
	add := func(vectors int) func() {
		return func() {
			for v, sum := range sums[:vectors] {
				VFMADD231PS(row.beside(w, v), row.vector(v), sum)
			}
		}
	}
	row.while("fours", 4*set.lanes, func() {
		for line := range 8 * set.lanes / 64 {
			PREFETCHT0(Mem{Base: row.x, Index: row.column, Scale: 2, Disp: lookAhead + 64*line})
		}
		add(4)()
	})
	row.while("vectors", set.lanes, add(1))
	VADDPS(sums[1], sums[0], sums[0])
	VADDPS(sums[3], sums[2], sums[2])
	VADDPS(sums[2], sums[0], sums[0])
	total := set.reduced(VADDPS, sums[0])
	row.while("singles", 1, func() { VFMADD231SS(row.beside(w, 0), row.single(), total) })
	VZEROUPPER()
	Store(total, ReturnIndex(0))
	RET()
}

// addWeighted writes dst += a·gains·x + b·offsets.
func addWeighted(set isa) {
	TEXT("addWeighted"+set.name, NOSPLIT, "func(dst, gains, offsets *float32, x *int16, n int, a, b float32)")
	Pragma("noescape")
	dst, gains, offsets, row := argument("dst"), argument("gains"), argument("offsets"), newWholeRow(set)
	a, b := set.spread("a"), set.spread("b")
	row.while("vectors", set.lanes, func() {
		v := row.vector(0)
		VMULPS(row.beside(gains, 0), v, v)
		VFMADD213PS(row.beside(dst, 0), a, v)
		VFMADD231PS(row.beside(offsets, 0), b, v)
		VMOVUPS(v, row.beside(dst, 0))
	})
	row.while("singles", 1, func() {
		v := row.single()
		VMULSS(row.beside(gains, 0), v, v)
		VFMADD213SS(row.beside(dst, 0), a.AsX(), v)
		VFMADD231SS(row.beside(offsets, 0), b.AsX(), v)
		VMOVSS(v, row.beside(dst, 0))
	})
	VZEROUPPER()
	RET()
}
