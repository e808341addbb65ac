package table

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// sampleRows is how far down the delimiter and the header are looked for.
const sampleRows = 60

// fromRows makes a table of the cells of a sheet, which it takes over.
func fromRows(rows [][]string) (*Table, error) {
	for _, row := range rows {
		for c := range row {
			row[c] = strings.TrimFunc(row[c], isBlank)
		}
	}
	rows = slices.DeleteFunc(rows, func(row []string) bool { return filled(row) == 0 })
	if len(rows) == 0 {
		return nil, errors.New("it is empty")
	}
	rows = rows[headerRow(rows):]
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	if width*len(rows) > MaxCells {
		return nil, errTooManyCells
	}
	used := make([]bool, width)
	for _, row := range rows {
		for c, cell := range row {
			used[c] = used[c] || cell != ""
		}
	}
	for r, row := range rows {
		row = append(row, make([]string, width-len(row))...)
		rows[r] = row[:0]
		for c, cell := range row {
			if used[c] {
				rows[r] = append(rows[r], cell)
			}
		}
	}
	header := rows[0]
	// Tables pasted one below another repeat their header.
	body := slices.DeleteFunc(rows[1:], func(row []string) bool { return len(row) > 1 && slices.Equal(row, header) })
	return &Table{Header: header, Rows: body}, nil
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a' }

func filled(row []string) int {
	n := 0
	for _, cell := range row {
		if cell != "" {
			n++
		}
	}
	return n
}

// headerRow passes over titles and remarks, which fill fewer cells than the rows below them.
func headerRow(rows [][]string) int {
	rows = rows[:min(len(rows), sampleRows)]
	counts := make([]int, len(rows))
	for r, row := range rows {
		counts[r] = filled(row)
	}
	usual := slices.Sorted(slices.Values(counts))[len(counts)/2]
	for r, n := range counts {
		widerNamesBelow := r+1 < len(rows) && counts[r+1] > n && allNames(rows[r+1])
		if n >= 2 && 2*n >= usual && !widerNamesBelow {
			return r
		}
	}
	return 0
}

// allNames reports whether a row has no number and no file name, as a header has none.
func allNames(row []string) bool {
	return !slices.ContainsFunc(row, func(cell string) bool {
		return cell != "" && (unicode.IsDigit(rune(cell[0])) || strings.Contains(cell, "."))
	})
}
