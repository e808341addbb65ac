package charts

import (
	"math"
	"slices"

	"gaborscope/engine/figure"
	"gaborscope/engine/gabor"
	"gaborscope/engine/picture"
)

// weightingDecades is how far below its peak S is still told from nothing.
const weightingDecades = 3

const weightingNote = "Zero frequency is at the centre and half a cycle per pixel at the edges. Colour is logarithmic, in decibels below each picture's peak."

// weightingTile shows an S, given in DFT order, in decibels: on a linear scale only its middle would show.
func weightingTile(s picture.Plane, caption string) figure.Tile {
	levels := scaled(gabor.Centred(s), slices.Max(s.Pix))
	for i, share := range levels.Pix {
		levels.Pix[i] = float32(10 * max(math.Log10(float64(max(share, 0))), -weightingDecades))
	}
	return figure.Tile{Values: squared(levels), Caption: caption}
}

func weightings(tiles []figure.Tile) panel {
	return pictures("", figure.Pictures{Tiles: tiles, Map: figure.Sequential, Min: -10 * weightingDecades, Bar: "Weight S (dB)"})
}

// squared repeats rows or columns of a spectrum until it is square. Both its axes span the same
// frequencies, so only then are angles true.
func squared(p picture.Plane) picture.Plane {
	side := max(p.W, p.H)
	square, columns := picture.NewPlane(side, side), make([]int, side)
	for x := range columns {
		columns[x] = x * p.W / side
	}
	for y := range side {
		from, to := p.Row(y*p.H/side), square.Row(y)
		for x, column := range columns {
			to[x] = from[column]
		}
	}
	return square
}
