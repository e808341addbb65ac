package table

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"gaborscope/engine/sys/safefile"
)

// Save writes the table to path, as .csv, .tsv or .xlsx by its extension.
func (t *Table) Save(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv":
		return safefile.Write(path, t.WriteCSV)
	case ".tsv", ".txt":
		return safefile.Write(path, func(w io.Writer) error { return t.writeText(w, '\t') })
	case ".xlsx":
		return safefile.Write(path, t.WriteXLSX)
	}
	return fmt.Errorf("cannot save a table as %s: end the name with .csv, .tsv or .xlsx", filepath.Base(path))
}

// WriteCSV writes UTF-8 with commas. Text that a spreadsheet would run as a
// formula gets a leading apostrophe, which Read takes off again.
func (t *Table) WriteCSV(w io.Writer) error { return t.writeText(w, ',') }

func (t *Table) writeText(w io.Writer, delimiter rune) error {
	writer := csv.NewWriter(w)
	writer.Comma = delimiter
	var cells []string
	for _, row := range t.withHeader() {
		cells = cells[:0]
		for _, cell := range row {
			if looksLikeFormula(cell) {
				cell = "'" + cell
			}
			cells = append(cells, cell)
		}
		if err := writer.Write(cells); err != nil {
			return err
		}
	}
	writer.Flush()
	return writer.Error()
}

func (t *Table) withHeader() [][]string { return append([][]string{t.Header}, t.Rows...) }

// isNegativeNumber is for decimals alone, where ParseFloat also takes -Inf and -0x1p1.
func isNegativeNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && text[0] == '-' && strings.Trim(text, "0123456789.eE+-") == ""
}

// looksLikeFormula looks past apostrophes, so that text which has its own keeps them.
func looksLikeFormula(cell string) bool {
	bare := strings.TrimLeft(cell, "' \t\r\n")
	return bare != "" && strings.ContainsRune("=+-@", rune(bare[0])) && !isNegativeNumber(bare)
}

func unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && looksLikeFormula(cell) {
		return cell[1:]
	}
	return cell
}

// WriteXLSX writes a workbook of one sheet, the same bytes every time.
func (t *Table) WriteXLSX(w io.Writer) error {
	book := excelize.NewFile()
	defer func() { _ = book.Close() }()
	stream, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	frozenHeader := excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := stream.SetPanes(&frozenHeader); err != nil {
		return err
	}
	for r, row := range t.withHeader() {
		cells := make([]any, len(row))
		for c, cell := range row {
			number, isNumber := plainNumber(cell)
			if isNumber && r > 0 {
				cells[c] = number
			} else if cell != "" {
				cells[c] = cell
			}
		}
		if err := stream.SetRow("A"+strconv.Itoa(r+1), cells); err != nil {
			return err
		}
	}
	if err := stream.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

var decimal = regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]\d+)?$`)

// plainNumber leaves out "001" and long identifiers, which Excel would change.
func plainNumber(cell string) (float64, bool) {
	number, err := strconv.ParseFloat(cell, 64)
	return number, err == nil && !math.IsInf(number, 0) && decimal.MatchString(cell)
}
