package export_test

import (
	"archive/zip"
	"bytes"
	"image"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gaborscope/engine/draw/export"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/figure/figuretest"
)

// slideOf checks that a deck of one figure holds together, and returns the elements of its slide and notes.
func slideOf(t *testing.T, f figure.Figure) (slide, notes []element) {
	t.Helper()
	file := written(t, f, figure.Slide(false), export.PPTX)
	deck := must(zip.NewReader(bytes.NewReader(file), int64(len(file))))
	parts := map[string][]element{}
	for _, file := range deck.File {
		content := must(fs.ReadFile(deck, file.Name))
		if !strings.HasPrefix(file.Name, "ppt/media/") {
			parts[file.Name] = elements(t, content)
		} else if _, format, err := image.DecodeConfig(bytes.NewReader(content)); "."+format != path.Ext(file.Name) {
			t.Errorf("%s is %q: %v", file.Name, format, err)
		}
	}
	for name, all := range parts {
		for _, e := range all {
			target := strings.TrimPrefix(e.attributes["PartName"], "/")
			if e.name == "Relationship" {
				target = path.Join(path.Dir(name), "..", e.attributes["Target"])
			}
			if _, err := fs.Stat(deck, target); target != "" && err != nil {
				t.Errorf("%s points to nothing: %v", name, err)
			}
		}
	}
	slide = parts["ppt/slides/slide1.xml"]
	links := values(parts["ppt/slides/_rels/slide1.xml.rels"], "Relationship", "Id")
	for _, link := range values(slide, "blip", "embed") {
		if !slices.Contains(links, link) {
			t.Errorf("%s: a picture has no file", f.ID)
		}
	}
	if ids := values(slide, "cNvPr", "id"); len(slices.Compact(slices.Sorted(slices.Values(ids)))) != len(ids) {
		t.Errorf("%s: objects share a number", f.ID)
	}
	return slide, parts["ppt/notesSlides/notesSlide1.xml"]
}

func values(all []element, name, attribute string) (found []string) {
	for _, e := range all {
		if e.name == name {
			found = append(found, e.attributes[attribute])
		}
	}
	return found
}

func TestEveryKindOfFigureMakesASoundSlide(t *testing.T) {
	for _, f := range slices.Concat(figuretest.All(), figuretest.Awkward()) {
		slide, _ := slideOf(t, f)
		hasPictures := slices.ContainsFunc(f.Panels, func(p figure.Panel) bool { return p.Pictures != nil })
		if holds(slide, "blip", "") != hasPictures || !slices.Contains(values(slide, "ph", "type"), "title") {
			t.Errorf("%s: its pictures or its title are wrong", f.ID)
		}
	}
}

func TestAChartIsNamedShapesAndText(t *testing.T) {
	f := titled()
	f.Caption = "A caption with <b>& and θ."
	slide, notes := slideOf(t, f)
	for _, want := range append(hostile, figuretest.Title, "plain slanted heavy ∇") {
		if !holds(slide, "p", want) {
			t.Errorf("no paragraph reads %q", want)
		}
	}
	var groups []string
	for i, e := range slide {
		if e.name == "grpSp" {
			groups = append(groups, slide[i+2].attributes["name"])
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(groups)), slices.Sorted(slices.Values(hostile))) {
		t.Errorf("the groups are %q", groups)
	}
	if !holds(notes, "t", f.Caption) || !slices.Contains(values(slide, "rPr", "i"), "1") {
		t.Error("the caption or the italics are lost")
	}
}

func TestTextBoxesStandWhereThePreviewHasTheirText(t *testing.T) {
	const emuInAPoint = 12700
	f := curves("first", "second")
	slide, _ := slideOf(t, f)
	drawing, _ := figure.Draw(f, figure.Slide(false))
	for _, label := range drawing.Labels {
		found := label.Angle != 0
		for i, e := range slide {
			if e.name != "sp" || e.text != label.Text.String() {
				continue
			}
			x := float64(must(strconv.Atoi(values(slide[i:], "off", "x")[0]))) / emuInAPoint
			y := float64(must(strconv.Atoi(values(slide[i:], "off", "y")[0]))) / emuInAPoint
			found = found || math.Abs(x-float64(label.At.X)) < 0.1 && math.Abs(y-float64(label.At.Y-label.Size)) < 2
		}
		if !found {
			t.Errorf("no box holds %q at %v", label.Text, label.At)
		}
	}
}

func TestTablesAndBulletsAreReal(t *testing.T) {
	table := &figure.Table{Header: []string{"Name", "n"}, Rows: [][]string{{"<a>&", "12"}, {"", "3"}}}
	slide, _ := slideOf(t, figure.Figure{Panels: []figure.Panel{{Table: table}}})
	var cells []string
	for _, e := range slide {
		if e.name == "tc" {
			cells = append(cells, e.text)
		}
	}
	if !slices.Equal(cells, slices.Concat(table.Header, slices.Concat(table.Rows...))) || holds(slide, "custGeom", "") {
		t.Errorf("the cells are %q", cells)
	}
	slide, _ = slideOf(t, figuretest.Summary())
	if long := figuretest.Summary().Panels[0].Text.Paragraphs[1]; !holds(slide, "p", long) {
		t.Error("a long bullet is not one paragraph")
	}
	if bullets := len(values(slide, "buChar", "char")); bullets != 3 {
		t.Errorf("%d bullets", bullets)
	}
}

func TestEveryScriptStaysTextInEveryFile(t *testing.T) {
	f := figuretest.Scripts()
	slide, _ := slideOf(t, f)
	svg := elements(t, written(t, f, small, export.SVG))
	pdf := string(through(t, written(t, f, small, export.PDF), "pdftotext", "-enc", "UTF-8", "-", "-"))
	for _, name := range f.SeriesNames() {
		if !holds(slide, "p", name) {
			t.Errorf("the slide lacks %q", name)
		}
		if f.Text(name).Shown() != name { // no font here has it
			continue
		}
		if word := strings.Fields(name)[0]; !holds(svg, "text", name) || !strings.Contains(pdf, word) {
			t.Errorf("the SVG or the PDF lacks %q", name)
		}
	}
	if !slices.Contains(values(slide, "pPr", "rtl"), "1") {
		t.Error("no paragraph reads from right to left")
	}
	for _, format := range export.Formats() {
		if !bytes.Equal(written(t, f, small, format), written(t, figuretest.Scripts(), small, format)) {
			t.Errorf("%s differs from one export to the next", format)
		}
	}
}
