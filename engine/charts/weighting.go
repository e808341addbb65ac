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
	return figure.Tile{Values: levels, Caption: caption}
}

func weightings(tiles []figure.Tile) panel {
	return pictures("", figure.Pictures{Tiles: tiles, Map: figure.Sequential, Min: -10 * weightingDecades, Bar: "Weight S (dB)"})
}
