package canvas

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/typeface"
	"gaborscope/engine/sys/lists"
)

// WriteSVG writes the drawing as one svg element with its fonts and pictures inside.
// It has no ids, and names its fonts and classes by their content, so many can share a web page.
func (d *Drawing) WriteSVG(w io.Writer) error {
	s := &svg{drawing: d, classes: map[*typeface.Face]string{}}
	s.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img"`+
		` width="%smm" height="%smm" viewBox="0 0 %s %s" stroke-linecap="round" stroke-linejoin="round"`+
		` text-rendering="geometricPrecision" xml:space="preserve">`,
		number(d.Width/vg.Millimeter), number(d.Height/vg.Millimeter), number(d.Width), number(d.Height))
	s.printf("<title>%s</title>", html.EscapeString(typeface.Literal(d.Title).Shown()))
	s.embedFonts()
	d.Play(s)
	s.printf("</svg>")
	_, err := s.out.WriteTo(w)
	return errors.Join(s.err, err)
}

type svg struct {
	drawing *Drawing
	out     bytes.Buffer
	classes map[*typeface.Face]string
	err     error
}

func (s *svg) printf(format string, values ...any) { fmt.Fprintf(&s.out, format+"\n", values...) }

func number(length vg.Length) string {
	return strconv.FormatFloat(math.Round(float64(length)*100)/100, 'f', -1, 64)
}

func pair(p vg.Point) string { return number(p.X) + "," + number(p.Y) }

func paint(property string, c color.NRGBA) string {
	attributes := fmt.Sprintf(`%s="#%02x%02x%02x"`, property, c.R, c.G, c.B)
	if c.A < 255 {
		attributes += fmt.Sprintf(` %s-opacity="%s"`, property, number(vg.Length(c.A)/255))
	}
	return attributes
}

var fontStyles = []string{"", "font-weight:bold;", "font-style:italic;", "font-weight:bold;font-style:italic;"}

func (s *svg) embedFonts() {
	var faces []*typeface.Face
	used := map[*typeface.Face][]rune{}
	for _, label := range s.drawing.Labels {
		if label.Text.IsShaped() {
			continue
		}
		for _, letter := range label.Text {
			if used[letter.Face] == nil {
				faces = append(faces, letter.Face)
			}
			used[letter.Face] = append(used[letter.Face], letter.Rune)
		}
	}
	s.printf("<style>")
	for _, face := range faces {
		slices.Sort(used[face])
		font := face.Subset(string(slices.Compact(used[face])))
		name, style := fmt.Sprintf("f%.5x", sha256.Sum256(font)), fontStyles[face.Emphasis]
		s.classes[face] = name
		s.printf("@font-face{font-family:%s;%ssrc:url(data:font/ttf;base64,%s)}", name, style, base64Of(font))
		// Editors ignore embedded fonts; Arial has the widths of Liberation Sans.
		s.printf(".%s{font-family:%[1]s,'%s',Arial,sans-serif;%sfont-kerning:none;white-space:pre}",
			name, face.Family, style)
	}
	s.printf("</style>")
}

var base64Of = base64.StdEncoding.EncodeToString

func (s *svg) Shape(shape Shape) {
	at, points := shape.Points[0], strings.Join(lists.Map(shape.Points, pair), " ")
	switch {
	case shape.Radius > 0:
		s.printf(`<circle cx="%s" cy="%s" r="%s" %s/>`,
			number(at.X), number(at.Y), number(shape.Radius), paint("fill", shape.Colour))
	case shape.Width > 0:
		dashes := cmp.Or(strings.Join(lists.Map(shape.Dashes, number), " "), "none")
		s.printf(`<path d="M%s" fill="none" %s stroke-width="%s" stroke-dasharray="%s"/>`,
			points, paint("stroke", shape.Colour), number(shape.Width), dashes)
	default:
		s.printf(`<polygon points="%s" %s/>`, points, paint("fill", shape.Colour))
	}
}

func (s *svg) Label(l Label) {
	turn, content := "", ""
	if l.Angle != 0 {
		turn = fmt.Sprintf(` transform="rotate(%.4g %s)"`, l.Angle*180/math.Pi, pair(l.At))
	}
	if l.Text.IsShaped() {
		s.shapedLabel(l, turn)
		return
	}
	for _, run := range l.Text.Runs() {
		content += fmt.Sprintf(`<tspan class="%s">%s</tspan>`, s.classes[run[0].Face], html.EscapeString(run.Shown()))
	}
	s.printf(`<text x="%s" y="%s" font-size="%s" %s%s>%s</text>`,
		number(l.At.X), number(l.At.Y), number(l.Size), paint("fill", l.Colour), turn, content)
}

// shapedLabel leaves the shaping to the viewer, and names its fonts: the system's are not ours to embed.
// It is anchored at its middle, which means the same in both directions.
func (s *svg) shapedLabel(l Label, turn string) {
	direction, content := "ltr", ""
	if l.Text.RightToLeft() {
		direction = "rtl"
	}
	for _, run := range l.Text.Runs() {
		family := strings.NewReplacer("'", "", `\`, "").Replace(run[0].Face.Family)
		content += fmt.Sprintf(`<tspan style="%sfont-family:'%s',Arial,sans-serif">%s</tspan>`,
			fontStyles[run[0].Face.Emphasis], html.EscapeString(family), html.EscapeString(run.Shown()))
	}
	middle := l.At.X + l.Size*vg.Length(l.Text.Width())/2
	s.printf(`<text x="%s" y="%s" font-size="%s" text-anchor="middle" direction="%s" xml:lang="%s" %s%s>%s</text>`,
		number(middle), number(l.At.Y), number(l.Size), direction, l.Text.Language(),
		paint("fill", l.Colour), turn, content)
}

func (s *svg) Picture(p Picture) {
	file, format, err := s.drawing.File(p)
	s.err = errors.Join(s.err, err)
	crisp := ` image-rendering="optimizeSpeed" style="image-rendering:pixelated"`
	if p.Smooth {
		crisp = ""
	}
	s.printf(`<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none"%s`+
		` xlink:href="data:image/%s;base64,%s"/>`,
		number(p.Box.X), number(p.Box.Y), number(p.Box.W), number(p.Box.H), crisp, format, base64Of(file))
}
