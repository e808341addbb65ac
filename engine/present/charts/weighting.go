package charts

import (
	"slices"

	"gaborscope/engine/numeric/raster"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/gabor"
)

const weightingNote = "Zero frequency is at the centre and half a cycle per pixel at the edges; " +
	"each picture is scaled to its own peak."

// weightingTile shows an S that is given in DFT order.
func weightingTile(s raster.Plane, caption string) figure.Tile {
	return figure.Tile{Values: squared(scaled(gabor.Centred(s), slices.Max(s.Pix))), Caption: caption}
}

func weightings(tiles []figure.Tile) panel {
	return pictures("", figure.Pictures{Tiles: tiles, Map: figure.Sequential, Max: 1, Bar: "Relative weight S"})
}
