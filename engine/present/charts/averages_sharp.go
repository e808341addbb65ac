package charts

import (
	"fmt"
	"image"
	"math"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/average"
)

const sharpAbout = "The photos themselves, each bent so that its eyes, nose, mouth and outline lie at the group's " +
	"average places, and then blended."

// stripShares are the steps of a strip: 0 is the first average and 1 the second.
var stripShares = []float64{-0.5, 0, 0.5, 1, 1.5}

// asSharp returns the groups counted by the photos that are in their sharp averages.
func asSharp(groups []average.Group) []average.Group {
	groups = slices.Clone(groups)
	for i := range groups {
		groups[i].Samples = groups[i].Sharp.Samples
		groups[i].Count = len(groups[i].Samples)
	}
	return groups
}

func (a averages) sharpTile(g average.Group) figure.Tile {
	if g.Sharp.Picture == nil {
		return figure.Tile{Caption: a.name(g) + " (no photo could be used)"}
	}
	return figure.Tile{Photo: g.Sharp.Picture, Caption: a.underTile(g)}
}

func (a averages) sharp(groups []average.Group) View {
	groups = asSharp(groups)
	var tiles []figure.Tile
	for _, g := range groups {
		tile := a.sharpTile(g)
		if len(groups) > 2 && tile.Photo != nil {
			tile.Photo = a.withoutSides(g.Sharp.Picture)
		}
		tiles = append(tiles, tile)
	}
	counted := "n counts " + words.UnitIn(&a.Cohort).Plural() + "."
	caption := words.Paragraph(words.Warping(a.Scheme), counted, a.sharpOrigin(groups))
	f := figure.Figure{Title: "The average face" + a.byColumn(), Caption: caption}
	return compose(f, facePictures("", figure.Pictures{Tiles: tiles}))
}

func (a averages) sharpOrigin(groups []average.Group) string {
	return words.Paragraph("From "+a.who(groups)+a.groupedBy()+".", a.shortfall(), a.Warning())
}

func (a averages) shortfall() string { return words.Remark(a.Shortfall.Notes()) }

// ofPair lists a figure of two groups' sharp averages.
func (a averages) ofPair(id, name, about string, names [2]string,
	build func(a averages, from, to average.Group) View) Item {
	list := func(a averages) []Item {
		return []Item{a.withGroups(id, name, about, names[:], func(pair []average.Group) (View, error) {
			if err := average.CheckMorph(pair[0].Sharp, pair[1].Sharp); err != nil {
				return View{}, err
			}
			pair = asSharp(pair)
			return build(a, pair[0], pair[1]), nil
		})}
	}
	return a.printable(list)[0]
}

// Morph is the face a share of the way from one group's sharp average to another's.
// With longest above 0 it is made no larger than that, to be quick.
func Morph(r *average.Result, pair [2]string, share float64, longest int) Item {
	a := newAverages(r, nil)
	const about = "Drag the slider to turn one average into the other. Beyond either end, what sets them apart is " +
		"exaggerated, as in a caricature."
	return a.ofPair(MorphID, "Morph", about, pair, func(a averages, from, to average.Group) View {
		if longest > 0 {
			from.Sharp = from.Sharp.Shrunk(longest)
			to.Sharp = to.Sharp.Shrunk(longest)
		}
		tile := figure.Tile{Photo: average.Morph(from.Sharp, to.Sharp, share), Caption: wholePercent(share)}
		return a.morphView(from, to, figure.Pictures{Tiles: []figure.Tile{tile}})
	})
}

// Strip is even steps from one group's sharp average to another's, and one beyond each.
func Strip(r *average.Result, pair [2]string) Item {
	a := newAverages(r, nil)
	const about = "Even steps from one average to the other. The two outer faces go beyond them, and exaggerate " +
		"what sets them apart."
	return a.ofPair(StripID, "Strip", about, pair, func(a averages, from, to average.Group) View {
		strip := figure.Pictures{Columns: len(stripShares)}
		for _, share := range stripShares {
			caption := wholePercent(share) +
				words.If(share == 0, "\n"+a.value(from)) + words.If(share == 1, "\n"+a.value(to))
			face := a.withoutSides(average.Morph(from.Sharp, to.Sharp, share))
			strip.Tiles = append(strip.Tiles, figure.Tile{Photo: face, Caption: caption})
		}
		return a.morphView(from, to, strip)
	})
}

func (a averages) morphView(from, to average.Group, faces figure.Pictures) View {
	shown := fmt.Sprintf("Shape and colour moved along the straight line from the average of %s, at 0%%, to that of "+
		"%s, at 100%%. Faces outside that range are extrapolated, and are the average of nobody.",
		a.counted(from), a.counted(to))
	f := figure.Figure{
		Title:   fmt.Sprintf("Morph from “%s” to “%s”", a.value(from), a.value(to)) + a.byColumn(),
		Caption: words.Paragraph(shown, words.Warping(a.Scheme), a.sharpOrigin([]average.Group{from, to})),
	}
	return compose(f, facePictures("", faces))
}

func wholePercent(share float64) string {
	percent := int(math.Round(100 * share))
	return fmt.Sprintf("%s%d%%", words.If(percent < 0, "−"), max(percent, -percent))
}

// withoutSides cuts the backdrop from beside a whole head, so that faces in a row can be larger.
func (a averages) withoutSides(picture *image.RGBA) image.Image {
	const narrowest = 0.8 // width over height
	spare := picture.Rect.Dx() - int(narrowest*float64(picture.Rect.Dy()))
	if !a.WholeHead || spare <= 0 {
		return picture
	}
	return picture.SubImage(image.Rect(spare/2, 0, picture.Rect.Dx()-spare/2, picture.Rect.Dy()))
}
