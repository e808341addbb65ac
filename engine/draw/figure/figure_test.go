package figure_test

import (
	"fmt"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"gaborscope/engine/draw/canvas"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/figure/figuretest"
	"gaborscope/engine/draw/typeface"
)

var screen = figure.Screen(800, 600, 1, false)

func lone(c figure.Chart) figure.Figure { return figure.Figure{Panels: []figure.Panel{{Chart: &c}}} }

func labels(f figure.Figure, s figure.Style) []canvas.Label {
	drawing, _ := figure.Draw(f, s)
	return drawing.Labels
}

func words(f figure.Figure, s figure.Style) (all []string) {
	for _, label := range labels(f, s) {
		all = append(all, label.Text.String())
	}
	return all
}

func TestTicksStandWhereTheirScaleSays(t *testing.T) {
	for _, c := range []struct {
		axis   figure.Axis
		ticks  [3]string
		spaced [3]float64
	}{
		{figure.Axis{Min: -1, Max: 4}, [3]string{"−1.0", "0", "3.0"}, [3]float64{-1, 0, 3}},
		{figure.Axis{Scale: figure.Log, Min: 1, Max: 1000}, [3]string{"1", "20", "1000"}, [3]float64{0, 1.30103, 3}},
		// The deviates are from a table of the normal distribution.
		{figure.Axis{Scale: figure.Probit, Percent: true, Min: 0.001, Max: 0.6},
			[3]string{"0.1%", "5%", "40%"}, [3]float64{-3.0902, -1.6449, -0.2533}},
	} {
		middles := map[string]float64{}
		for _, l := range labels(lone(figure.Chart{X: c.axis, Y: figure.Axis{Min: 70, Max: 80}}), screen) {
			middles[l.Text.String()] = float64(l.At.X) + l.Text.Width()*float64(l.Size)/2
		}
		got := (middles[c.ticks[1]] - middles[c.ticks[0]]) / (middles[c.ticks[2]] - middles[c.ticks[0]])
		if want := (c.spaced[1] - c.spaced[0]) / (c.spaced[2] - c.spaced[0]); !(math.Abs(got-want) < 1e-3) {
			t.Errorf("%s is %.4f of the way along, want %.4f: %v", c.ticks[1], got, want, middles)
		}
	}
}

func TestLocateFindsThePointThatIsDrawnThere(t *testing.T) {
	f := lone(figure.Chart{X: figure.Axis{Max: 10}, Y: figure.Axis{Max: 10}, Series: []figure.Series{
		{Shape: figure.Points, X: []float64{1}, Y: []float64{1}},
		{Shape: figure.Points, Colour: 1, X: []float64{2, 7}, Y: []float64{math.NaN(), 4}},
	}})
	pixels, layout := figure.Raster(f, figure.Screen(1200, 800, 2, false))
	vermilion, found := color.RGBA{R: 0xD5, G: 0x5E, A: 255}, 0
	for i := range 1200 * 800 {
		if x, y := i%1200, i/1200; pixels.RGBAAt(x, y) == vermilion {
			found++
			if hit, ok := layout.Locate(
				float64(x),
				float64(y),
			); !ok || hit.Series != 1 || hit.Point != 1 ||
				math.Hypot(hit.X-7, hit.Y-4) > 0.2 {
				t.Fatalf("at %d, %d: %+v", x, y, hit)
			}
		}
	}
	if _, ok := (figure.Layout{}).Locate(5, 5); found == 0 || ok {
		t.Errorf("%d pixels of the marker; an empty layout finds a panel: %v", found, ok)
	}
}

func TestPresetsShowEveryNameWholeAndLegibly(t *testing.T) {
	for _, preset := range figure.Presets() {
		for _, f := range figuretest.All() {
			for _, l := range labels(f, preset.Style) {
				cut := strings.HasSuffix(l.Text.String(), "…")
				if l.Size < 5 || cut {
					t.Errorf("%s on %s: %q at %.1f pt", f.ID, preset.ID, l.Text, l.Size)
				}
			}
		}
		shown := words(figuretest.DETGrid(15), preset.Style)
		if notes := strings.Count(strings.Join(shown, " "), "EER"); notes != 45 {
			t.Errorf("%s shows %d of 45 error rates", preset.ID, notes)
		}
	}
}

