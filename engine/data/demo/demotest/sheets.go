package demotest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gaborscope/engine/data/table"
)

// Rewrite changes the sheet of a demo folder.
func Rewrite(t testing.TB, folder string, change func(sheet *table.Table)) {
	t.Helper()
	path := filepath.Join(folder, "labels.csv")
	sheet, err := table.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	change(sheet)
	if err := sheet.Save(path); err != nil {
		t.Fatal(err)
	}
}

// Nameless is a demo folder whose photos are just numbered, and whose people are in a column called sitter.
func Nameless(t testing.TB, people int) string {
	t.Helper()
	folder := Folder(t, people)
	Rewrite(t, folder, func(sheet *table.Table) {
		sheet.Header[slices.Index(sheet.Header, "subject")] = "sitter"
		for n, row := range sheet.Rows {
			name := fmt.Sprintf("%04d.jpg", n)
			if err := os.Rename(filepath.Join(folder, row[0]), filepath.Join(folder, name)); err != nil {
				t.Fatal(err)
			}
			row[0] = name
		}
	})
	return folder
}

// Spoil makes unreadable the first n photos that have this value in a column of a demo folder's sheet.
func Spoil(t testing.TB, folder, column, value string, n int) {
	t.Helper()
	Rewrite(t, folder, func(sheet *table.Table) {
		at := slices.Index(sheet.Header, column)
		for _, row := range sheet.Rows {
			if row[at] != value || n == 0 {
				continue
			}
			n--
			if err := os.WriteFile(filepath.Join(folder, row[0]), []byte("spoilt"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	})
}
