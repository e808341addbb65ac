package charts

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/orient"
	"gaborscope/engine/study/recognise"
)

func TestHOGShowsPeaksSelectedOrientationsAndOrthogonalPairs(t *testing.T) {
	g, chosen := runs.averages.Groups[1], &orient.Outcome{Finished: true}
	chosen.Best[3] = angles.SetOf(0, 1, 4, 7)
	search := &orient.Result{
		Settings: orient.Settings{By: "view", Size: 4},
		Groups:   []orient.Group{{Name: g.Name, Plain: chosen}},
	}
	v := made(t, "average-hog", Averages(runs.averages, search)...)
	chart := v.Figure.Panels[4].Chart
	s := chart.Series[0]
	if !slices.Equal(s.Y[:len(g.Histogram)], g.Histogram) || !slices.Equal(s.Dots, g.Histogram.Peaks()) {
		t.Error("the curve is not the group's histogram")
	}
	got := words.Each(chart.Marks, func(m figure.Mark) string { return fmt.Sprint(m.At) })
	if !slices.Equal(got, []string{"0", "22.5", "90", "157.5"}) {
		t.Errorf("the lines are at %v", got)
	}
	onePair := len(chart.Arrows) == 1 && chart.Arrows[0].From == 0 && chart.Arrows[0].To == 90
	if !onePair || len(v.Figure.Panels[3].Chart.Marks) > 0 {
		t.Errorf("the arrows are %v, or another group has lines", chart.Arrows)
	}
	for x, want := range map[float64]float64{44: 45, 179.9: 0} {
		pick, _ := v.Point(figure.Hit{Panel: 4, X: x, Series: -1})
		if !pick.HasAngle || pick.Group != g.Name || pick.Degrees != want {
			t.Errorf("pointing at %g gave %+v", x, pick)
		}
	}
}

func TestDifferenceIsTheFirstLessTheSecond(t *testing.T) {
	r := runs.averages
	gap := made(t, "average-difference", Difference(r, "left", "right")).Figure.Panels[0].Pictures.Tiles[2].Values
	for i, got := range gap.Pix {
		want := r.Find("left").Mean.Pix[i] - r.Find("right").Mean.Pix[i]
		if got != want {
			t.Fatalf("pixel %d is %g, not %g", i, got, want)
		}
	}
}

func TestVotersHaveGradientsNearTheAngle(t *testing.T) {
	g := runs.averages.Find("front").Gradients
	votes := made(t, "average-voters", Voters(runs.averages, "front", 45)).Figure.Panels[0].Pictures.Tiles[0].Values
	if !(slices.Max(votes.Pix) > 0) {
		t.Fatal("no pixel is lit")
	}
	for i, vote := range votes.Pix {
		angle := math.Atan(float64(g.Y.Pix[i]/g.X.Pix[i])) * 180 / math.Pi
		if vote > 0 && math.Abs(angle-45) > 2*voterReach {
			t.Fatalf("pixel %d is lit, and its gradient is at %g°", i, angle)
		}
	}
}

func TestTransposedKeepsTilesWithTheirNames(t *testing.T) {
	rows, columns := []string{"a", "b"}, []string{"1", "2", "3"}
	p := transposed(figure.Pictures{RowNames: rows, ColumnNames: columns, Tiles: []figure.Tile{
		{Caption: "a1"}, {Caption: "a2"}, {Caption: "a3"}, {Caption: "b1"}, {Caption: "b2"}, {Caption: "b3"},
	}})
	for i, tile := range p.Tiles {
		if want := p.ColumnNames[i%2] + p.RowNames[i/2]; tile.Caption != want {
			t.Errorf("%s stands where %s should", tile.Caption, want)
		}
	}
}

