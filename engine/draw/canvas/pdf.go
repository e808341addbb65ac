package canvas

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/typeface"
)

// WritePDF writes the drawing as a one-page PDF with its fonts embedded.
func (d *Drawing) WritePDF(w io.Writer) error {
	file := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: d.Width.Points(), Ht: d.Height.Points()}})
	undated := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // fpdf would otherwise stamp the present time
	file.SetCreationDate(undated)
	file.SetModificationDate(undated)
	file.SetCatalogSort(true)
	file.SetTitle(typeface.Literal(d.Title).Shown(), true)
	file.SetCreator("Gaborscope", true)
	file.SetAutoPageBreak(false, 0)
	file.AddPage()
	file.SetLineCapStyle("round")
	file.SetLineJoinStyle("round")
	d.play(&pdf{drawing: d, file: file, alpha: 255, faces: map[*typeface.Face]bool{}, widths: map[int]bool{}})
	return file.Output(w)
}

type pdf struct {
	drawing *Drawing
	file    *fpdf.Fpdf
	alpha   uint8
	faces   map[*typeface.Face]bool
	widths  map[int]bool // of the images so far
}

// use sets a colour through one of fpdf's three setters.
func (p *pdf) use(set func(r, g, b int), c color.NRGBA) {
	set(int(c.R), int(c.G), int(c.B))
	if c.A != p.alpha {
		p.alpha = c.A
		p.file.SetAlpha(float64(c.A)/255, "Normal")
	}
}

func (p *pdf) trace(points []vg.Point, operator string) {
	p.file.MoveTo(points[0].X.Points(), points[0].Y.Points())
	for _, point := range points[1:] {
		p.file.LineTo(point.X.Points(), point.Y.Points())
	}
	p.file.DrawPath(operator)
}

func (p *pdf) rectangle(box Box, colour color.NRGBA) {
	p.polygon([]vg.Point{box.At(0, 0), box.At(1, 0), box.At(1, 1), box.At(0, 1)}, colour)
}

func (p *pdf) disc(centre vg.Point, radius vg.Length, colour color.NRGBA) {
	p.use(p.file.SetFillColor, colour)
	p.file.Circle(centre.X.Points(), centre.Y.Points(), radius.Points(), "F")
}

func (p *pdf) polygon(corners []vg.Point, colour color.NRGBA) {
	p.use(p.file.SetFillColor, colour)
	p.trace(corners, "F")
}

func (p *pdf) line(points []vg.Point, pen Pen) {
	p.use(p.file.SetDrawColor, pen.Colour)
	p.file.SetLineWidth(pen.Width.Points())
	pattern := make([]float64, len(pen.Dashes))
	for i, dash := range pen.Dashes {
		pattern[i] = dash.Points()
	}
	p.file.SetDashPattern(pattern, 0)
	p.trace(points, "D")
}

func (p *pdf) label(l Label) {
	p.use(p.file.SetTextColor, l.Colour)
	x, y := l.At.X.Points(), l.At.Y.Points()
	if l.Angle != 0 {
		p.file.TransformBegin()
		p.file.TransformRotate(-l.Angle*180/math.Pi, x, y)
		defer p.file.TransformEnd()
	}
	for _, run := range l.Text.Runs() {
		face := run[0].Face
		family, style := strings.ReplaceAll(face.Family, " ", ""), []string{"", "B", "I", "BI"}[face.Emphasis]
		if !p.faces[face] {
			p.faces[face] = true
			p.file.AddUTF8FontFromBytes(family, style, face.File())
		}
		p.file.SetFont(family, style, l.Size.Points())
		p.file.Text(x, y, run.Shown())
		x += run.Width() * l.Size.Points()
	}
}

func (p *pdf) picture(picture Picture) {
	pixels := p.drawing.embedded(picture)
	// fpdf writes images of equal width in random order. To keep the file
	// repeatable each gets a width of its own, and the padding is clipped away.
	width := pixels.Rect.Dx()
	for p.widths[width] {
		width++
	}
	p.widths[width] = true
	file, format, err := encode(widened(pixels, width), picture.Smooth)
	p.file.SetError(err)
	name, options, box := strconv.Itoa(width), fpdf.ImageOptions{ImageType: format, AllowNegativePosition: true}, picture.Box
	p.file.RegisterImageOptionsReader(name, options, bytes.NewReader(file))
	p.use(p.file.SetFillColor, p.drawing.Background) // an image takes the opacity of the fill
	p.file.ClipRect(box.X.Points(), box.Y.Points(), box.W.Points(), box.H.Points(), false)
	p.file.ImageOptions(name, box.X.Points(), box.Y.Points(), box.W.Points()*float64(width)/float64(pixels.Rect.Dx()), box.H.Points(), false, options, 0, "")
	p.file.ClipEnd()
}

// widened repeats the last column up to the given width.
func widened(pixels *image.RGBA, width int) *image.RGBA {
	wide := image.NewRGBA(image.Rect(0, 0, width, pixels.Rect.Dy()))
	for y := range pixels.Rect.Dy() {
		row := wide.Pix[y*wide.Stride:][:wide.Stride]
		end := copy(row, pixels.Pix[y*pixels.Stride:][:pixels.Stride])
		blend(row[end:], color.NRGBA{R: row[end-4], G: row[end-3], B: row[end-2], A: 255}, 255)
	}
	return wide
}
