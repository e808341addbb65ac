package eyes

import (
	"math"
	"sync"
)

// Where a frontal face lies in the cascade's window, as shares of the window's side.
const (
	eyesApart = 0.35
	eyesAbove = 0.075
)

// view is how far a head faces to the image's right. The face cascade knows frontal faces only; to
// show it a turned one, the pixels that it asks for are moved to where they lie in that view.
type view int

const (
	front        view = 0
	threeQuarter view = 2 // about 45 degrees; 1 is half-way there, and the negatives face left
)

// turn is the share of a three-quarter turn, to either side.
func (v view) turn() float64 { return math.Abs(float64(v) / float64(threeQuarter)) }

// narrowing is the eye distance in this view, over that from the front.
func (v view) narrowing() float64 { return 1 - 0.26*v.turn() }

// threeQuarterColumns says where an even grid over a frontal window is seen in a three-quarter view, from
// the brow down and from the near cheek to the far one, in window sides from between the eyes. It was fitted
// for the cascade's best score on every other person of the London set.
var threeQuarterColumns = [6][7]float64{
	{-0.59, -0.29, -0.12, -0.06, 0.02, 0.10, 0.21},
	{-0.60, -0.39, -0.17, -0.07, 0.04, 0.11, 0.17},
	{-0.57, -0.39, -0.14, 0.02, 0.13, 0.12, 0.23},
	{-0.53, -0.36, -0.20, 0.03, 0.09, 0.15, 0.17},
	{-0.54, -0.33, -0.18, 0.07, 0.06, 0.14, 0.23},
	{-0.51, -0.31, -0.18, 0.00, 0.08, 0.18, 0.21},
}

// warp gives the column at which a node's pixel is seen, by the node's band of rows and its column byte.
type warp [16][256]int16

func (w *warp) column(row, column byte) int { return int(w[row>>4][column]) }

var warps = sync.OnceValue(func() *[2*threeQuarter + 1]warp {
	var all [2*threeQuarter + 1]warp
	for band := range len(warp{}) {
		for column := range 256 {
			x, y := float64(int8(column))/256, (float64(int8(band<<4))+8)/256
			turned := turnedColumn(x, y)
			for v := front; v <= threeQuarter; v++ {
				seen := int16(math.Round(256 * between(x, turned, v.turn())))
				all[threeQuarter-v][band][column], all[threeQuarter+v][band][column] = -seen, seen
			}
		}
	}
	return &all
})

func (v view) warp() *warp { return &warps()[threeQuarter+v] }

func turnedColumn(x, y float64) float64 {
	row, down := math.Modf((y + 0.5) * float64(len(threeQuarterColumns)-1))
	column, across := math.Modf((x + 0.5) * float64(len(threeQuarterColumns[0])-1))
	above, below := threeQuarterColumns[int(row)][int(column):], threeQuarterColumns[int(row)+1][int(column):]
	return between(between(above[0], above[1], across), between(below[0], below[1], across), down)
}

func between(a, b, share float64) float64 { return a + share*(b-a) }
