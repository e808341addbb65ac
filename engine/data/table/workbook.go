package table

import (
	"errors"

	"gaborscope/engine/sys/parallel"
)

var errWorkbook = errors.New("it is damaged or is not an Excel workbook; open it and save it again as .xlsx or CSV")

// readWorkbook takes the sheet with the most content, since the first is often a page of remarks.
func readWorkbook(content []byte, sheetsOf func([]byte) ([]sheet, error)) (*Table, error) {
	var sheets []sheet
	err := parallel.Guard(func() (err error) {
		sheets, err = sheetsOf(content)
		return err
	})
	if _, panicked := errors.AsType[*parallel.Panic](err); panicked {
		return nil, errWorkbook // the libraries index past the end of damaged records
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
			fullest = s
			most = cells
		}
	}
	t, err := fullest.table()
	if err == nil && withContent > 1 {
		t.Sheet = fullest.name
	}
	return t, err
}
