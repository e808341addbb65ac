package deck

import (
	"archive/zip"
	_ "embed"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"text/template"
	"time"

	"gaborscope/engine/draw/typeface"
)

// The size in mm of the picture that fills a 16:9 slide below its title.
const (
	PictureWidth  = 338.67
	PictureHeight = 165.5
)

// Slide is one slide. Its title and notes stay text that can be edited.
type Slide struct {
	Title typeface.Text
	Notes string
	PNG   []byte
}

//go:embed parts.tmpl
var partsSource string

var parts = template.Must(template.New("").Funcs(template.FuncMap{
	"text": func(plain string) (string, error) {
		var escaped strings.Builder
		err := xml.EscapeText(&escaped, []byte(plain))
		return escaped.String(), err
	},
	"lines": func(text string) []string { return strings.Split(text, "\n") },
}).Parse(partsSource))

// content is what the templates draw on: the whole deck, and the slide being written.
type content struct {
	Dark   bool
	Slides []numbered
	Slide  numbered
}

type numbered struct {
	Slide
	Number, ID int
}

type run struct {
	Text         string
	Bold, Italic bool
}

// Runs splits the title by emphasis.
func (s numbered) Runs() []run {
	var runs []run
	for _, text := range s.Title.Runs() {
		runs = append(runs, run{strings.ReplaceAll(text.String(), "\n", " "), text[0].Emphasis&typeface.Bold != 0, text[0].Emphasis&typeface.Italic != 0})
	}
	return runs
}

// TitleSize is in hundredths of a point: the largest at which the title fits its box.
func (s numbered) TitleSize() int {
	const boxWidth, boxHeight = 880, 54 // pt, with some to spare for a stand-in font
	size := 28
	for ; size > 10; size-- {
		if lines, _ := s.Title.Wrap(boxWidth / float64(size)); 12*size*len(lines) <= 10*boxHeight {
			break
		}
	}
	return 100 * size
}

// Write writes a .pptx file. The same slides always give the same bytes.
func Write(w io.Writer, slides []Slide, dark bool) error {
	const firstID = 256 // the least that the format allows
	deck := content{Dark: dark}
	for i, slide := range slides {
		deck.Slides = append(deck.Slides, numbered{slide, i + 1, firstID + i})
	}
	out := archive{Writer: zip.NewWriter(w)}
	for _, part := range [][2]string{
		{"[Content_Types].xml", "types"},
		{"_rels/.rels", "package links"},
		{"ppt/presentation.xml", "presentation"},
		{"ppt/_rels/presentation.xml.rels", "presentation links"},
		{"ppt/presProps.xml", "properties"},
		{"ppt/theme/theme1.xml", "theme"},
		{"ppt/theme/theme2.xml", "theme"},
		{"ppt/slideMasters/slideMaster1.xml", "master"},
		{"ppt/slideMasters/_rels/slideMaster1.xml.rels", "master links"},
		{"ppt/slideLayouts/slideLayout1.xml", "layout"},
		{"ppt/slideLayouts/_rels/slideLayout1.xml.rels", "layout links"},
		{"ppt/notesMasters/notesMaster1.xml", "notes master"},
		{"ppt/notesMasters/_rels/notesMaster1.xml.rels", "notes master links"},
	} {
		out.addXML(part[0], part[1], deck)
	}
	for _, deck.Slide = range deck.Slides {
		for _, part := range [][2]string{
			{"ppt/slides/slide%d.xml", "slide"},
			{"ppt/slides/_rels/slide%d.xml.rels", "slide links"},
			{"ppt/notesSlides/notesSlide%d.xml", "notes"},
			{"ppt/notesSlides/_rels/notesSlide%d.xml.rels", "notes links"},
		} {
			out.addXML(fmt.Sprintf(part[0], deck.Slide.Number), part[1], deck)
		}
		out.add(fmt.Sprintf("ppt/media/image%d.png", deck.Slide.Number), func(w io.Writer) error {
			_, err := w.Write(deck.Slide.PNG)
			return err
		})
	}
	if out.err != nil {
		return out.err
	}
	return out.Close()
}

// archive keeps its first error and writes nothing after it.
type archive struct {
	*zip.Writer
	err error
}

func (a *archive) add(name string, fill func(io.Writer) error) {
	if a.err != nil {
		return
	}
	method := zip.Deflate
	if strings.HasSuffix(name, ".png") { // compressed already
		method = zip.Store
	}
	var file io.Writer
	if file, a.err = a.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}); a.err == nil {
		a.err = fill(file)
	}
}

func (a *archive) addXML(name, part string, deck content) {
	a.add(name, func(w io.Writer) error {
		if _, err := io.WriteString(w, xml.Header); err != nil {
			return err
		}
		return parts.ExecuteTemplate(w, part, deck)
	})
}