func TestLongListsGrowThePageOrSayWhatIsLeftOut(t *testing.T) {
	for _, f := range figuretest.Awkward() {
		if !strings.HasSuffix(f.ID, "-200") {
			continue
		}
		if rows := strings.Count(strings.Join(words(f, figure.Presets()[3].Style), " "), "subject_"); rows != 200 {
			t.Errorf("%s names %d rows", f.ID, rows)
		}
		if f.Panels[0].Table == nil {
			continue
		}
		drawing, layout := figure.Draw(f, screen)
		rows := 0
		for _, l := range drawing.Labels {
			if name := l.Text.String(); strings.HasPrefix(name, "subject_") {
				rows++
				if hit, _ := layout.Locate(
					float64(l.At.X),
					float64(l.At.Y),
				); hit.Row < 0 ||
					f.Panels[0].Table.Rows[hit.Row][hit.Column] != name {
					t.Fatalf("%s is found at %+v", name, hit)
				}
			}
		}
		cramped := words(f, figure.Screen(400, 250, 1, false))
		left := 200 - strings.Count(strings.Join(cramped, " "), "subject_")
		if rows != 200 || !slices.Contains(cramped, fmt.Sprintf("%d of 200 rows not shown", left)) {
			t.Errorf("%d rows on a large screen, and on a small one %q", rows, cramped)
		}
	}
}

func TestEditsChangeACopy(t *testing.T) {
	names := []string{"a", "b", "c"}
	f := figuretest.DET(names, 20)
	edited := f.Edited(figure.Edits{XLabel: "the *x*", YMax: new(0.2), Series: []figure.SeriesEdit{
		{Name: "a", Rename: "last", Order: 1, Colour: new(5)}, {Name: "b", Hidden: true},
	}})
	if !reflect.DeepEqual(f, figuretest.DET(names, 20)) {
		t.Error("the original has changed")
	}
	c := edited.Panels[0].Chart
	if !slices.Equal(edited.SeriesNames(), []string{"c", "last"}) || c.Series[1].Colour != 5 || c.Y.Max != 0.2 ||
		c.Y.Min != 0.005 {
		t.Errorf("series %q, colour %d, range %v to %v", edited.SeriesNames(), c.Series[1].Colour, c.Y.Min, c.Y.Max)
	}
	if text := edited.Text(c.X.Label); c.X.Label != "the x" || text[4].Emphasis != typeface.Italic {
		t.Errorf("the label is %q", c.X.Label)
	}
	if shown := words(
		f.Edited(figure.Edits{HideTitle: true, Legend: figure.Nowhere}),
		screen,
	); slices.Contains(shown, "a") ||
		slices.Contains(shown, f.Title) {
		t.Errorf("hidden text is drawn: %q", shown)
	}
}

func TestCombineLettersItsParts(t *testing.T) {
	parts := []figure.Figure{figuretest.DETGrid(2), figuretest.Weights()}
	whole := figure.Combine("id", "Both", parts)
	shown := words(whole, screen)
	for _, want := range []string{"Both", "a", "b", "Partial", parts[0].Title, parts[1].Title, parts[0].Credit} {
		if !slices.Contains(shown, want) {
			t.Errorf("%q is not among %q", want, shown)
		}
	}
	if want := "(a) " + parts[0].Caption + " (b) " + parts[1].Title; whole.Caption != want {
		t.Errorf("the caption is %q", whole.Caption)
	}
}

func TestNumbersNameCategoriesAndLeaveGapsEmpty(t *testing.T) {
	header, rows := lone(figure.Chart{
		X: figure.Axis{Label: "Label", Categories: []string{"AU1", "AU2"}}, Y: figure.Axis{Label: "EER", Percent: true},
		Series: []figure.Series{{Name: "Raw", X: []float64{0, 1}, Y: []float64{0.25, math.NaN()}}},
	}).Numbers()
	if got, want := slices.Concat(
		rows,
		[][]string{header},
	), [][]string{
		{"Raw", "AU1", "0.25"},
		{"Raw", "AU2", ""},
		{"series", "Label", "EER [fraction]"},
	}; !reflect.DeepEqual(
		got,
		want,
	) {
		t.Errorf("got %q", got)
	}
}

func TestOneFigureCanBeDrawnFromManyGoroutines(t *testing.T) {
	f := figure.Combine("id", figuretest.Title, []figure.Figure{figuretest.DETGrid(2), figuretest.Weights()})
	want, _ := figure.Raster(f, screen)
	var drawers sync.WaitGroup
	for range 4 {
		drawers.Go(func() {
			if got, _ := figure.Raster(f, screen); !slices.Equal(got.Pix, want.Pix) {
				t.Error("the pixels differ")
			}
		})
	}
	drawers.Wait()
}
