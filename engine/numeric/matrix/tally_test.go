package matrix

import (
	"math/rand/v2"
	"testing"
)

func TestTalliesMatchCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var binOf [256]uint8
	codes := make([]uint8, 256)
	for code := range binOf {
		binOf[code] = uint8(random.IntN(TallyBins))
		codes[code] = uint8(random.IntN(256))
	}
	binning := NewBinning(binOf)
	onEveryPath(t, func(t *testing.T) {
		for _, size := range []struct{ count, among int }{{1, 9}, {4, 9}, {161, 256}, {MostTallied, 1}} {
			var want [TallyBins]int
			places := make([]uint32, size.count)
			for i := range places {
				places[i] = uint32(random.IntN(size.among))
				want[binOf[codes[places[i]]]]++
			}
			var got [TallyBins]int8
			binning.Tally(&got, codes, NewPlaces(places))
			for bin, count := range got {
				if int(count)-TallyZero != want[bin] {
					t.Fatalf("%v: bin %d has %d, want %d", size, bin, int(count)-TallyZero, want[bin])
				}
			}
		}
	})
}
