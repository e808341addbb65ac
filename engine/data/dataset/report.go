package dataset

import (
	"fmt"
	"slices"
	"strings"
)

// Report tells how a dataset was put together, for the user to check.
type Report struct {
	Tables         []JoinedTable
	Read           []string // the path of each of those tables
	Columns        []SourceColumn
	Readings       []Reading // each also stands among the Notes
	UnmatchedRows  []UnmatchedRow
	UnmatchedFiles []string // photos that no table has a row for
	Notes          []string // whole sentences

	readingNotes []int // the places in Notes that tell of Readings
}

// JoinedTable is a table that gave labels.
type JoinedTable struct {
	File       string
	Key        string // the table's column that tells which photos a row is about
	By         string // what the key was matched with, in words: "file name", "subject" ...
	Rows       int
	Matched    int // rows that found a photo
	PassedOver int // rows of a log that show none, such as instructions
}

// SourceColumn is a column as it was found, before its role was applied.
type SourceColumn struct {
	Name     string // the key for Options.Roles
	Source   string // a table's file, "subfolders", "file names" or the layout
	Role     Role
	Examples []string
}

// UnmatchedRow is a row of a table that found no photo.
type UnmatchedRow struct {
	Table  string
	Key    string
	Reason string
}

func (r *Report) notef(format string, values ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, values...))
}

// examples returns the first few different values.
func examples(values []string) []string {
	var found []string
	for _, value := range values {
		if value != "" && !slices.Contains(found, value) {
			found = append(found, value)
		}
		if len(found) == 4 {
			break
		}
	}
	return found
}

// listOf joins the first few items for a message.
func listOf(items []string, most int) string {
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
