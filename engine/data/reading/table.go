package reading

import (
	"slices"

	"gaborscope/engine/sys/lists"
)

// Table says how a group of like files is read, as one table. Besides the files' own columns, it may name
// those made of each file's name, such as FileName.
type Table struct {
	Files []string `json:"files"          toml:"files"` // like files that are added later are read the same way
	Rows  Rows     `json:"rows,omitempty" toml:"rows,omitempty"`

	Photo    []Key    `json:"photo,omitempty"    toml:"photo,omitempty"` // a photo must fit them all
	Rater    []string `json:"rater,omitempty"    toml:"rater,omitempty"`
	Question []string `json:"question,omitempty" toml:"question,omitempty"`
	Answers  []Answer `json:"answers,omitempty"  toml:"answer,omitempty"`
	Facts    []string `json:"facts,omitempty"    toml:"facts,omitempty"` // a log's columns about the photo itself

	// Asked renames the values of the Question columns. Those that get one name give one label.
	Asked map[string]string `json:"asked,omitempty" toml:"asked,omitempty"`

	// LaterScreens is how many answered rows after a photo's own are about that photo.
	LaterScreens int `json:"later_screens,omitempty" toml:"later_screens,omitzero"`
	// The empty cells of these columns take the nearest value in their file that is above, or below.
	FromAbove []string `json:"from_above,omitempty" toml:"from_above,omitempty"`
	FromBelow []string `json:"from_below,omitempty" toml:"from_below,omitempty"`

	Only          []Rule     `json:"only,omitempty"           toml:"only,omitempty"`
	Without       []Rule     `json:"without,omitempty"        toml:"without,omitempty"`
	WithoutRaters []string   `json:"without_raters,omitempty" toml:"without_raters,omitempty"`
	Reversed      []Reversal `json:"reversed,omitempty"       toml:"reversed,omitempty"`

	Accepted []string `json:"accepted,omitempty" toml:"accepted,omitempty"` // each a Doubt.Sign
}

// The columns that every table has besides its own.
const (
	FileName = "(file name)"
	Length   = "(length of row)" // Short, or empty
	Short    = "short"
)

// Rows is what one row of a table is.
type Rows string

// The kinds of row. The zero value leaves it to be proposed.
const (
	Photos Rows = "photos" // or people
	Trials Rows = "trials"
	Raters Rows = "raters" // with a column for each photo
	Unused Rows = "unused"
)

// Key is a column that tells which photos a row is about.
type Key struct {
	Column string   `json:"column,omitempty" toml:"column,omitempty"` // empty where the answers' columns name them
	Or     []string `json:"or,omitempty"     toml:"or,omitempty"`     // for the rows in which Column names none
	// With is the photos' own column that it is matched with, such as subject or name2; empty for their file names.
	With string `json:"with,omitempty" toml:"with,omitempty"`
	// Loosely lets either name have more before or after it, as face1_aligned.jpg has.
	Loosely bool              `json:"loosely,omitempty" toml:"loosely,omitempty"`
	Means   map[string]string `json:"means,omitempty"   toml:"means,omitempty"`
	// Person marks the keys that say who is shown only together, as when each lab numbers its models from 1.
	Person bool `json:"person,omitempty" toml:"person,omitempty"`
}

// Answer is a column of answers. Columns with one Label give one label.
type Answer struct {
	Column string `json:"column"          toml:"column"`
	Label  string `json:"label,omitempty" toml:"label,omitempty"` // the column's name, if empty
	Photo  string `json:"photo,omitempty" toml:"photo,omitempty"` // where the whole column is about one
	Rater  string `json:"rater,omitempty" toml:"rater,omitempty"` // where the whole column is from one
}

// Rule picks the rows that have one of some values in a column or, with no values, anything there.
type Rule struct {
	Column string   `json:"column,omitempty" toml:"column,omitempty"`
	Values []string `json:"values,omitempty" toml:"values,omitempty"`
	Why    Reason   `json:"why,omitempty"    toml:"why,omitempty"`
}

