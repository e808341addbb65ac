package table

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/richardlehane/mscfb"
	"github.com/xuri/excelize/v2"
)

func sample(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	must(t, err)
	return content
}

// LibreOffice saved the samples. Each has a sheet of remarks, a fuller hidden sheet, and one with a title,
// merged cells, formulas, dates and a text that runs over several records.
func TestWorkbooksSavedByLibreOffice(t *testing.T) {
	long := strings.Repeat("é", 9000) + strings.Repeat("Ж", 5000)
	want := &Table{
		Sheet:    "Données",
		Header:   []string{"file", "subject", "Trust Mean", "Trust SD", "sum", "smiling", "taken", "remark"},
		OwnNames: []string{"file", "subject", "Mean", "SD", "sum", "smiling", "taken", "remark"},
		Rows: [][]string{
			{"a.png", "Zoë", "-30", "-1.25", "-31.25", "1", "2026-03-09", "fâché"},
			{"b.png", "Zoë", "0.123456789", "1073741794", "éx", "0", "Oct-19", long},
			{"c.png", "007", "0.5", "12.34", "#DIV/0!", "#N/A", "09.03.2026 14:05", "笑 bold 😀"},
		},
	}
	for _, name := range []string{"ratings.xls", "ratings-1904.xls", "ratings.xlsx", "ratings-1904.xlsx"} {
		t.Run(name, func(t *testing.T) { expect(t, sample(t, name), want) })
	}
}

func TestBuiltInDateFormats(t *testing.T) {
	for format, want := range map[int]string{14: "2026-03-09", 16: "9-Mar", 17: "Mar-26", 20: "12:00", 2: "46090.5"} {
		book := excelize.NewFile()
		style, err := book.NewStyle(&excelize.Style{NumFmt: format})
		must(t, err)
		must(t, book.SetSheetCol("Sheet1", "A1", &[]any{"day", 46090.5}))
		must(t, book.SetCellStyle("Sheet1", "A1", "A2", style))
		content, err := book.WriteToBuffer()
		must(t, err)
		expect(t, content.Bytes(), &Table{Header: []string{"day"}, Rows: [][]string{{want}}})

		days := biffRecord(numberRecord, uint16(0), uint16(0), uint16(0), 46090.5)
		expectCells(t, biffBook(biffRecord(styleRecord, uint16(0), uint16(format)), days), want)
	}
}

func biffRecord(kind recordKind, fields ...any) []byte {
	var body []byte
	for _, field := range fields {
		body, _ = binary.Append(body, binary.LittleEndian, field)
	}
	head, _ := binary.Append(nil, binary.LittleEndian, []uint16{uint16(kind), uint16(len(body))})
	return append(head, body...)
}

var (
	biffBegin = biffRecord(beginRecord, uint16(0x0600))
	biffEnd   = biffRecord(endRecord)
)

// biffBook is a workbook of one sheet.
func biffBook(shared []byte, cells ...[]byte) []byte {
	upToSheet := func(start int) []byte {
		sheet := biffRecord(sheetRecord, uint32(start), []byte("\x00\x00\x01\x00A"))
		return slices.Concat(biffBegin, shared, sheet, biffEnd)
	}
	return slices.Concat(upToSheet(len(upToSheet(0))), biffBegin, slices.Concat(cells...), biffEnd)
}

func expectCells(t *testing.T, stream []byte, want ...string) {
	t.Helper()
	sheets, err := biffSheets(stream)
	must(t, err)
	got := slices.Concat(sheets[0].rows...)
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Excel changes the width of the characters in mid-string, which LibreOffice never does.
func TestStringsAcrossRecords(t *testing.T) {
	const rich, wide = 8, 1
	shared := slices.Concat(
		biffRecord(sharedTextsRecord, uint64(0), uint16(4), uint8(rich), uint16(1), []byte("a\xe9")),
		biffRecord(continueRecord, uint8(wide), utf16.Encode([]rune("ЖЯ")), uint16(0)),
		biffRecord(continueRecord, uint16(0), uint16(2), uint8(0)),
		biffRecord(continueRecord, uint8(0), []byte("ok")),
	)
	first := biffRecord(sharedTextRecord, []uint16{0, 0, 0}, uint32(0))
	second := biffRecord(sharedTextRecord, []uint16{0, 1, 0}, uint32(1))
	expectCells(t, biffBook(shared, first, second), "aéЖЯ", "ok")
}

func TestAChartsNumbersAreNoCells(t *testing.T) {
	number := func(column uint16, value float64) []byte {
		return biffRecord(numberRecord, []uint16{0, column, 0}, value)
	}
	expectCells(t, biffBook(nil, number(0, 1), biffBegin, number(0, 9), biffEnd, number(1, 2)), "1", "2")
}

func TestOldWorkbooksThatAreRefused(t *testing.T) {
	whole := biffBook(nil, biffRecord(numberRecord, []uint16{0, 0, 0}, 1.0))
	for stream, want := range map[string]error{
		string(biffBook(biffRecord(passwordRecord, uint16(1)))): errPassword,
		string(biffRecord(beginRecord, uint16(0x0500))):         errOldWorkbook,
		string(whole[:len(whole)-6]):                            errWorkbook,
	} {
		_, err := biffSheets([]byte(stream))
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	_, err := parse([]byte("\x09\x04\x06\x00\x00\x00\x10\x00"))
	if !errors.Is(err, errOldWorkbook) {
		t.Errorf("Excel 4: %v", err)
	}
	book := excelize.NewFile()
	var locked bytes.Buffer
	must(t, book.Write(&locked, excelize.Options{Password: "secret"}))
	_, err = parse(locked.Bytes())
	if !errors.Is(err, errPassword) {
		t.Errorf("an .xlsx with a password: %v", err)
	}
}

// FuzzBIFF calls the reader directly, since Read would turn a panic into an error.
func FuzzBIFF(f *testing.F) {
	container, err := mscfb.New(bytes.NewReader(sample(f, "ratings.xls")))
	must(f, err)
	workbook := slices.IndexFunc(container.File, func(part *mscfb.File) bool { return part.Name == "Workbook" })
	stream, err := io.ReadAll(container.File[workbook])
	must(f, err)
	f.Add(stream)
	f.Add(biffBook(biffRecord(styleRecord, []uint16{0, 14}), biffRecord(numberRecord, []uint16{1, 1, 0}, 1.0),
		biffRecord(mergedCellsRecord, []uint16{1, 1, 2, 1, 2})))
	f.Fuzz(func(t *testing.T, stream []byte) {
		sheets, _ := biffSheets(stream)
		for _, s := range sheets {
			table, err := s.table()
			if err == nil && len(table.Rows) > 0 && len(table.Rows[0]) != len(table.Header) {
				t.Fatalf("row %q under header %q", table.Rows[0], table.Header)
			}
		}
	})
}
