package deck

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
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

type numbered struct {
	Slide
	Number, ID int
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
	deck := struct {
		Dark   bool
		Slides []numbered
	}{Dark: dark}
	files := map[string][]byte{}
	var err error
	fill := func(name string, part *template.Template, content any) {
		file := bytes.NewBufferString(xml.Header)
		err = errors.Join(err, part.Execute(file, content))
		files[name[1:]] = file.Bytes()
	}
	for i, slide := range slides {
		deck.Slides = append(deck.Slides, numbered{slide, i + 1, firstID + i})
		files[fmt.Sprintf("ppt/media/image%d.png", i+1)] = slide.PNG
	}
	for _, part := range parts.Templates() {
		if strings.Contains(part.Name(), "#") {
			for _, slide := range deck.Slides {
				fill(strings.Replace(part.Name(), "#", fmt.Sprint(slide.Number), 1), part, slide)
			}
		} else if strings.HasPrefix(part.Name(), "/") {
			fill(part.Name(), part, deck)
		}
	}
	if err != nil {
		return err
	}
	return archive(w, files)
}

func archive(w io.Writer, files map[string][]byte) error {
	out := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		if !strings.HasPrefix(name, "ppt/media/") { // pictures are compressed already
			header.Method = zip.Deflate
		}
		file, err := out.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(files[name]); err != nil {
			return err
		}
	}
	return out.Close()
}
