package figure

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

func (t Tile) hasValues() bool {
	return t.Values.W > 0 && t.Values.H > 0 && len(t.Values.Pix) >= t.Values.W*t.Values.H
}

func (t Tile) hasPhoto() bool { return t.Photo != nil && !t.Photo.Bounds().Empty() }

func (t Tile) isGap() bool { return !t.hasValues() && !t.hasPhoto() }

// aspect is height over width, and 0 for a gap.
func (t Tile) aspect() float64 {
	switch {
	case t.hasPhoto():
		return float64(t.Photo.Bounds().Dy()) / float64(t.Photo.Bounds().Dx())
	case t.hasValues():
		return float64(t.Values.H) / float64(t.Values.W)
	}
	return 0
}

// aspect is that of the tallest tile.
func (p *Pictures) aspect() float64 {
	tallest := 0.0
	for _, tile := range p.Tiles {
		tallest = max(tallest, tile.aspect())
	}
	if tallest == 0 {
		return 1
	}
	return min(max(tallest, 0.05), 20)
}

// span returns the values at the two ends of the colour map for one tile.
func (p *Pictures) span(t Tile) (low, high float64) {
	if p.Min < p.Max && finite(p.Max-p.Min) {
		return p.Min, p.Max
	}
	least, most := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, value := range t.Values.Pix {
		if value < least && value >= -math.MaxFloat32 {
			least = value
		}
		if value > most && value <= math.MaxFloat32 {
			most = value
		}
	}
	low, high = float64(least), float64(most)
	if p.Map == Diverging {
		high = max(high, -low)
		low = -high
	}
	if low >= high {
		middle := (low + high) / 2
		return middle - max(1, math.Abs(middle)), middle + max(1, math.Abs(middle))
	}
	return low, high
}

// image colours a tile that is not a gap. Values that are not numbers come out as paper.
func (p *Pictures) image(t Tile, paper color.NRGBA) image.Image {
	if !t.hasValues() {
		return t.Photo
	}
	low, high := p.span(t)
	colours, perValue := p.Map.ramp(), 1/(high-low)
	if t.hasPhoto() {
		return overlay(t, func(value float64) color.NRGBA {
			strength := min(math.Abs(value)/max(high, -low), 1)
			return faded(colours.at((value-low)*perValue), 0.9*math.Pow(strength, 0.75))
		})
	}
	coloured := image.NewRGBA(image.Rect(0, 0, t.Values.W, t.Values.H))
	for i, value := range t.Values.Pix[:t.Values.W*t.Values.H] {
		colour := paper
		if !math.IsNaN(float64(value)) {
			colour = colours.at((float64(value) - low) * perValue)
		}
		*(*[4]uint8)(coloured.Pix[4*i:]) = [4]uint8{colour.R, colour.G, colour.B, 255}
	}
	return coloured
}

// overlay lays a tile's values over its photograph, at the finer of their two resolutions.
// The photograph turns grey, so that all colour is the map's.
func overlay(t Tile, tint func(value float64) color.NRGBA) image.Image {
	grey := image.NewGray(image.Rectangle{Max: t.Photo.Bounds().Size()})
	draw.Draw(grey, grey.Rect, t.Photo, t.Photo.Bounds().Min, draw.Src)
	tints := make([]color.NRGBA, len(t.Values.Pix))
	for i, value := range t.Values.Pix {
		if finite(float64(value)) {
			tints[i] = tint(float64(value))
		}
	}
	w, h := max(grey.Rect.Dx(), t.Values.W), max(grey.Rect.Dy(), t.Values.H)
	mixed := image.NewRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			under := int(grey.GrayAt(x*grey.Rect.Dx()/w, y*grey.Rect.Dy()/h).Y)
			over := tints[y*t.Values.H/h*t.Values.W+x*t.Values.W/w]
			mix := func(channel uint8) uint8 { return uint8(under + (int(channel)-under)*int(over.A)/255) }
			mixed.SetRGBA(x, y, color.RGBA{R: mix(over.R), G: mix(over.G), B: mix(over.B), A: 255})
		}
	}
	return mixed
}
