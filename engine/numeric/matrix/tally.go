package matrix

import "slices"

// A tally has a byte for each of TallyBins bins. It counts up from TallyZero, so it holds up to MostTallied.
const (
	TallyBins   = 64
	TallyZero   = -128
	MostTallied = 255
)

// Binning sorts bytes into bins.
type Binning struct {
	units [256][TallyBins]int8 // a tally of each byte alone, since vectors add faster than single counts
	binOf [256]uint8
}

// NewBinning takes each byte's bin.
func NewBinning(binOf [256]uint8) *Binning {
	b := &Binning{binOf: binOf}
	for code, bin := range binOf {
		b.units[code][bin] = 1
	}
	return b
}

// Places are at most MostTallied places in a slice.
type Places struct {
	list []uint32
	last uint32
}

// NewPlaces needs at least one place.
func NewPlaces(list []uint32) Places { return Places{list, slices.Max(list)} }

var emptyTally = [TallyBins]int8(slices.Repeat([]int8{TallyZero}, TallyBins))

// Tally sets dst to the counts of the codes at some places.
func (b *Binning) Tally(dst *[TallyBins]int8, codes []uint8, places Places) {
	_ = codes[places.last] // the assembly checks no bounds
	done := tallyBlocks(dst, b, codes, places.list)
	if done == 0 {
		*dst = emptyTally
	}
	for _, place := range places.list[done:] {
		dst[b.binOf[codes[place]]%TallyBins]++
	}
}
