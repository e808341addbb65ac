package portrait

import (
	"context"
	"image"

	"gaborscope/engine/numeric/raster"

	"github.com/tphakala/simd/f32"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/vision/crops"
)

// deltaRange is the difference, in standard deviations of a face, that is drawn white.
const deltaRange = 2

// Crops are a face's pictures. Those that it lacks are nil.
type Crops struct{ Aligned, Neutral, Delta image.Image }

// Of returns the pictures of a face of d. The set may be nil.
func Of(d *dataset.Dataset, set *crops.Set, face int) (c Crops) {
	if set == nil || !set.Usable(face) {
		return c
	}
	c.Aligned = set.Image(face)
	usable := func(i int) bool { return set.Usable(i) && !d.Faces[i].Excluded }
	neutral := d.Neutrals(usable)[face]
	if neutral < 0 {
		return c
	}
	delta, base := raster.NewPlane(set.W, set.H), raster.NewPlane(set.W, set.H)
	set.Normalised(delta.Pix, face)
	set.Normalised(base.Pix, neutral)
	f32.Sub(delta.Pix, delta.Pix, base.Pix)
	c.Neutral = set.Image(neutral)
	c.Delta = delta.Grey(-deltaRange, deltaRange)
	return c
}

// Item is the photo and those pictures as a figure.
func Item(d *dataset.Dataset, set *crops.Set, face int) charts.Item {
	const id, photoSide = "face", 1200
	return charts.Item{ID: id, Name: "One face", Individuals: true, Make: func(context.Context) (charts.View, error) {
		photo, err := crops.Thumbnail(d, face, photoSide)
		c := Of(d, set, face)
		f := figure.Figure{ID: id, Title: d.Faces[face].File, Credit: d.Credit}
		tiles := []figure.Tile{
			{Photo: photo, Caption: "Photo"},
			{Photo: c.Aligned, Caption: "Aligned"},
			{Photo: c.Neutral, Caption: "Neutral"},
			{Photo: c.Delta, Caption: "Delta"},
		}
		for _, tile := range tiles {
			if tile.Photo != nil {
				alone := &figure.Pictures{Tiles: []figure.Tile{tile}, Smooth: true, Faces: true}
				f.Panels = append(f.Panels, figure.Panel{Pictures: alone})
			}
		}
		return charts.View{Figure: f}, err
	}}
}
