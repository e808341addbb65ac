package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"gaborscope/engine/draw/typeface"
)

var black, white = color.NRGBA{A: 255}, color.NRGBA{R: 255, G: 255, B: 255, A: 255}

func at(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func blank() *Drawing { return New(100, 100, 288, white) }

func line(dashes []vg.Length, points ...vg.Point) Shape {
	return Shape{Points: points, Colour: black, Width: 2, Dashes: dashes}
}

func TestAWholePlotAgreesWithGonumsOwnCanvas(t *testing.T) {
	p := plot.New()
	p.Y.Label.Text = "Turned"
	sans := font.Font{Typeface: "Liberation", Variant: "Sans", Size: 10}
	p.Y.Label.TextStyle.Font, p.X.Tick.Label.Font, p.Y.Tick.Label.Font = sans, sans, sans
	boxes, err := plotter.NewBoxPlot(15, 1, plotter.Values{1, 4, 5, 5, 6, 7, 20})
	if err != nil {
		t.Fatal(err)
	}
	p.Add(boxes, &plotter.Line{XYs: plotter.XYs{{}, {X: 2, Y: 9}}, FillColor: color.Gray{Y: 200}})
	ours, theirs := blank(), vgimg.NewWith(vgimg.UseWH(100, 100), vgimg.UseDPI(288))
	p.Draw(draw.NewCanvas(ours, 100, 100))
	p.Draw(draw.New(theirs))
	pixels := ours.Raster()
	for i := range 100 { // squares of 100 square points
		square := image.Rect(0, 0, 40, 40).Add(image.Pt(i%10, i/10).Mul(40))
		if a, b := darkness(pixels, square), darkness(theirs.Image(), square); math.Abs(a-b) > 3 {
			t.Errorf("%v holds %.1f of ink, and %.1f on vgimg", square, a, b)
		}
	}
}

// darkness is the area of black, in square points, that would hold as much ink.
func darkness(page image.Image, area image.Rectangle) (total float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			total += 1 - float64(color.GrayModel.Convert(page.At(x, y)).(color.Gray).Y)/255
		}
	}
	return total / 16
}

func TestShapesCoverTheirArea(t *testing.T) {
	box, triangle := Box{-10, 90, 30, 50}, []vg.Point{at(10, 10), at(70, 10), at(33, 50)}
	for want, draw := range map[float64]func(*Drawing){
		math.Pi * 400:  func(d *Drawing) { d.add(Shape{Points: []vg.Point{at(50, 50)}, Radius: 20, Colour: black}) },
		1200:           func(d *Drawing) { d.add(Shape{Points: triangle, Colour: black}) },
		200 * 0.2:      func(d *Drawing) { d.add(Shape{Points: box.Corners(), Colour: color.NRGBA{A: 51}}) },
		100 + math.Pi:  func(d *Drawing) { d.add(line(nil, at(10, 10), at(40, 50))) },
		60 + 5*math.Pi: func(d *Drawing) { d.add(line([]vg.Length{6, 4.1}, at(10, 10), at(40, 50))) },
	} {
		d := blank()
		draw(d)
		if page := d.Raster(); math.Abs(darkness(page, page.Rect)/want-1) > 0.02 {
			t.Errorf("covered %.1f, want %.1f", darkness(page, page.Rect), want)
		}
	}
}

func TestPixelsAgreeWithPopplersViewOfThePDF(t *testing.T) {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip(err)
	}
	d := blank()
	d.Label(Label{Text: typeface.Markup("θ *ü* **B** ∇"), At: at(25, 20), Size: 16, Colour: black})
	d.Label(Label{Text: typeface.Literal("Upright"), At: at(15, 90), Size: 16, Angle: -math.Pi / 2, Colour: black})
	d.Label(Label{Text: typeface.Literal("Slant"), At: at(30, 60), Size: 14, Angle: -math.Pi / 4, Colour: black})
	d.Label(Label{Text: typeface.Literal("وجه 笑 שלום"), At: at(30, 98), Size: 10, Colour: black})
	d.add(line([]vg.Length{6, 4}, at(70, 30), at(95, 45), at(70, 55)))
	d.add(Shape{Points: []vg.Point{at(40, 80)}, Radius: 12, Colour: color.NRGBA{A: 100}})
	for i := range 2 {
		board := &image.Gray{Pix: []uint8{0, 255, 255, 90}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}
		d.DrawImage(vg.Rectangle{Max: at(16, 16)}.Add(at(60+20*vg.Length(i), 14)), board)
	}
	var file bytes.Buffer
	if err := d.WritePDF(&file); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "pdftoppm", "-png", "-r", "288", "-")
	command.Stdin = &file
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	theirs, err := png.Decode(bytes.NewReader(output))
	if err != nil {
		t.Fatal(err)
	}
	ours := d.Raster()
	for i := range 400 { // squares of 25 square points
		square := image.Rect(0, 0, 20, 20).Add(image.Pt(i%20, i/20).Mul(20))
		if a, b := darkness(ours, square), darkness(theirs, square); math.Abs(a-b) > 2.5 {
			t.Errorf("%v holds %.1f of ink, and %.1f in the PDF", square, a, b)
		}
	}
}

func TestSimplifyStaysWithinItsTolerance(t *testing.T) {
	random, line := rand.New(rand.NewPCG(1, 2)), make([]vg.Point, 1000)
	for i := 1; i < len(line); i++ {
		line[i] = line[i-1].Add(at(0.1, vg.Length(0.1*random.NormFloat64())))
	}
	simple := Simplify(line, line, 0.3)
	if len(simple) > len(line)/5 {
		t.Errorf("kept %d points", len(simple))
	}
	for _, p := range line {
		nearest := vg.Length(math.Inf(1))
		for i := range simple[1:] {
			nearest = min(nearest, Distance(p, ClosestOnSegment(simple[i], simple[i+1], p)))
		}
		if nearest > 0.3 {
			t.Fatalf("%v is %v away", p, nearest)
		}
	}
}

func TestCollisions(t *testing.T) {
	for _, c := range []struct {
		name  string
		at    vg.Point
		angle float64
		want  int
	}{
		{"slanted alike", at(36, 60), -math.Pi / 4, 0},
		{"slanted too close", at(28, 60), -math.Pi / 4, 1},
		{"crossing", at(10, 45), 0, 1},
		{"off the page", at(80, 90), 0, 1},
	} {
		d, text := blank(), typeface.Literal("000000000")
		d.Label(Label{Text: text, At: at(20, 60), Size: 10, Angle: -math.Pi / 4})
		d.Label(Label{Text: text, At: c.at, Size: 10, Angle: c.angle})
		if got := d.Collisions(); got != c.want {
			t.Errorf("%s: %d collisions", c.name, got)
		}
	}
}
