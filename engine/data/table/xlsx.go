package table

import (
	"archive/zip"
	"bytes"
	"fmt"

	"github.com/xuri/excelize/v2"
)

func xlsxSheets(content []byte) ([]sheet, error) {
	if err := checkUnzippedSize(content); err != nil {
		return nil, err
	}
	options := dateOptions
	options.UnzipSizeLimit = MaxUnzippedBytes
	options.UnzipXMLSizeLimit = MaxUnzippedBytes
	book, err := excelize.OpenReader(bytes.NewReader(content), options)
	if err != nil {
		return nil, errWorkbook
	}
	defer func() { _ = book.Close() }()
	var sheets []sheet
	cellsLeft := MaxCells
	dated := dateStyles(book)
	for _, name := range book.GetSheetList() {
		visible, _ := book.GetSheetVisible(name)
		if !visible {
			continue
		}
		rows, err := xlsxRows(book, name, &cellsLeft)
		if err != nil {
			return nil, err
		}
		if len(dated) > 0 {
			showDates(book, name, rows, dated)
		}
		sheets = append(sheets, sheet{name: name, rows: rows, merged: mergedAreas(book, name)})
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
			return fmt.Errorf("it unpacks to more than %d MB; save the sheet with the labels as CSV",
				MaxUnzippedBytes>>20)
		}
		left -= part.UncompressedSize64
	}
	return nil
}

// xlsxRows gives raw values, because a cell's format may round its number.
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
		*cellsLeft -= max(1, len(row))
		if *cellsLeft < 0 {
			return nil, errTooManyCells
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func dateStyles(book *excelize.File) map[int]bool {
	dated := map[int]bool{}
	for id := 0; ; id++ {
		style, err := book.GetStyle(id)
		if err != nil {
			return dated
		}
		code := ""
		if style.CustomNumFmt != nil {
			code = *style.CustomNumFmt
		}
		if isDateFormat(style.NumFmt, code) {
			dated[id] = true
		}
	}
}

func showDates(book *excelize.File, name string, rows [][]string, dated map[int]bool) {
	for r, row := range rows {
		for c, raw := range row {
			if raw == "" {
				continue
			}
			cell, _ := excelize.CoordinatesToCellName(c+1, r+1)
			style, err := book.GetCellStyle(name, cell)
			if err != nil || !dated[style] {
				continue
			}
			shown, err := book.GetCellValue(name, cell)
			if err == nil {
				row[c] = shown
			}
		}
	}
}

func mergedAreas(book *excelize.File, name string) []area {
	merged, _ := book.GetMergeCells(name, true) // a chart sheet has none
	var areas []area
	for _, cells := range merged {
		left, top, startErr := excelize.CellNameToCoordinates(cells.GetStartAxis())
		right, bottom, endErr := excelize.CellNameToCoordinates(cells.GetEndAxis())
		if startErr == nil && endErr == nil {
			areas = append(areas, area{top: top - 1, bottom: bottom - 1, left: left - 1, right: right - 1})
		}
	}
	return areas
}
