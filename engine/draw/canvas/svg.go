package canvas

import (
	"bytes"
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
	d.play(s)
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

func coordinates(points []vg.Point) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = number(p.X) + "," + number(p.Y)
	}
	return strings.Join(pairs, " ")
}

func frame(box Box) string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, number(box.X), number(box.Y), number(box.W), number(box.H))
}

func paint(property string, c color.NRGBA) string {
	attributes := fmt.Sprintf(`%s="#%02x%02x%02x"`, property, c.R, c.G, c.B)
	if c.A < 255 {
		attributes += fmt.Sprintf(` %s-opacity="%s"`, property, number(vg.Length(c.A)/255))
	}
	return attributes
}

func (s *svg) embedFonts() {
	var faces []*typeface.Face
	used := map[*typeface.Face][]rune{}
	for _, label := range s.drawing.labels {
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
		name := fmt.Sprintf("f%.5x", sha256.Sum256(font))
		s.classes[face] = name
		style := []string{"", "font-weight:bold;", "font-style:italic;", "font-weight:bold;font-style:italic;"}[face.Emphasis]
		s.printf("@font-face{font-family:%s;%ssrc:url(data:font/ttf;base64,%s)}", name, style, base64.StdEncoding.EncodeToString(font))
		// Editors ignore embedded fonts; Arial has the widths of Liberation Sans.
		s.printf(".%s{font-family:%[1]s,'%s',Arial,sans-serif;%sfont-kerning:none;white-space:pre}", name, face.Family, style)
	}
	s.printf("</style>")
}

func (s *svg) rectangle(box Box, colour color.NRGBA) {
	s.printf(`<rect %s %s/>`, frame(box), paint("fill", colour))
}

func (s *svg) disc(centre vg.Point, radius vg.Length, colour color.NRGBA) {
	s.printf(`<circle cx="%s" cy="%s" r="%s" %s/>`, number(centre.X), number(centre.Y), number(radius), paint("fill", colour))
}

func (s *svg) polygon(corners []vg.Point, colour color.NRGBA) {
	s.printf(`<polygon points="%s" %s/>`, coordinates(corners), paint("fill", colour))
}

func (s *svg) line(points []vg.Point, pen Pen) {
	pattern := ""
	if pen.Dashes != nil {
		var lengths []string
		for _, dash := range pen.Dashes {
			lengths = append(lengths, number(dash))
		}
		pattern = ` stroke-dasharray="` + strings.Join(lengths, " ") + `"`
	}
	s.printf(`<path d="M%s" fill="none" %s stroke-width="%s"%s/>`, coordinates(points), paint("stroke", pen.Colour), number(pen.Width), pattern)
}

func (s *svg) label(l Label) {
	turn := ""
	if l.Angle != 0 {
		turn = fmt.Sprintf(` transform="rotate(%s %s %s)"`, number(vg.Length(l.Angle*180/math.Pi)), number(l.At.X), number(l.At.Y))
	}
	runs, content := l.Text.Runs(), ""
	for _, run := range runs {
		if text := html.EscapeString(run.Shown()); len(runs) == 1 {
			content = text
		} else {
			content += fmt.Sprintf(`<tspan class="%s">%s</tspan>`, s.classes[run[0].Face], text)
		}
	}
	class := ""
	if len(runs) == 1 { // on mixed text, the first run's weight would be inherited by the rest
		class = ` class="` + s.classes[l.Text[0].Face] + `"`
	}
	s.printf(`<text%s x="%s" y="%s" font-size="%s" %s%s>%s</text>`,
		class, number(l.At.X), number(l.At.Y), number(l.Size), paint("fill", l.Colour), turn, content)
}

func (s *svg) picture(p Picture) {
	file, format, err := encode(s.drawing.embedded(p), p.Smooth)
	s.err = errors.Join(s.err, err)
	crisp := ` image-rendering="optimizeSpeed" style="image-rendering:pixelated"`
	if p.Smooth {
		crisp = ""
	}
	s.printf(`<image %s preserveAspectRatio="none"%s xlink:href="data:image/%s;base64,%s"/>`,
		frame(p.Box), crisp, format, base64.StdEncoding.EncodeToString(file))
}
