package export_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gaborscope/engine/numeric/raster"

	"github.com/xuri/excelize/v2"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/tiff"

	"gaborscope/engine/draw/export"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/draw/figure/figuretest"
)

var hostile = []string{"=1+1", "<script>", "../x", `a) \ (b`}

func titled() figure.Figure {
	return curves(hostile...).Edited(figure.Edits{Title: figuretest.Title, XLabel: "plain *slanted* **heavy** ∇"})
}

// through pipes a file through another program, or skips the test if that is not installed.
func through(t *testing.T, file []byte, program string, arguments ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Stdin, command.Stderr = bytes.NewReader(file), &complaints
	output, err := command.Output()
	if err != nil || strings.Contains(complaints.String(), "Syntax") {
		t.Fatalf("%s: %v: %s", program, err, &complaints)
	}
	return output
}

type element struct {
	name, text string
	attributes map[string]string
}

// elements lists those of an XML file, each with all the text inside it.
func elements(t *testing.T, file []byte) (all []element) {
	t.Helper()
	var open []int
	for decoder := xml.NewDecoder(bytes.NewReader(file)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := element{name: token.Name.Local, attributes: map[string]string{}}
			for _, attribute := range token.Attr {
				e.attributes[attribute.Name.Local] = attribute.Value
			}
			open, all = append(open, len(all)), append(all, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			for _, i := range open {
				all[i].text += string(token)
			}
		}
	}
}

func holds(all []element, name, text string) bool {
	return slices.ContainsFunc(all, func(e element) bool { return e.name == name && e.text == text })
}

