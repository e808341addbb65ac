package charts

import (
	"context"
	"fmt"
	"image"
	"math"

	"gaborscope/engine/numeric/raster"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/words"
)

// Filter shows one filter and its response on the bench's face, in a shape that suits a narrow pane.
func Filter(b Bench, f gabor.Filter) Item {
	const about = "The stripes that this filter looks for, its two halves, and where on the face it finds them. " +
		"Brighter colours are a stronger answer."
	return b.item("filter", "One filter", about, func(context.Context) (View, error) { return b.filter(f), nil }).
		ofIndividuals()
}

func (b Bench) filter(f gabor.Filter) View {
	viewer := gabor.NewViewer(b.W, b.H)
	re, im := b.kernels(viewer, f)
	parts := []figure.Tile{
		{Photo: stripes(f), Caption: "Stripes"}, {Values: re, Caption: "Even"}, {Values: im, Caption: "Odd"},
	}
	panels := []panel{pictures("", figure.Pictures{Columns: 3, Map: figure.Diverging, Min: -1, Max: 1, Tiles: parts})}
	caption := fmt.Sprintf("A %s filter with a wavelength of %s pixels: the direction of its stripes, "+
		"and its even and odd parts (red is positive), cropped to %d pixels square.",
		f.Family.Title(), words.Rounded(f.Wavelength), re.W)
	if b.Face.W == b.W && b.Face.H == b.H {
		face := portrait(b.Face)
		face.Caption = "Face"
		response := figure.Tile{Values: magnitudeOf(viewer.Response(f, b.Face)), Caption: "Response"}
		pair := figure.Pictures{Columns: 2, Map: figure.Sequential, Tiles: []figure.Tile{face, response}}
		panels = append(panels, facePictures("", pair))
		caption += " Below are a face and the magnitude of the filter's response to it, " +
			"from least (dark) to most (bright)."
	}
	return compose(figure.Figure{Title: filterName(f), Caption: caption, Columns: 1}, panels...)
}

// stripes is an icon of the pattern that a filter answers to.
func stripes(f gabor.Filter) image.Image {
	const side, period, sharpness = 192, 48, 6
	icon := raster.NewPlane(side, side)
	sin, cos := math.Sincos(f.Angle)
	for i := range icon.Pix {
		x, y := 2*math.Pi*float64(i%side-side/2)/period, 2*math.Pi*float64(i/side-side/2)/period
		wave := math.Cos(x*cos + y*sin)
		if isChequered(f) {
			wave = 3 * math.Sin(x/2) * math.Sin(y/2)
		}
		icon.Pix[i] = float32(min(max(sharpness*wave, -1), 1))
	}
	return icon.Grey(-1.6, 1.2)
}

func isChequered(f gabor.Filter) bool { return f.Family == gabor.Haar && math.Round(f.Degrees()) == 45 }
