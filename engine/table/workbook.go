package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/richardlehane/mscfb"
	"github.com/shakinm/xlsReader/xls"
	"github.com/xuri/excelize/v2"

	"gaborscope/engine/parallel"
)

var errWorkbook = errors.New("it is damaged, has a password or is not an Excel workbook; open it and save it again as .xlsx or CSV")

type sheet struct {
	name string
	rows [][]string
}

// readWorkbook takes the sheet with the most content, since the first is often a page of remarks.
func readWorkbook(content []byte, sheetsOf func([]byte) ([]sheet, error)) (*Table, error) {
	var sheets []sheet
	err := parallel.Guard(func() (err error) {
		sheets, err = sheetsOf(content)
		return err
	})
	if _, panicked := errors.AsType[*parallel.Panic](err); panicked {
		return nil, errWorkbook // both libraries index past the end of damaged records
	}
	if err != nil {
		return nil, err
	}
	var fullest sheet
	most, withContent := 0, 0
	for _, s := range sheets {
		cells := 0
		for _, row := range s.rows {
			cells += filled(row)
		}
		withContent += min(cells, 1)
		if cells > most {
			fullest, most = s, cells
		}
	}
	t, err := fromRows(fullest.rows)
	if err == nil && withContent > 1 {
		t.Sheet = fullest.name
	}
	return t, err
}

func xlsxSheets(content []byte) ([]sheet, error) {
	if err := checkUnzippedSize(content); err != nil {
		return nil, err
	}
	// Raw values, because a cell's format may round its number.
	book, err := excelize.OpenReader(bytes.NewReader(content),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxUnzippedBytes, UnzipXMLSizeLimit: MaxUnzippedBytes})
	if err != nil {
		return nil, errWorkbook
	}
	defer func() { _ = book.Close() }()
	var sheets []sheet
	cellsLeft := MaxCells
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		rows, err := xlsxRows(book, name, &cellsLeft)
		if err != nil {
			return nil, err
		}
		fillMergedRows(book, name, rows)
		sheets = append(sheets, sheet{name, rows})
	}
	return sheets, nil
}

func checkUnzippedSize(content []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return errWorkbook
	}
	left := uint64(MaxUnzippedBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > left {
			return fmt.Errorf("it unpacks to more than %d MB; save the sheet with the labels as CSV", MaxUnzippedBytes>>20)
		}
		left -= part.UncompressedSize64
	}
	return nil
}

func xlsxRows(book *excelize.File, name string, cellsLeft *int) ([][]string, error) {
	cursor, err := book.Rows(name)
	if err != nil {
		return nil, errWorkbook
	}
	defer func() { _ = cursor.Close() }()
	var rows [][]string
	for cursor.Next() {
		row, err := cursor.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, errWorkbook
		}
		if *cellsLeft -= max(1, len(row)); *cellsLeft < 0 {
			return nil, errTooManyCells
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// fillMergedRows repeats a cell that is merged downwards, as a subject beside its photos often is.
func fillMergedRows(book *excelize.File, name string, rows [][]string) {
	merged, _ := book.GetMergeCells(name, true) // a chart sheet has none
	for _, area := range merged {
		column, top, _ := excelize.CellNameToCoordinates(area.GetStartAxis())
		right, bottom, _ := excelize.CellNameToCoordinates(area.GetEndAxis())
		if column != right || top < 1 || top > len(rows) || column > len(rows[top-1]) {
			continue
		}
		for r := top; r < min(bottom, len(rows)); r++ {
			if len(rows[r]) > 0 {
				rows[r] = append(rows[r], make([]string, max(0, column-len(rows[r])))...)
				rows[r][column-1] = rows[top-1][column-1]
			}
		}
	}
}

func xlsSheets(content []byte) ([]sheet, error) {
	if !isSoundContainer(content) {
		return nil, errWorkbook
	}
	book, err := xls.OpenReader(bytes.NewReader(content))
	if err != nil || book.GetNumberSheets() == 0 {
		return nil, errWorkbook
	}
	var sheets []sheet
	cellsLeft := MaxCells
	for _, source := range book.GetSheets() {
		s := sheet{name: source.GetName()}
		for _, row := range source.GetRows() {
			var cells []string
			for _, cell := range row.GetCols() {
				cells = append(cells, cell.GetString())
			}
			if cellsLeft -= len(cells); cellsLeft < 0 {
				return nil, errTooManyCells
			}
			s.rows = append(s.rows, cells)
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

// isSoundContainer checks the sizes in an .xls file, which xlsReader would allocate unseen.
func isSoundContainer(content []byte) bool {
	container, err := mscfb.New(bytes.NewReader(content))
	return err == nil && !slices.ContainsFunc(container.File, func(part *mscfb.File) bool { return part.Size > int64(len(content)) })
}