func TestPDFKeepsTextAndEmbedsFonts(t *testing.T) {
	file := written(t, titled(), small, export.PDF)
	text := string(through(t, file, "pdftotext", "-enc", "UTF-8", "-", "-"))
	for _, want := range append(hostile, figuretest.Title, "∇") {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
	fonts := strings.Split(strings.TrimSpace(string(through(t, file, "pdffonts", "-"))), "\n")[2:]
	if len(fonts) != 4 {
		t.Errorf("want regular, bold, italic and the fallback, got %q", fonts)
	}
	for _, font := range fonts {
		if columns := strings.Fields(font); columns[len(columns)-5] != "yes" {
			t.Errorf("not embedded: %s", font)
		}
	}
	if bytes.Contains(file, []byte("/Subtype /Image")) || len(file) > 80_000 {
		t.Errorf("a chart of %d bytes should be small and hold no bitmap", len(file))
	}
}

func TestSVGKeepsTextAndEmbedsFonts(t *testing.T) {
	f := titled()
	f.Credit = "nul \x00, escape \x1b, broken \xff, \uFFFF"
	file := written(t, f, small, export.SVG)
	all := elements(t, file)
	for _, want := range append(hostile, figuretest.Title, "plain slanted heavy ∇") {
		if !holds(all, "text", want) {
			t.Errorf("no text reads %q", want)
		}
	}
	fonts := map[string]*sfnt.Font{}
	fontFace := regexp.MustCompile(`@font-face\{font-family:(\w+);[^}]*base64,([^)]+)\)`)
	for _, rule := range fontFace.FindAllSubmatch(file, -1) {
		fonts[string(rule[1])] = must(sfnt.Parse(must(base64.StdEncoding.DecodeString(string(rule[2])))))
	}
	styles := map[string]string{}
	for _, e := range all {
		if e.attributes["class"] == "" {
			continue
		}
		font := fonts[e.attributes["class"]]
		styles[e.text] = must(font.Name(nil, sfnt.NameIDSubfamily))
		for _, character := range e.text {
			if must(font.GlyphIndex(nil, character)) == 0 {
				t.Errorf("the font of %q lacks %q", e.text, character)
			}
		}
	}
	if styles["plain "] != "Regular" || styles["slanted"] != "Italic" || styles["heavy"] != "Bold" {
		t.Errorf("the fonts are %q", styles)
	}
	if len(file) > 120_000 {
		t.Errorf("the file takes %d bytes", len(file))
	}
}

func TestBitmapsRecordTheirResolution(t *testing.T) {
	want, _ := figure.Raster(titled(), small)
	if size := want.Rect.Size(); size != image.Pt(750, 450) { // 5 by 3 inches
		t.Fatalf("drawn at %v", size)
	}
	pngFile, tiffFile := written(t, titled(), small, export.PNG), written(t, titled(), small, export.TIFF)
	for _, got := range []image.Image{
		must(png.Decode(bytes.NewReader(pngFile))), must(tiff.Decode(bytes.NewReader(tiffFile))),
	} {
		if pixels, ok := got.(*image.RGBA); !ok || !bytes.Equal(pixels.Pix, want.Pix) {
			t.Errorf("a file decodes to other pixels, as %T", got)
		}
	}
	// 150 dpi is 5906 (0x1712) dots a metre.
	if header, _, _ := bytes.Cut(
		pngFile,
		[]byte("IDAT"),
	); !bytes.Contains(
		header,
		[]byte("pHYs\x00\x00\x17\x12\x00\x00\x17\x12\x01"),
	) {
		t.Error("the PNG does not record 150 dpi")
	}
	order, fields := binary.LittleEndian, map[uint16]uint32{}
	directory := tiffFile[order.Uint32(tiffFile[4:]):]
	for field := range slices.Chunk(directory[2:][:12*order.Uint16(directory)], 12) {
		fields[order.Uint16(field)] = order.Uint32(field[8:])
	}
	const xResolution, yResolution, unit, inch = 282, 283, 296, 2
	for _, tag := range []uint16{xResolution, yResolution} {
		if ratio := tiffFile[fields[tag]:]; order.Uint32(ratio) != 150*order.Uint32(ratio[4:]) || fields[unit] != inch {
			t.Errorf("TIFF field %d does not say 150 dpi", tag)
		}
	}
}

func TestKernelsStayCrispInOtherViewers(t *testing.T) {
	board := raster.NewPlane(5, 5)
	for i := range board.Pix {
		board.Pix[i] = float32(i % 2)
	}
	f := figure.Figure{Panels: []figure.Panel{{Pictures: &figure.Pictures{Tiles: []figure.Tile{{Values: board}}}}}}
	viewers := map[export.Format][]string{
		export.PDF: {"pdftoppm", "-png", "-r", "96", "-"}, export.SVG: {"rsvg-convert"},
	}
	for format, viewer := range viewers {
		t.Run(string(format), func(t *testing.T) {
			shown := must(
				png.Decode(bytes.NewReader(through(t, written(t, f, small, format), viewer[0], viewer[1:]...))),
			)
			black, grey := 0, 0
			for i := range shown.Bounds().Dx() * shown.Bounds().Dy() {
				pixel := shown.At(i%shown.Bounds().Dx(), i/shown.Bounds().Dx())
				switch level := color.GrayModel.Convert(pixel).(color.Gray).Y; {
				case level < 20:
					black++
				case level < 235:
					grey++
				}
			}
			if black < 30_000 || grey > black/10 {
				t.Errorf("%d black and %d grey pixels", black, grey)
			}
		})
	}
}

func TestNumbersKeepValuesAndRunNoFormulas(t *testing.T) {
	f := curves(append(hostile, figuretest.Title)...)
	book := must(excelize.OpenReader(bytes.NewReader(written(t, f, small, export.XLSX))))
	if formula := must(book.GetCellFormula("Sheet1", "A2")); formula != "" {
		t.Errorf("A2 holds the formula %q", formula)
	}
	for guard, rows := range map[string][][]string{
		"'": must(csv.NewReader(bytes.NewReader(written(t, f, small, export.CSV))).ReadAll()),
		"":  must(book.GetRows("Sheet1", excelize.Options{RawCellValue: true})),
	} {
		rows = rows[1:]
		for _, s := range f.Panels[0].Chart.Series {
			for i := range s.X {
				name, low := strings.Replace(s.Name, "=1", guard+"=1", 1), must(strconv.ParseFloat(rows[0][3], 64))
				if rows[0][0] != name || must(strconv.ParseFloat(rows[0][1], 64)) != s.X[i] ||
					math.Abs(low-s.Low[i]) > 1e-14 {
					t.Fatalf("point %d of %q is %q", i, s.Name, rows[0])
				}
				rows = rows[1:]
			}
		}
	}
}
