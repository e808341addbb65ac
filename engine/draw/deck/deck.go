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
)

//go:embed parts.tmpl
var partsSource string

var parts = template.Must(template.New("").Funcs(template.FuncMap{
	"text":  escaped,
	"link":  linkTo,
	"lines": func(text string) []string { return strings.Split(text, "\n") },
}).Parse(partsSource))

func escaped(plain string) string {
	var text strings.Builder
	_ = xml.EscapeText(&text, []byte(plain)) // a Builder never fails
	return text.String()
}

type numbered struct {
	*Slide
	Number, ID int
}

// Write writes a .pptx file. The same slides always give the same bytes.
func Write(w io.Writer, slides []*Slide, dark bool) error {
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
		for name, file := range slide.Media {
			files["ppt/media/"+name] = file
		}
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
