package deck

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"image/color"
	"math"
	"path"
	"strings"

	"gonum.org/v1/plot/vg"

	"gaborscope/engine/draw/canvas"
)

// Slide is one slide, ready to be written.
type Slide struct {
	Objects string            // XML
	Media   map[string][]byte // by file name
	Notes   string
}

// NewSlide turns a drawing of 338.67 by 190.5 mm into a slide.
func NewSlide(d *canvas.Drawing, notes string) (*Slide, error) {
	s := &surface{drawing: d, media: map[string][]byte{}, lastID: 1}
	d.Play(s)
	s.flush()
	for _, group := range s.groups {
		s.writeGroup(group)
	}
	return &Slide{s.title + s.under.String() + s.over.String(), s.media, notes}, s.err
}

// surface is a canvas.Editor. A series cannot be one group and also lie in several layers,
// so a slide has axes and pictures at the back, then the series, and text in front.
type surface struct {
	drawing     *canvas.Drawing
	title       string // comes first, for screen readers
	under, over strings.Builder
	pending     *outline // of no group, to which more of its style may yet be added
	groups      []*group
	media       map[string][]byte
	lastID      int
	err         error
}

// emu converts to the format's unit of length.
func emu(length vg.Length) int { return int(math.Round(float64(length) * 12700)) }

// named returns the element that gives an object its number and name.
func (s *surface) named(name string) string {
	s.lastID++
	return fmt.Sprintf(`<p:cNvPr id="%d" name="%s"/>`, s.lastID, escaped(name))
}

func frame(box canvas.Box) string {
	return fmt.Sprintf(`<a:off x="%d" y="%d"/><a:ext cx="%d" cy="%d"/>`,
		emu(box.X), emu(box.Y), max(emu(box.W), 1), max(emu(box.H), 1))
}

const rectangle = `<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>`

func fill(c color.NRGBA) string {
	if c.A == 0 {
		return "<a:noFill/>"
	}
	alpha := ""
	if c.A < 255 {
		alpha = fmt.Sprintf(`<a:alpha val="%d"/>`, int(c.A)*100_000/255)
	}
	return fmt.Sprintf(`<a:solidFill><a:srgbClr val="%02X%02X%02X">%s</a:srgbClr></a:solidFill>`, c.R, c.G, c.B, alpha)
}

// linkTo is the id of the relationship to a media file.
func linkTo(name string) string { return "r" + strings.TrimSuffix(name, path.Ext(name)) }

func (s *surface) Picture(p canvas.Picture) {
	file, format, err := s.drawing.File(p)
	s.err = errors.Join(s.err, err)
	name := fmt.Sprintf("%.10x.%s", sha256.Sum256(file), format) // so that a repeated picture is stored once
	s.media[name] = file
	s.flush()
	fmt.Fprintf(&s.under, `<p:pic><p:nvPicPr>%s<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/>`+
		`</p:nvPicPr><p:blipFill><a:blip r:embed="%s"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>`+
		`<p:spPr><a:xfrm>%s</a:xfrm>%s</p:spPr></p:pic>`, s.named("Picture"), linkTo(name), frame(p.Box), rectangle)
}
