package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/sync/semaphore"

	"gaborscope/engine/data/table"
	"gaborscope/engine/draw/canvas"
	"gaborscope/engine/draw/deck"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/sys/parallel"
)

// ErrNoNumbers is the result of asking for the numbers of a figure that has none, such as a sheet of photographs.
var ErrNoNumbers = errors.New("this figure has no numbers to export")

var drawn = map[Format]func(*canvas.Drawing, io.Writer) error{
	PNG: (*canvas.Drawing).WritePNG, TIFF: (*canvas.Drawing).WriteTIFF,
	SVG: (*canvas.Drawing).WriteSVG, PDF: (*canvas.Drawing).WritePDF,
}

// mostPixelsAtOnce keeps the bitmaps being written to 600 MB, however many cores there are.
const mostPixelsAtOnce = 150_000_000

var pixelsInUse = semaphore.NewWeighted(mostPixelsAtOnce)

// Write writes one figure. A deck is always 16:9, and takes from s only what suits a slide.
func Write(w io.Writer, f figure.Figure, s figure.Style, format Format) error {
	if format.holdsNumbers() {
		return writeNumbers(w, f, s, format)
	}
	if err := s.Check(); err != nil {
		return err
	}
	if format == PPTX {
		return writeDeck(context.Background(), w, []figure.Figure{f}, s)
	}
	write, known := drawn[format]
	if !known {
		return fmt.Errorf("a figure cannot be saved as %q", format)
	}
	drawing, _ := figure.Draw(f, s)
	if format == PNG || format == TIFF {
		size := drawing.Pixels()
		pixels := min(int64(size.X)*int64(size.Y), mostPixelsAtOnce)
		if err := pixelsInUse.Acquire(context.Background(), pixels); err != nil {
			return err
		}
		defer pixelsInUse.Release(pixels)
	}
	return write(drawing, w)
}

func numbersOf(f figure.Figure, s figure.Style) *table.Table {
	if s.NoFaces {
		f = f.WithoutFaces()
	}
	header, rows := f.Numbers()
	return &table.Table{Header: header, Rows: rows}
}

func writeNumbers(w io.Writer, f figure.Figure, s figure.Style, format Format) error {
	numbers := numbersOf(f, s)
	if len(numbers.Rows) == 0 {
		return ErrNoNumbers
	}
	if format == CSV {
		return numbers.WriteCSV(w)
	}
	return numbers.WriteXLSX(w)
}

// slideOf lays a figure out just as the preview of a slide does.
func slideOf(f figure.Figure, s figure.Style) (*deck.Slide, error) {
	look := figure.Slide(s.Dark)
	if s.Width == look.Width {
		look.DPI, look.TypeSize = s.DPI, s.TypeSize
	}
	look.NoFaces = s.NoFaces
	drawing, _ := figure.Draw(f, look)
	return deck.NewSlide(drawing, strings.TrimSpace(f.Caption+"\n"+f.Credit))
}

func writeDeck(ctx context.Context, w io.Writer, figures []figure.Figure, s figure.Style) error {
	slides := make([]*deck.Slide, len(figures))
	err := parallel.For(ctx, len(figures), func(i int) (err error) {
		slides[i], err = slideOf(figures[i], s)
		return err
	})
	if err != nil {
		return err
	}
	return deck.Write(w, slides, s.Dark)
}
