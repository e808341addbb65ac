package reading

import "gaborscope/engine/data/cell"

// Result is what came of reading one group of like files.
type Result struct {
	Name    string // for messages
	Table   Table  // as it was applied
	Problem string // why it gave nothing, if that was not chosen
	Columns []Column
	Series  []Answer // in a table of raters, all the columns whose header may name a photo

	Rows       int
	Matched    int // rows that found a photo
	PassedOver int // rows of a log that show none, such as instructions

	Doubts   []Doubt
	Examples []Example
	Panels   []Panel
}

// Column is one of a table's columns, with some of its values.
type Column struct {
	Name   string
	Values []string
}

// Doubt is a sign that a reading does not fit the data. The labels that it touches are held back until it is settled.
type Doubt struct {
	Sign    string   // for Table.Accepted
	Text    string   // the cause, and the question
	Labels  []string // empty if it touches all of the table's
	Replies []Reply
}

// Held names what is held back, or is empty for the whole table.
func (d Doubt) Held() string { return cell.ListOf(d.Labels, 3) }

// Reply is one way to settle a doubt.
type Reply struct {
	Text   string
	Change Reading // to be laid Over what has been said so far
}

// Example is the rows that are about one face, and the values that they give.
type Example struct {
	Face   int
	Header []string
	Rows   []Row
	More   int // rows that are not listed
	Values []Value
}

// Row is a row as it was written, and what became of it.
type Row struct {
	Cells     []string
	IsLeftOut bool
	Remark    string // empty if it counts as it stands
}

// Value is what one label is for a face.
type Value struct {
	Label, Text string
	IsHeld      bool
}

// Panel is those who answered one question.
type Panel struct {
	Label      string
	AreNumbers bool
	Raters     []Rater
}

// Rater sums up one person's answers to a question.
type Rater struct {
	Name      string
	Answers   int
	Different int     // answers
	Spread    float64 // the standard deviation of numbers
	// Agreement is the correlation of numbers with the others' mean, or the share of the others' categories
	// that are the same. It is NaN where it cannot be told.
	Agreement float64
	IsAgainst bool // runs against the rest
	IsLeftOut bool
}

// IsConstant reports whether the rater always gave one answer, over enough faces for that to be odd.
func (r Rater) IsConstant() bool { return r.Different == 1 && r.Answers >= 5 }
