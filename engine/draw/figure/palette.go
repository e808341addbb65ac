package figure

import (
	"image/color"
	"math"
	"sync"

	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"gaborscope/engine/draw/canvas"
	"gaborscope/engine/sys/lists"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func faded(colour color.NRGBA, opacity float64) color.NRGBA {
	colour.A = uint8(255 * opacity)
	return colour
}

// alike reports whether a line of one colour would be lost on the other.
func alike(a, b color.NRGBA) bool {
	const leastApart = 50 // grey levels
	grey := func(c color.NRGBA) int { return int(color.GrayModel.Convert(c).(color.Gray).Y) }
	return max(grey(a)-grey(b), grey(b)-grey(a)) < leastApart
}

// theme is the colours of everything but the data.
type theme struct {
	dark                          bool
	paper, ink, soft, rule, faint color.NRGBA
}

var (
	lightTheme = theme{false, rgb(0xFFFFFF), rgb(0x1B1F24), rgb(0x525A65), rgb(0x8A929C), rgb(0xE4E7EB)}
	darkTheme  = theme{true, rgb(0x1E2229), rgb(0xEEF1F5), rgb(0xB0B8C4), rgb(0x7A8492), rgb(0x353B46)}
)

type swatch struct {
	name        string
	light, dark uint32
}

// swatches opens with Okabe and Ito's colours and goes on after Paul Tol's. The
// two that are eight apart share a dash and a marker, so they differ in lightness.
var swatches = []swatch{
	{"Blue", 0x0072B2, 0x3D9BE0}, {"Vermilion", 0xD55E00, 0xF0762B}, {"Green", 0x009E73, 0x1FBF92},
	{"Pink", 0xCC79A7, 0xE9A3CB}, {"Orange", 0xE69F00, 0xFFC247}, {"Indigo", 0x332288, 0x8478E8},
	{"Sky blue", 0x56B4E9, 0x9AD8FA}, {"Wine", 0x882255, 0xC9508C}, {"Sand", 0xC9B458, 0xEEE0A0},
	{"Black", 0x222222, 0xF4F4F4}, {"Rose", 0xF5A3AE, 0xFFD9DE}, {"Pine", 0x0F5132, 0x3E8E5F},
	{"Brown", 0x663311, 0xA9714B}, {"Teal", 0x44BBAA, 0x8FE8DA}, {"Plum", 0x7B2D8E, 0xAA5CC4},
	{"Olive", 0xA5A52E, 0xD0D66B},
}

// dashPatterns are in line widths. Round ends add one to each dash and take one from each gap.
var dashPatterns = [][]vg.Length{
	nil, {3.5, 2.3}, {0.1, 1.9}, {4.5, 2.1, 0.1, 2.1}, {8, 2.6},
	{1.5, 2.2}, {4.5, 2, 0.1, 2, 0.1, 2}, {7, 2.2, 1.8, 2.2},
}

// ColourNames names the palette: Series.Colour is a place in this list.
func ColourNames() []string {
	return lists.Map(swatches, func(s swatch) string { return s.name })
}

// Colour is a place in the palette, as drawn on a light page.
func Colour(place int) color.NRGBA { return lightTheme.look(place).colour }

// look is how one place in the palette is drawn.
type look struct {
	colour, paper color.NRGBA
	dashes        []vg.Length
	marker        int
	hollow        bool
}

func (t theme) look(place int) look {
	if place < 0 {
		return look{colour: rgb(0x8E959E), paper: t.paper, dashes: []vg.Length{2.2, 3}, hollow: true}
	}
	s, kinds := swatches[place%len(swatches)], len(dashPatterns)
	l := look{rgb(s.light), t.paper, dashPatterns[(place+place/len(swatches))%kinds], place % kinds, place/kinds%2 == 1}
	if t.dark {
		l.colour = rgb(s.dark)
	}
	return l
}

func (l look) pen(width vg.Length) draw.LineStyle {
	dashes := lists.Map(l.dashes, func(dash vg.Length) vg.Length { return dash * width })
	return draw.LineStyle{Color: l.colour, Width: width, Dashes: dashes}
}

// markerShapes follow the disc. Each is a ring of corners at the radii given in turn, sized to look equally heavy.
var markerShapes = []struct {
	corners int
	turn    float64 // degrees to the first corner
	radii   []vg.Length
}{
	{8, 45, []vg.Length{1.25, 0.884}},      // square; with four corners it would be snapped to pixels
	{3, -90, []vg.Length{1.4}},             // triangle
	{4, 0, []vg.Length{1.3}},               // diamond
	{3, 90, []vg.Length{1.4}},              // upturned triangle
	{12, -15, []vg.Length{1.3, 1.3, 0.55}}, // plus
	{12, 30, []vg.Length{1.3, 1.3, 0.55}},  // cross
	{10, -90, []vg.Length{1.5, 0.7}},       // star
}

func (l look) glyph(radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: l.colour, Radius: radius, Shape: l}
}

// DrawGlyph draws a marker with a rim of paper, which sets it off from the lines beneath.
func (l look) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	fill := func(size vg.Length, colour color.Color) {
		if l.marker == 0 {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: colour, Radius: size, Shape: draw.CircleGlyph{}}, at)
			return
		}
		shape := markerShapes[l.marker-1]
		corners := make([]vg.Point, shape.corners)
		for i := range corners {
			degrees := shape.turn + 360*float64(i)/float64(shape.corners)
			corners[i] = canvas.Towards(at, size*shape.radii[i%len(shape.radii)], radians(degrees))
		}
		c.FillPolygon(colour, corners)
	}
	fill(style.Radius*1.22, l.paper)
	fill(style.Radius, style.Color)
	if l.hollow {
		fill(style.Radius*0.48, l.paper)
	}
}

func radians(degrees float64) float64 { return degrees * math.Pi / 180 }

// ramp is a colour map in 255 steps, an odd number so that zero has the middle one.
type ramp [255]color.NRGBA

func (r *ramp) at(share float64) color.NRGBA {
	return r[int(min(max(share, 0), 1)*float64(len(r)-1)+0.5)]
}

var ramps = sync.OnceValue(func() map[ColourMap]*ramp {
	var greys ramp
	for i := range greys {
		greys[i] = rgb(0x010101 * uint32(i*255/(len(greys)-1)))
	}
	viridis, err := moreland.NewLuminance([]color.Color{ // which spaces them evenly in lightness
		rgb(0x440154), rgb(0x472D7B), rgb(0x3B528B), rgb(0x2C728E), rgb(0x21918C),
		rgb(0x28AE80), rgb(0x5EC962), rgb(0xADDC30), rgb(0xFDE725),
	})
	if err != nil {
		panic(err) // the stops above do rise in lightness
	}
	blueRed := moreland.NewSmoothDiverging(rgb(0x2A55A8), rgb(0xB2182B), 96)
	return map[ColourMap]*ramp{Greys: &greys, Sequential: sample(viridis), Diverging: sample(blueRed)}
})

func sample(colours palette.ColorMap) *ramp {
	var r ramp
	colours.SetMin(0)
	colours.SetMax(1)
	for i, colour := range colours.Palette(len(r)).Colors() {
		r[i] = color.NRGBAModel.Convert(colour).(color.NRGBA)
	}
	return &r
}

func (m ColourMap) ramp() *ramp { return ramps()[min(max(m, Greys), Diverging)] }
