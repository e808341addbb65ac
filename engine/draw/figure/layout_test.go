package figure_test

import (
	"flag"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"gaborscope/engine/draw/canvas"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/figure/figuretest"
)

var randomFigures = flag.Uint64("figures", 100, "how many random figures to lay out")

func everyStyle() []figure.Preset {
	return append(figure.Presets()[1:], // the first two differ only in colour
		figure.Preset{ID: "small screen", Style: figure.Screen(400, 250, 1, false)},
		figure.Preset{ID: "tall screen", Style: figure.Screen(420, 700, 1, false)},
		figure.Preset{ID: "large screen", Style: figure.Screen(2400, 1300, 2, true)})
}

// inkFault stamps the box round each glyph's own outline on a fine grid, which
// shares no reasoning with the layout, and describes the first fault that it meets.
func inkFault(d *canvas.Drawing) string {
	labels := d.Labels
	cell := math.Inf(1)
	for _, l := range labels {
		cell = min(cell, float64(l.Size)/5)
	}
	owners := map[image.Point]int{}
	for i, l := range labels {
		sin, cos := math.Sincos(l.Angle)
		size, pen := float64(l.Size), 0.0
		for _, letter := range l.Text {
			outline, units := letter.Outline()
			ink, scale := outline.Bounds(), size/units
			for u := float64(ink.Min.X)*scale + cell/2; u < float64(ink.Max.X)*scale-cell/2; u += max(cell, size/5) {
				for v := float64(ink.Min.Y)*scale + cell/2; v < float64(ink.Max.Y)*scale-cell/2; v += cell {
					x, y := float64(l.At.X)+(pen+u)*cos-v*sin, float64(l.At.Y)+(pen+u)*sin+v*cos
					if !(x >= 0 && y >= 0 && x <= float64(d.Width) && y <= float64(d.Height)) {
						return fmt.Sprintf("%q leaves the page", l.Text)
					}
					at := image.Pt(int(x/cell), int(y/cell))
					if owner, taken := owners[at]; taken && owner != i {
						return fmt.Sprintf("%q meets %q", l.Text, labels[owner].Text)
					}
					owners[at] = i
				}
			}
			pen += letter.Advance * size
		}
	}
	return ""
}

func TestNoTextOverlapsOrLeavesThePage(t *testing.T) {
	styles := everyStyle()
	check := func(f figure.Figure, preset figure.Preset) {
		drawing, _ := figure.Draw(f, preset.Style)
		if fault := inkFault(drawing); fault != "" {
			t.Errorf("%s on %s: %s", f.ID, preset.ID, fault)
		}
	}
	for _, f := range slices.Concat(figuretest.All(), figuretest.Awkward()) {
		for _, preset := range styles {
			check(f, preset)
		}
	}
	for seed := range *randomFigures {
		check(figuretest.Random(seed), styles[int(seed)%len(styles)])
	}
}

func TestAnySizeCanBeDrawn(t *testing.T) {
	figures := slices.Concat(figuretest.All(), figuretest.Awkward())
	for seed := range *randomFigures {
		figures = append(figures, figuretest.Random(seed))
	}
	sizes := []image.Point{{1, 1}, {2, 300}, {300, 2}, {17, 11}, {60, 40}, {150, 90}, {320, 200}}
	for i, f := range figures {
		for _, size := range []image.Point{sizes[i%len(sizes)], sizes[(i+3)%len(sizes)]} {
			pixels, layout := figure.Raster(f, figure.Screen(size.X, size.Y, 1+float64(i%3)/2, i%2 == 0))
			layout.Locate(float64(size.X)/2, float64(size.Y)/2)
			if pixels.Rect.Size() != size || !pixels.Opaque() {
				t.Errorf("%s at %v: drawn at %v, opaque %v", f.ID, size, pixels.Rect.Size(), pixels.Opaque())
			}
		}
	}
	for _, style := range []figure.Style{
		{}, figure.Screen(0, 0, 0, false), figure.Screen(-5, -5, math.NaN(), false),
		{Width: math.NaN(), Height: math.Inf(1)},
	} {
		if pixels, _ := figure.Raster(figures[0], style); pixels.Rect.Empty() {
			t.Errorf("%+v gave no pixels", style)
		}
	}
}

func BenchmarkScreen(b *testing.B) {
	for _, f := range slices.Concat(figuretest.All(), figuretest.Awkward()) {
		for _, size := range []image.Point{{400, 250}, {2400, 1300}} {
			b.Run(fmt.Sprintf("%s/%d", f.ID, size.X), func(b *testing.B) {
				for b.Loop() {
					figure.Raster(f, figure.Screen(size.X, size.Y, float64(1+size.X/2000), false))
				}
			})
		}
	}
}
