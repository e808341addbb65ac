package eyes

import "math"

// The cascade files are little-endian, and are read in place so that starting up costs nothing.

func intAt(file string, at int) int {
	b := file[at : at+4]
	return int(uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24)
}

func floatAt(file string, at int) float32 { return math.Float32frombits(uint32(intAt(file, at))) }

// A node of a tree compares two pixels. It is stored as row, column, row, column:
// signed bytes that count 256ths of the window's side from its centre.
const nodeSize = 4

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func signed(b byte) int { return int(int8(b)) }

const headerSize = 16

// After its header, the face cascade holds for each tree its nodes, its leaves' votes,
// and the running total at or below which a window is dropped.
const (
	faceDepth    = 6
	faceLeaves   = 1 << faceDepth
	faceVotes    = (faceLeaves - 1) * nodeSize
	faceTreeSize = faceVotes + faceLeaves*4 + 4
)
