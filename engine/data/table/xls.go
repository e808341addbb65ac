package table

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/richardlehane/mscfb"
)

var (
	errPassword    = errors.New("it is protected by a password; open it and save a copy without one")
	errOldWorkbook = errors.New("it is in the format of Excel 95 or earlier; open it and save it again as .xlsx")
)

func xlsSheets(content []byte) ([]sheet, error) {
	container, err := mscfb.New(bytes.NewReader(content))
	if err != nil {
		return nil, errWorkbook
	}
	refusal := errWorkbook
	for _, part := range container.File {
		if len(part.Path) > 0 || part.Size < 0 || part.Size > int64(len(content)) {
			continue
		}
		switch strings.ToLower(part.Name) {
		case "workbook":
			stream := make([]byte, part.Size)
			if _, err := io.ReadFull(part, stream); err != nil {
				return nil, errWorkbook
			}
			return biffSheets(stream)
		case "book":
			refusal = errOldWorkbook
		case "encryptedpackage": // an .xlsx with a password is kept in the same kind of container
			refusal = errPassword
		}
	}
	return nil, refusal
}

// isBareBIFF tells the files of Excel 2 to 4, which have no container around their records.
func isBareBIFF(content []byte) bool {
	return len(content) > 4 && content[0] == 0x09 && content[1] <= 0x08 && content[2] <= 0x10 && content[3] == 0
}

// xlsBook is what the sheets of a workbook share.
type xlsBook struct {
	texts     []string
	formats   []int // the number format of each style
	dates     *dateWriter
	visible   []xlsSheet
	cellsLeft int
}

type xlsSheet struct {
	sheet
	book        *xlsBook
	start       int       // in the stream
	lastFormula cellPlace // whose text is in a record of its own
}

type cellPlace struct{ row, column, style int }

func biffSheets(stream []byte) ([]sheet, error) {
	book := &xlsBook{dates: newDateWriter(), cellsLeft: MaxCells}
	defer book.dates.close()
	read, err := eachRecord(stream, book.take)
	if err != nil {
		return nil, err
	}
	var sheets []sheet
	for _, s := range book.visible {
		if s.start < 0 || s.start > len(stream) || read > len(stream) { // sheets do not overlap
			return nil, errWorkbook
		}
		length, err := eachRecord(stream[s.start:], s.take)
		if err != nil {
			return nil, err
		}
		read += length
		sheets = append(sheets, s.sheet)
	}
	return sheets, nil
}

// eachRecord goes through the workbook's own records or a sheet's, without those of the charts
// on it. It returns how many bytes they take.
func eachRecord(stream []byte, take func(*record) error) (int, error) {
	depth := 0
	for r, rest := nextRecord(stream); r != nil; r, rest = nextRecord(rest) {
		if r.kind == beginRecord {
			depth++
		}
		if depth == 1 {
			if err := take(r); err != nil {
				return 0, err
			}
		}
		if depth == 0 || r.short {
			break
		}
		if r.kind == endRecord {
			depth--
		}
		if depth == 0 {
			return len(stream) - len(rest), nil
		}
	}
	return 0, errWorkbook
}

func (b *xlsBook) take(r *record) error {
	const biff8 = 0x0600
	switch r.kind {
	case beginRecord:
		version := r.uint16()
		if version != biff8 {
			return errOldWorkbook
		}
	case passwordRecord:
		return errPassword
	case dateSystemRecord:
		return b.dates.countFrom1904(r.uint16() == 1)
	case formatRecord:
		id := r.uint16()
		b.dates.codes[id] = r.text(r.uint16())
	case styleRecord:
		r.skip(2) // the font
		b.formats = append(b.formats, r.uint16())
	case sharedTextsRecord:
		r.skip(8) // two counts, which some writers get wrong
		for !r.atEnd() {
			b.texts = append(b.texts, r.text(r.uint16()))
		}
	case sheetRecord:
		s := xlsSheet{book: b, start: int(r.uint32())}
		isHidden := r.uint8()&3 != 0
		holdsCells := r.uint8() == 0
		s.name = r.text(r.uint8())
		if holdsCells && !isHidden {
			b.visible = append(b.visible, s)
		}
	}
	return nil
}

func (s *xlsSheet) take(r *record) error {
	switch r.kind {
	case numberRecord:
		return s.setNumber(r.place(), math.Float64frombits(r.uint64()))
	case packedNumberRecord:
		return s.setNumber(r.place(), r.packedNumber())
	case packedNumbersRecord:
		return s.takePackedNumbers(r)
	case textRecord, richTextRecord:
		return s.set(r.place(), r.text(r.uint16()))
	case sharedTextRecord:
		place := r.place()
		index := r.uint32()
		if index >= uint32(len(s.book.texts)) {
			return errWorkbook
		}
		return s.set(place, s.book.texts[index])
	case boolOrErrorRecord:
		return s.set(r.place(), boolOrError(r.uint8(), r.uint8() != 0))
	case formulaRecord:
		return s.takeFormula(r.place(), r.uint64())
	case formulaTextRecord:
		return s.set(s.lastFormula, r.text(r.uint16()))
	case mergedCellsRecord:
		for n := r.uint16(); n > 0 && !r.short; n-- {
			s.merged = append(s.merged, area{top: r.uint16(), bottom: r.uint16(), left: r.uint16(), right: r.uint16()})
		}
	}
	return nil
}

func (r *record) place() cellPlace {
	return cellPlace{row: r.uint16(), column: r.uint16(), style: r.uint16()}
}

func (s *xlsSheet) takePackedNumbers(r *record) error {
	const bytesACell = 6
	place := cellPlace{row: r.uint16(), column: r.uint16()}
	for ; len(r.data) >= bytesACell; place.column++ {
		place.style = r.uint16()
		if err := s.setNumber(place, r.packedNumber()); err != nil {
			return err
		}
	}
	return nil
}

// takeFormula keeps the result that was saved with a formula. One that is no number is dressed as a NaN.
func (s *xlsSheet) takeFormula(place cellPlace, result uint64) error {
	const boolResult, errorResult = 1, 2
	s.lastFormula = place
	if result>>48 != 0xffff {
		return s.setNumber(place, math.Float64frombits(result))
	}
	kind := result & 0xff
	if kind == boolResult || kind == errorResult {
		return s.set(place, boolOrError(int(result>>16&0xff), kind == errorResult))
	}
	return nil
}

var errorNames = map[int]string{0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}

// boolOrError gives TRUE as 1, as an .xlsx does.
func boolOrError(value int, isError bool) string {
	if isError {
		return cmp.Or(errorNames[value], "#N/A")
	}
	return strconv.Itoa(value)
}

func (s *xlsSheet) setNumber(place cellPlace, value float64) error {
	if place.style < len(s.book.formats) {
		date, isDate := s.book.dates.write(value, s.book.formats[place.style])
		if isDate {
			return s.set(place, date)
		}
	}
	return s.set(place, strconv.FormatFloat(value, 'f', -1, 64))
}

func (s *xlsSheet) set(place cellPlace, text string) error {
	const columns = 256
	if place.column >= columns {
		return errWorkbook
	}
	s.book.cellsLeft -= max(0, place.row+1-len(s.rows))
	s.rows = lengthened(s.rows, place.row+1)
	s.book.cellsLeft -= max(0, place.column+1-len(s.rows[place.row]))
	if s.book.cellsLeft < 0 {
		return errTooManyCells
	}
	s.rows[place.row] = lengthened(s.rows[place.row], place.column+1)
	s.rows[place.row][place.column] = text
	return nil
}
