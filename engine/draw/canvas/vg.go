package canvas

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/typeface"
)

// state is what Push saves. Its exported methods, with the rest in this file, make a Drawing a vg.Canvas.
type state struct {
	origin, right, up vg.Point // the transform: where (0, 0) lies, and the steps to (1, 0) and (0, 1)
	line              Shape
}

// New returns an empty drawing. As vg asks, it starts with its origin at the bottom left.
func New(w, h vg.Length, dpi float64, background color.NRGBA) *Drawing {
	d := &Drawing{Width: w, Height: h, DPI: dpi, Background: background}
	d.right.X, d.up.Y = 1, -1
	vg.Initialize(d)
	return d
}

func (s *state) SetLineWidth(width vg.Length)                { s.line.Width = width }
func (s *state) SetLineDash(dashes []vg.Length, _ vg.Length) { s.line.Dashes = dashes }
func (s *state) Translate(by vg.Point)                       { s.origin = s.origin.Add(s.step(by)) }
func (s *state) step(p vg.Point) vg.Point                    { return s.right.Scale(p.X).Add(s.up.Scale(p.Y)) }

func (s *state) SetColor(c color.Color) {
	if c == nil {
		c = color.Black
	}
	s.line.Colour = color.NRGBAModel.Convert(c).(color.NRGBA)
}

func (s *state) Scale(x, y float64) {
	s.right, s.up = s.right.Scale(vg.Length(x)), s.up.Scale(vg.Length(y))
}

func (s *state) Rotate(angle float64) {
	unit := Towards(vg.Point{}, 1, angle)
	s.right, s.up = s.step(unit), s.step(vg.Point{X: -unit.Y, Y: unit.X})
}

func (d *Drawing) Push() { d.pushed = append(d.pushed, d.state) }

func (d *Drawing) Pop() {
	last := len(d.pushed) - 1
	d.state, d.pushed = d.pushed[last], d.pushed[:last]
}

func (d *Drawing) onPage(p vg.Point) vg.Point {
	return d.origin.Add(vg.Point{Y: d.Height}).Add(d.step(p))
}

// Stroke draws lines and arcs; a Bézier curve is taken for its chord.
func (d *Drawing) Stroke(path vg.Path) {
	if d.line.Width > 0 {
		d.trace(path, d.line)
	}
}

// Fill fills each part of a path by itself, so that none makes a hole in another.
func (d *Drawing) Fill(path vg.Path) {
	shape := Shape{Colour: d.line.Colour, Group: d.line.Group}
	if len(path) == 3 && path[1].Type == vg.ArcComp && path[1].Angle == 2*math.Pi {
		shape.Points, shape.Radius = []vg.Point{d.onPage(path[1].Pos)}, path[1].Radius
		d.add(shape)
		return
	}
	d.trace(path, shape)
}

func (d *Drawing) trace(path vg.Path, shape Shape) {
	shape.Points = make([]vg.Point, 0, len(path))
	for i, part := range path {
		switch {
		case part.Type == vg.ArcComp:
			for _, p := range Arc(part.Pos, part.Radius, part.Start, part.Start+part.Angle, 120) {
				shape.Points = append(shape.Points, d.onPage(p))
			}
		case part.Type != vg.CloseComp:
			shape.Points = append(shape.Points, d.onPage(part.Pos))
		case shape.Width > 0 && len(shape.Points) > 0:
			shape.Points = append(shape.Points, shape.Points[0])
		}
		if i+1 == len(path) || path[i+1].Type == vg.MoveComp {
			if len(shape.Points) > 2 || shape.Points[0] != shape.Points[len(shape.Points)-1] {
				d.add(shape)
			}
			shape.Points = nil
		}
	}
}

func (d *Drawing) add(shape Shape) { d.steps = append(d.steps, func(s Surface) { s.Shape(shape) }) }

// FillString writes in the program's own typeface, which has the widths of gonum/plot's sans serif.
func (d *Drawing) FillString(face font.Face, at vg.Point, text string) {
	angle := math.Atan2(float64(d.right.Y), float64(d.right.X))
	d.Label(Label{typeface.Literal(text), d.onPage(at), face.Font.Size, angle, d.line.Colour})
}

// DrawImage always shows an image upright. Its pixels stay crisp unless it is a Picture that is Smooth.
func (d *Drawing) DrawImage(over vg.Rectangle, source image.Image) {
	picture, ok := source.(Picture)
	if !ok {
		picture.Image = source
	}
	picture.Box = Between(d.onPage(over.Min), d.onPage(over.Max))
	if picture.Box.W > 0 && picture.Box.H > 0 && !source.Bounds().Empty() {
		d.steps = append(d.steps, func(s Surface) { s.Picture(picture) })
	}
}