// Picks reports whether a row with this cell in the rule's column is picked.
func (r Rule) Picks(text string) bool {
	return slices.Contains(r.Values, text) || len(r.Values) == 0 && text != ""
}

// Reversal turns a scale round, or swaps two answers, in the rows of a rule or for some raters.
type Reversal struct {
	Rule
	Raters []string `json:"raters,omitempty" toml:"raters,omitempty"`
	Label  string   `json:"label,omitempty"  toml:"label,omitempty"` // empty for every label
	Ends   Ends     `json:"ends,omitzero"    toml:"ends,omitempty"`  // if none, the lowest and highest answers
}

// Ends are the lowest and the highest point of a scale, or nil.
type Ends []float64

// Reason is why cells are no answers. Its text is stored.
type Reason string

// The reasons.
const (
	Practice       Reason = "practice"
	AttentionCheck Reason = "attention check"
	Preview        Reason = "preview"
	OtherEvent     Reason = "other event"
	Totals         Reason = "totals"
	Chosen         Reason = "your choice"
	MissingCode    Reason = "missing code"
	OffTheScale    Reason = "off the scale"
	NotANumber     Reason = "not a number"
)

// HasAny reports whether the table is about one of these files.
func (t Table) HasAny(files []string) bool {
	own := make(map[string]bool, len(t.Files))
	for _, file := range t.Files {
		own[file] = true
	}
	return slices.ContainsFunc(files, func(file string) bool { return own[file] })
}

// LacksUses reports whether it is still to be proposed what the columns hold.
func (t Table) LacksUses() bool {
	return len(t.Rater)+len(t.Question)+len(t.Answers)+len(t.Facts) == 0
}

// Columns lists every column that the table names.
func (t Table) Columns() []string {
	names := slices.Concat(t.PhotoColumns(), t.Rater, t.Question, t.AnswerColumns(), t.Facts, t.FromAbove, t.FromBelow)
	for _, rule := range slices.Concat(t.Only, t.Without) {
		names = append(names, rule.Column)
	}
	for _, reversal := range t.Reversed {
		names = append(names, reversal.Column)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// PhotoColumns lists the columns that name photos.
func (t Table) PhotoColumns() (names []string) {
	for _, key := range t.Photo {
		if key.Column != "" {
			names = slices.Concat(names, []string{key.Column}, key.Or)
		}
	}
	return names
}

// AnswerColumns lists the columns that hold answers.
func (t Table) AnswerColumns() (names []string) {
	for _, answer := range t.Answers {
		names = append(names, answer.Column)
	}
	return names
}

// Afresh leaves it to be proposed again what the columns hold. The rows and raters that the user left out stay so.
func (t Table) Afresh(rows Rows, photo []Key) Table {
	own := slices.DeleteFunc(slices.Clone(t.Without), func(rule Rule) bool { return rule.Why != "" })
	return Table{Files: t.Files, Rows: rows, Photo: photo, Only: t.Only, Without: own, WithoutRaters: t.WithoutRaters}
}

// Freeing returns the table with a column no longer its rater, question, answer or fact.
func (t Table) Freeing(column string) Table {
	isIt := func(name string) bool { return name == column }
	t.Rater = slices.DeleteFunc(slices.Clone(t.Rater), isIt)
	t.Question = slices.DeleteFunc(slices.Clone(t.Question), isIt)
	t.Facts = slices.DeleteFunc(slices.Clone(t.Facts), isIt)
	t.Answers = slices.DeleteFunc(slices.Clone(t.Answers), func(a Answer) bool { return isIt(a.Column) })
	return t
}

// SignAnswers, with a column's name, is accepted once the user has said that raters answered it.
const SignAnswers = "answers in "

// Answering returns the table with a column that the user says is an answer.
func (t Table) Answering(a Answer) Table {
	t = t.Freeing(a.Column)
	t.Answers = append(t.Answers, a)
	t.Accepted = lists.AppendNew(slices.Clone(t.Accepted), SignAnswers+a.Column)
	return t
}

// Plus returns a list with more in it, and leaves the old one to the copies of a reading that share it.
func Plus[T any](list []T, more ...T) []T { return slices.Concat(list, more) }