func TestOrientationFiguresGiveTheSearchsAccuracies(t *testing.T) {
	r := last(runs.searches)
	items := Orient(r)
	counts := made(t, "orientation-count", items...).Figure
	groups := made(t, "orientation-groups", items...).Figure.Panels[0]
	rows := made(t, "orientation-results", items...).Figure.Panels[0].Table.Rows
	ranks := made(t, "orientation-ranking", items...).Figure.Panels[0].Table.Rows
	var plain, transformed float64
	for i, g := range r.Groups {
		plain += g.Plain.Accuracy[1].Balanced / float64(len(r.Groups))
		transformed += g.IMED.Accuracy[1].Balanced / float64(len(r.Groups))
		for n, want := range []float64{
			g.IMED.Accuracy[3].Balanced, g.IMED.Unpruned[3].Balanced, g.IMED.Manual.Balanced,
			g.IMED.Accuracy[7].Balanced, g.IMED.RandomBalanced[3],
		} {
			row := rows[5*i+n]
			drawn := seriesOf(t, groups, row[1]).X[i]
			if row[5] != words.Percent(want) || row[8] != words.Percent(g.Test.LargerShare()) || drawn != want {
				t.Errorf("the row %q, or its point, is not at %g", row, want)
			}
		}
		top := ranks[i*(rankingRows/len(r.Groups))]
		if top[0] != g.Name || top[1] != "1" {
			t.Errorf("the ranking of %s opens with %q", g.Name, top)
		}
	}
	with := seriesOf(t, counts.Panels[0], "Selected, with IMED")
	without := seriesOf(t, counts.Panels[0], "Selected, without IMED")
	if !near(with.Y[1], transformed) || !near(without.Y[1], plain) {
		t.Errorf("two orientations are not drawn at %g with IMED and %g without", transformed, plain)
	}
	if times := counts.Panels[1].Chart.Series[0].Y; !slices.Equal(times, r.Milliseconds[:]) {
		t.Errorf("the times are %v", times)
	}
}

func TestAnEarlierOrientationRunKeepsItsPlainAccuracy(t *testing.T) {
	r := *last(runs.searches)
	r.Method, r.Comparisons = study.EarlierMethod, nil
	table, a := made(t, "orientation-results", Orient(&r)...).Figure.Panels[0].Table, r.Groups[0].IMED.Accuracy[3]
	row := table.Rows[0]
	if table.Header[5] != "Accuracy" || row[5] != words.Percent(a.Rate) || row[6] != words.Range(a.Interval) {
		t.Errorf("the table opens with %q and %q", table.Header, row)
	}
}

func TestRecognitionFiguresGiveTheMatchersRates(t *testing.T) {
	r, best := last(runs.matchings), 0.0
	items := Recognise(r, nil)
	for _, m := range r.Matchers {
		best = max(best, m.FinalRate())
		in := func(id string) figure.Series {
			panels := made(t, id, items...).Figure.Panels
			return seriesOf(t, panels[slices.Index(r.Settings.Measures, m.Measure)], recognise.Title(m.Features))
		}
		det, rate, cumulative := in("verification"), in("recognition-rate"), in("cumulative-match")
		if !slices.Equal(rate.Y, m.Rate) || !slices.Equal(cumulative.Y, m.Cumulative) || det.X[det.Dots[0]] != m.EER {
			t.Errorf("the curves of %s are not its own", matcherName(m))
		}
	}
	wrong := int(math.Round((1 - best) * float64(len(r.Probes))))
	for _, crop := range []func(string) image.Image{nil, func(string) image.Image { return nil }} {
		rows := made(t, "mismatches", Recognise(r, crop)...).Figure.Panels[0].Table.Rows
		if len(rows) != wrong || wrong == 0 {
			t.Errorf("%d mistakes are listed, of %d", len(rows), wrong)
		}
	}
	sheet := made(t, "mismatches", Recognise(r, anyCrop)...)
	pick, _ := sheet.Point(figure.Hit{Tile: 1})
	faces := must(runs.data.Where(pick.Where))
	title := sheet.Figure.Panels[0].Title
	if len(faces) != 1 || !strings.HasSuffix(title, "taken for "+runs.data.Faces[faces[0]].Subject) {
		t.Errorf("the match in %q is picked as %+v", sheet.Figure.Panels[0].Title, pick)
	}
}
