package charts

import (
	"context"
	"fmt"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/numeric/matrix"
	"gaborscope/engine/numeric/raster"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/similar"
	"gaborscope/engine/sys/lists"
)

// placedSamples returns the samples that have a place. There must be some.
func placedSamples(faces *study.Faces, s *similar.Space) []int {
	return lists.Where(faces.Rows, func(row int) bool { return s.Find(row) >= 0 })
}

// Map plots the faces on their first two components, and rings the odd ones.
func Map(faces *study.Faces, s *similar.Space, odd []similar.Odd, dress Dress) Scatter {
	c := &cloud{faces: faces, Dress: dress}
	like := map[int]int{}
	for _, o := range odd {
		like[o.Sample] = o.Like
	}
	specks := lists.Map(placedSamples(faces, s), func(sample int) speck {
		_, isOdd := like[sample]
		place := s.Places.Row(s.Find(faces.Rows[sample]))
		return speck{x: float64(place[0]), y: float64(place[1]), samples: []int{sample}, ringed: isOdd}
	})
	axis := func(name string, k int, of func(speck) float64) figure.Axis {
		a := figure.Axis{Label: fmt.Sprintf("%s component (%.0f%% of the variance)", name, 100*s.Shares[k])}
		a.Min, a.Max = spanOf(specks, of)
		return a
	}
	c.X = axis("First", 0, func(s speck) float64 { return s.x })
	c.Y = axis("Second", 1, func(s speck) float64 { return s.y })
	c.sprinkle(specks, func(s speck) Pick {
		if s.ringed {
			return say("%s looks like %s", c.named(s), c.Colour.Names[c.group(like[s.samples[0]])])
		}
		return Pick{Text: c.named(s)}
	})
	finding := mapFinding(faces, s, len(specks), len(odd), dress)
	item := Item{ID: "similarity-map", Name: "Map", Main: true, Finding: finding} // its numbers must not be map.csv
	item.About = "Faces that look alike lie close together, as far as two dimensions can show."
	return c.scatter(item, figure.Figure{
		Title:   "Map of the faces, by " + words.Basis(s.Basis),
		Caption: words.Paragraph("The first two principal components.", item.About, item.Finding),
		Key:     words.If(len(odd) > 0, "A ring marks a face that looks like those of another colour."),
	})
}

func mapFinding(faces *study.Faces, s *similar.Space, placed, odd int, dress Dress) string {
	unit := words.UnitIn(&faces.Cohort)
	finding := fmt.Sprintf("%s, placed by %s.", unit.Count(placed), words.Basis(s.Basis))
	if odd > 0 {
		finding = fmt.Sprintf("Ringed: %d of %s, whose %s is not that of the faces most like them.",
			odd, unit.Count(placed), dress.Colour.Column)
	}
	if missing := faces.Len() - placed; missing > 0 {
		finding += fmt.Sprintf(" Not shown: %s", unit.Count(missing))
		if s.Basis == similar.Photos {
			return finding + " that cannot be read."
		}
		finding += " with no aligned face, such as profiles. Comparing whole photos takes them in."
	}
	return finding
}

// Distances is the matrix of all distances, in a block for each pair of groups.
func Distances(faces *study.Faces, s *similar.Space, order study.Grouping) Item {
	const about = "Each row and column is a face, and dark means alike. Dark blocks on the diagonal mean that faces " +
		"with the same label look alike."
	return source{credit: faces.Credit}.slowItem("distance-matrix", "Distances", about,
		func(ctx context.Context) (View, error) {
			distances, err := s.Distances(ctx)
			if err != nil {
				return View{}, err
			}
			b := newBlocks(faces, s, order)
			f := figure.Figure{Title: "Distances between the faces, by " + words.Basis(s.Basis)}
			f.Caption = words.Paragraph("Euclidean distance between each two faces.", words.If(order.Column != "",
				"They are in order of "+order.Column+"."), words.If(b.names != nil,
				"Every block is drawn at the same size."))
			drawn := pictures("", b.pictures(distances, order.Column))
			drawn.point = func(hit figure.Hit) (Pick, bool) {
				if hit.Tile < 0 {
					return Pick{}, false
				}
				first, second := b.at(hit.Tile/len(b.members), int(hit.Y)), b.at(hit.Tile%len(b.members), int(hit.X))
				file := func(place int) string { return faces.Data.Faces[s.Rows[place]].File }
				return say("%s and %s: %s", file(first), file(second),
					words.Rounded(float64(distances.Row(first)[second]))), true
			}
			return compose(f, drawn), nil
		})
}

// blocks divide a space's places by a label, or are just one if it has too many values.
type blocks struct {
	names   []string
	members [][]int
	side    int // of each, in pixels
}

func newBlocks(faces *study.Faces, s *similar.Space, order study.Grouping) (b blocks) {
	names := append(slices.Clone(order.Names), "unknown")
	members := make([][]int, len(names))
	for _, sample := range placedSamples(faces, s) {
		group := (Dress{Colour: order}.group(sample) + len(names)) % len(names)
		members[group] = append(members[group], s.Find(faces.Rows[sample]))
	}
	filled := lists.Where(members, func(places []int) bool { return places != nil })
	b.names, b.members = lists.Pick(names, filled), lists.Pick(members, filled)
	if len(filled) == 1 || len(filled) > study.MostValues {
		b.names, b.members = nil, [][]int{slices.Concat(members...)}
	}
	const pixels = 720
	b.side = pixels / len(b.members)
	return b
}

func (b blocks) at(block, pixel int) int { return b.members[block][pixel*len(b.members[block])/b.side] }

func (b blocks) pictures(distances matrix.Matrix, label string) figure.Pictures {
	p := figure.Pictures{
		Columns: len(b.members), RowNames: b.names, ColumnNames: b.names, Map: figure.Sequential, Bar: "Distance",
		YLabel: label,
	}
	for block := range len(b.members) * len(b.members) {
		tile := raster.NewPlane(b.side, b.side)
		for i := range tile.Pix {
			tile.Pix[i] = distances.Row(b.at(block/p.Columns, i/b.side))[b.at(block%p.Columns, i%b.side)]
		}
		p.Max = max(p.Max, float64(slices.Max(tile.Pix)))
		p.Tiles = append(p.Tiles, figure.Tile{Values: tile})
	}
	return p
}
