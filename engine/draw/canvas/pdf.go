package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/typeface"
	"gaborscope/engine/sys/lists"
)

// WritePDF writes the drawing as a one-page PDF with its fonts embedded.
func (d *Drawing) WritePDF(w io.Writer) error {
	size := fpdf.SizeType{Wd: d.Width.Points(), Ht: d.Height.Points()}
	file := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size})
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
	d.Play(&pdf{drawing: d, file: file, alpha: 255, faces: map[*typeface.Face]bool{}, widths: map[int]bool{}})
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

func (p *pdf) Shape(s Shape) {
	set, operator := p.file.SetFillColor, "F"
	if s.Width > 0 {
		set, operator = p.file.SetDrawColor, "D"
		p.file.SetLineWidth(s.Width.Points())
		p.file.SetDashPattern(lists.Map(s.Dashes, vg.Length.Points), 0)
	}
	p.use(set, s.Colour)
	if s.Radius > 0 {
		p.file.Circle(s.Points[0].X.Points(), s.Points[0].Y.Points(), s.Radius.Points(), operator)
		return
	}
	p.file.MoveTo(s.Points[0].X.Points(), s.Points[0].Y.Points())
	for _, point := range s.Points[1:] {
		p.file.LineTo(point.X.Points(), point.Y.Points())
	}
	p.file.DrawPath(operator)
}

func (p *pdf) Label(l Label) {
	p.use(p.file.SetTextColor, l.Colour)
	x, y := l.At.X.Points(), l.At.Y.Points()
	if l.Angle != 0 {
		p.file.TransformBegin()
		p.file.TransformRotate(-l.Angle*180/math.Pi, x, y)
		defer p.file.TransformEnd()
	}
	if l.Text.IsShaped() {
		p.shapedLabel(l)
		return
	}
	for _, run := range l.Text.Runs() {
		p.setFont(run[0].Face, l.Size)
		p.file.Text(x, y, run.Shown())
		x += run.Width() * l.Size.Points()
	}
}

func (p *pdf) setFont(face *typeface.Face, size vg.Length) {
	family, style := strings.ReplaceAll(face.Family, " ", ""), []string{"", "B", "I", "BI"}[face.Emphasis]
	if !p.faces[face] {
		p.faces[face] = true
		p.file.AddUTF8FontFromBytes(family, style, face.File())
	}
	p.file.SetFont(family, style, size.Points())
}

func (p *pdf) Picture(picture Picture) {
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
	name, options := strconv.Itoa(width), fpdf.ImageOptions{ImageType: format, AllowNegativePosition: true}
	p.file.RegisterImageOptionsReader(name, options, bytes.NewReader(file))
	p.use(p.file.SetFillColor, p.drawing.Background) // an image takes the opacity of the fill
	x, y, w, h := picture.Box.X.Points(), picture.Box.Y.Points(), picture.Box.W.Points(), picture.Box.H.Points()
	p.file.ClipRect(x, y, w, h, false)
	p.file.ImageOptions(name, x, y, w*float64(width)/float64(pixels.Rect.Dx()), h, false, options, 0, "")
	p.file.ClipEnd()
}

// widened repeats the last column up to the given width.
func widened(pixels *image.RGBA, width int) *image.RGBA {
	wide := image.NewRGBA(image.Rect(0, 0, width, pixels.Rect.Dy()))
	draw.Draw(wide, pixels.Rect, pixels, image.Point{}, draw.Src)
	for x := pixels.Rect.Dx(); x < width; x++ {
		draw.Draw(wide, image.Rect(x, 0, x+1, wide.Rect.Dy()), pixels, image.Pt(pixels.Rect.Dx()-1, 0), draw.Src)
	}
	return wide
}
