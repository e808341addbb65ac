package eyes

import (
	"image"
	"math"

	"gaborscope/resources/cascades"
)

// window is a square under test.
type window struct {
	at    int32 // the index of its centre pixel
	score float32
}

// pose is how a head is held.
type pose struct {
	tilt float64 // clockwise, in radians
	view view
}

// reach returns how many pixels from its centre a window of this side can read, whatever its pose.
func reach(side float64) int { return int(0.8*side) + 2 }

const (
	// turnedSlack lowers the cascade's bars for a three-quarter view, which never looks quite like a frontal face.
	turnedSlack = 3
	// fewWindows visit fewer nodes between them than a tree has.
	fewWindows = faceLeaves / faceDepth
)

// classify keeps the windows that look like faces, scored by how much. They must lie reach(side) inside img.
// All windows pass through one tree before the next, so its nodes are turned and scaled only once.
func classify(img *image.Gray, side float64, p pose, windows []window) []window {
	t := newFaceTree(side, p, img.Stride)
	slack := float32(turnedSlack * p.view.turn())
	for file := cascades.Face[headerSize:]; len(file) >= faceTreeSize && len(windows) > 0; file = file[faceTreeSize:] {
		t.nodes, t.votes, t.bar = file, file[faceVotes:], floatAt(file, faceTreeSize-4)-slack
		if len(windows) <= fewWindows {
			windows = t.siftFew(img.Pix, windows)
		} else {
			windows = t.sift(img.Pix, windows)
		}
	}
	for i := range windows {
		windows[i].score -= t.bar
	}
	return windows
}

// faceTree is one tree, as it falls on windows of one size and pose.
type faceTree struct {
	along, aside, stride int
	warp                 *warp
	nodes, votes         string
	bar                  float32
}

func newFaceTree(side float64, p pose, stride int) faceTree {
	sin, cos := math.Sincos(p.tilt)
	return faceTree{along: int(cos * side * 256), aside: int(sin * side * 256), stride: stride, warp: p.view.warp()}
}

// offset returns how far a node's pixel lies from a window's centre.
func (t *faceTree) offset(row, column byte) int32 {
	x, y := t.warp.column(row, column), signed(row)
	return int32((x*t.aside+y*t.along+1<<15)>>16*t.stride + (x*t.along-y*t.aside+1<<15)>>16)
}

// siftFew is sift that places only the nodes that it visits.
func (t *faceTree) siftFew(pix []uint8, windows []window) []window {
	var reached [fewWindows]int
	for range faceDepth {
		for i, w := range windows {
			code := t.nodes[reached[i]*nodeSize:][:nodeSize]
			reached[i] = 2*reached[i] + 1 + oneIf(pix[w.at+t.offset(code[0], code[1])] <=
				pix[w.at+t.offset(code[2], code[3])])
		}
	}
	kept := windows[:0]
	for i, w := range windows {
		w.score += floatAt(t.votes, 4*(reached[i]+1-faceLeaves))
		if w.score > t.bar {
			kept = append(kept, w)
		}
	}
	return kept
}

// sift keeps the windows that stay above the bar.
// It walks two at once, since each step waits on the memory reads of the last.
func (t *faceTree) sift(pix []uint8, windows []window) []window {
	var pairs [faceLeaves][2]int32
	for node := 1; node < faceLeaves; node++ {
		code := t.nodes[(node-1)*nodeSize:][:nodeSize]
		pairs[node] = [2]int32{t.offset(code[0], code[1]), t.offset(code[2], code[3])}
	}
	step := func(node int, at int32) int {
		pair := &pairs[node&(faceLeaves-1)]
		return 2*node + oneIf(pix[at+pair[0]] <= pix[at+pair[1]])
	}
	kept := 0
	keep := func(w window, leaf int) {
		w.score += floatAt(t.votes, 4*(leaf-faceLeaves))
		windows[kept] = w
		kept += oneIf(w.score > t.bar)
	}
	for i := 0; i < len(windows); i += 2 {
		a, b := windows[i], windows[min(i+1, len(windows)-1)]
		nodeA, nodeB := 1, 1
		for range faceDepth {
			nodeA, nodeB = step(nodeA, a.at), step(nodeB, b.at)
		}
		keep(a, nodeA)
		if i+1 < len(windows) {
			keep(b, nodeB)
		}
	}
	return windows[:kept]
}
