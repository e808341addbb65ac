package table

import (
	"slices"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// A workbook keeps a date as a count of days, and only the cell's number format tells that it is one.

// dateOptions settle the one format that Excel shows differently in each country.
var dateOptions = excelize.Options{ShortDatePattern: "yyyy-mm-dd", CultureInfo: excelize.CultureNameEnUS}

// isDateFormat takes a number format's id and its code, which a built-in format lacks.
func isDateFormat(id int, code string) bool {
	if code == "" {
		return 14 <= id && id <= 22 || 27 <= id && id <= 36 || 45 <= id && id <= 47 || 50 <= id && id <= 58
	}
	parser := nfp.NumberFormatParser()
	sections := parser.Parse(code)
	return len(sections) > 0 && slices.ContainsFunc(sections[0].Items, func(token nfp.Token) bool {
		return token.TType == nfp.TokenTypeDateTimes || token.TType == nfp.TokenTypeElapsedDateTimes
	})
}

// dateWriter shows the dates of an .xls as those of an .xlsx, by passing them through a cell of one.
type dateWriter struct {
	codes   map[int]string // of the workbook's own number formats, by id
	styles  map[int]int    // in scratch, by format id; 0 for a format that is no date
	scratch *excelize.File
}

func newDateWriter() *dateWriter {
	return &dateWriter{codes: map[int]string{}, styles: map[int]int{}, scratch: excelize.NewFile(dateOptions)}
}

func (w *dateWriter) close() { _ = w.scratch.Close() }

func (w *dateWriter) countFrom1904(on bool) error {
	return w.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &on})
}

func (w *dateWriter) write(days float64, format int) (text string, isDate bool) {
	const sheet, cell = "Sheet1", "A1"
	style := w.style(format)
	if style == 0 {
		return "", false
	}
	_ = w.scratch.SetCellFloat(sheet, cell, days, -1, 64) // the cell and the style exist
	_ = w.scratch.SetCellStyle(sheet, cell, cell, style)
	text, err := w.scratch.GetCellValue(sheet, cell)
	return text, err == nil
}

func (w *dateWriter) style(format int) int {
	style, known := w.styles[format]
	if known {
		return style
	}
	code := w.codes[format]
	if isDateFormat(format, code) {
		wanted := excelize.Style{NumFmt: format}
		if code != "" {
			wanted = excelize.Style{CustomNumFmt: &code}
		}
		style, _ = w.scratch.NewStyle(&wanted) // a format that is refused leaves the number as it is
	}
	w.styles[format] = style
	return style
}
