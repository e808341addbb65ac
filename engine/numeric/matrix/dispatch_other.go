//go:build !amd64 || purego

package matrix

func transposeBlocks(_, _ Matrix, _ []float32) (rows, cols int) { return 0, 0 }

func patternBlocks([]uint8, []float32, int) int { return 0 }

func tallyBlocks(*[TallyBins]int8, *Binning, []uint8, []uint32) int { return 0 }

var (
	seriesPower = portableSeriesPower
	accumulate  = portableAccumulate
	fold        = portableFold
	descend     = portableDescend
	partner     = portablePartner
	sumRows     = portableSumRows
	sumWaves    = portableSumWaves
	byteSums    = portableByteSums
	widenBytes  = portableWidenBytes
	wholeDot    = portableWholeDot
	addWeighted = portableAddWeighted
)
