package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// complexSum is a vector of real parts and one of imaginary parts.
type complexSum [2]reg.VecVirtual

// seriesSums are one row's, by the frequency's remainder in phases, and then for the sines and the cosines.
type seriesSums [][2]complexSum

// seriesPower does one vector's width of matrix.SeriesPower, a tile of rows at a time. top moves down the picture
// as bottom moves up. With two phases, the rows that lie half further in from each are done too.
// Strides and half are in bytes.
func seriesPower(set isa, name string, tile, phases int) {
	TEXT(name+set.name, NOSPLIT,
		"func(top, bottom *float32, stride, half int, waves *float32, waveStride int, "+
			"terms *float32, termStride, rows, frequencies int, root bool)")
	Pragma("noescape")
	top, bottom, waves, rows := argument("top"), argument("bottom"), argument("waves"), argument("rows")

	Label("tile")
	sums := make([]seriesSums, tile)
	for i := range sums {
		for range phases {
			sums[i] = append(sums[i], [2]complexSum{{set.zero(), set.zero()}, {set.zero(), set.zero()}})
		}
	}
	set.addSeries(sums, waves)
	var powers []reg.VecVirtual
	for _, sum := range sums {
		powers = append(powers, set.powers(sum)...)
	}
	root, stride := Load(Param("root"), GP8()), argument("stride")
	TESTB(root, root)
	JZ(LabelRef("store"))
	for _, power := range powers {
		VSQRTPS(power, power)
	}
	Label("store")
	places := []Mem{{Base: top}, {Base: bottom}}
	if phases == 2 {
		down, up := argument("half"), argument("half")
		NEGQ(up)
		places = append(places, places[0].Idx(down, 1), places[1].Idx(up, 1))
	}
	for row := range slices.Chunk(powers, len(places)) {
		for i, power := range row {
			VMOVUPS(power, places[i])
		}
		ADDQ(stride, top)
		SUBQ(stride, bottom)
	}
	SUBQ(U8(tile), rows)
	JG(LabelRef("tile"))
	VZEROUPPER()
	RET()
}

// addSeries adds every frequency to a tile's sums, and moves waves on to the next tile.
func (set isa) addSeries(sums []seriesSums, waves reg.Register) {
	waveStride := argument("waveStride")
	terms := argument("terms")
	termStride := argument("termStride")
	left := argument("frequencies")
	triples := make([]reg.Register, len(sums)/3) // each reaches three rows of waves
	for i := range triples {
		triples[i] = GP64()
		MOVQ(waves, triples[i])
		ADDQ(waveStride, waves)
		LEAQ(Mem{Base: waves, Index: waveStride, Scale: 2}, waves)
	}
	Label("frequency")
	for phase := range sums[0] {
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
				VFMADD231PS(re, factor, sums[i][phase][wave][0])
				VFMADD231PS(im, factor, sums[i][phase][wave][1])
			}
		}
		for _, triple := range triples {
			ADDQ(U8(8), triple)
		}
		DECQ(left)
		JLE(LabelRef("summed"))
	}
	JMP(LabelRef("frequency"))
	Label("summed")
}

// powers returns the squared magnitudes at y and −y, and with two phases at those plus half a period.
func (set isa) powers(sums seriesSums) (powers []reg.VecVirtual) {
	if len(sums) == 2 { // half a period turns the sign of the odd frequencies
		sines, turnedSines := set.sumAndDifference(sums[0][0], sums[1][0])
		cosines, turnedCosines := set.sumAndDifference(sums[0][1], sums[1][1])
		sums = seriesSums{{sines, cosines}, {turnedSines, turnedCosines}}
	}
	for _, waves := range sums {
		ahead, behind := set.sumAndDifference(waves[0], waves[1])
		for _, z := range []complexSum{ahead, behind} {
			VMULPS(z[0], z[0], z[0])
			VFMADD231PS(z[1], z[1], z[0])
			powers = append(powers, z[0])
		}
	}
	return powers
}

// sumAndDifference returns b + a, and b − a in the place of b.
func (set isa) sumAndDifference(a, b complexSum) (sum, difference complexSum) {
	for part := range sum {
		sum[part] = set.register()
		VADDPS(a[part], b[part], sum[part])
		VSUBPS(a[part], b[part], b[part])
	}
	return sum, b
}
