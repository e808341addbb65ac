package charts

import (
	"cmp"
	"fmt"
	"slices"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/recognise"
)

// mostMismatches is the most pairs of faces on one sheet.
const mostMismatches = 12

func (s recognition) person(sample int) string { return s.Cohort.Subjects[s.Cohort.SubjectOf[sample]] }

// mismatches shows the mistakes of the matcher that made the fewest, since those are the hardest faces.
func (s recognition) mismatches() View {
	t := figure.Table{Header: []string{"Probe", "Person", "Nearest match", "Taken for"}}
	if len(s.Matchers) == 0 {
		return tableView("Mismatched faces", s.protocol(), t)
	}
	byRate := func(a, b recognise.Matcher) int { return cmp.Compare(a.FinalRate(), b.FinalRate()) }
	m := slices.MaxFunc(s.Matchers, byRate)
	var pairs []panel
	for i, probe := range s.Probes {
		match := m.Nearest[i]
		if s.person(probe) == s.person(match) {
			continue
		}
		t.Rows = append(t.Rows, []string{
			s.Cohort.Files[probe], s.person(probe), s.Cohort.Files[match], s.person(match),
		})
		if s.crop != nil && len(t.Rows) <= mostMismatches {
			pair, pictured := s.pair(probe, match)
			if pictured {
				pairs = append(pairs, pair)
			}
		}
	}
	title := fmt.Sprintf("%s of %s mismatched (%s)",
		words.Whole(len(t.Rows)), words.Count(len(s.Probes), "probe"), matcherName(m))
	caption := "Probes whose nearest gallery face shows someone else, for the features and distance that made " +
		"the fewest mistakes."
	if len(pairs) == 0 {
		return tableView(title, words.Paragraph(caption, s.protocol()), t)
	}
	const sides = "In each pair the probe is on the left and its match on the right."
	some := words.If(len(pairs) < len(t.Rows), fmt.Sprintf("The sheet shows %d of them.", len(pairs)))
	return compose(figure.Figure{Title: title, Caption: words.Paragraph(caption, sides, some, s.protocol())}, pairs...)
}

// pair sets a probe beside its match, and reports whether both have a picture.
func (s recognition) pair(probe, match int) (panel, bool) {
	var tiles []figure.Tile
	var picks []Pick
	for _, sample := range []int{probe, match} {
		file := s.Cohort.Files[sample]
		tiles = append(tiles, figure.Tile{Photo: s.crop(file)})
		picks = append(picks, Pick{Text: file + ", of " + s.person(sample), Where: []string{"file=" + file}})
	}
	title := s.person(probe) + " taken for " + s.person(match)
	pictured := tiles[0].Photo != nil && tiles[1].Photo != nil
	return facePictures(title, figure.Pictures{Tiles: tiles, Columns: 2}).withTiles(picks), pictured
}
