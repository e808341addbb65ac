package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gaborscope/engine/sys/lists"
)

// Naming is what the user calls a column and its values. All other edits are in these names.
type Naming struct {
	Original string            `json:"original"`
	Name     string            `json:"name"`
	Values   map[string]string `json:"values,omitempty"` // by their original spelling
}

// Rename gives a column, or one of its values, another name.
type Rename struct {
	Column string
	Value  string // empty to rename the column itself
	To     string
}

// CheckLabelName refuses a name that a condition, a list of labels or an exported table would misread.
func CheckLabelName(name string) error {
	switch {
	case nameKey(name) == "":
		return errors.New("a label needs a name")
	case strings.ContainsAny(name, "=<>!,;"):
		return fmt.Errorf("the name %s has one of = < > ! , ; which a label's name cannot have", name)
	case roleOfHeader(name) != RoleLabel || nameKey(name) == excludedHeader:
		return fmt.Errorf("a column called %s would not be read as a label; choose another name", name)
	}
	return nil
}

// CheckValue refuses a value that would be read as none.
func CheckValue(value string) error {
	if isUnknown(value) {
		return fmt.Errorf("%q stands for a missing value; choose another word", value)
	}
	return nil
}

// CheckRename refuses a name that is unfit or taken.
func (d *Dataset) CheckRename(r Rename) error {
	at := d.columnIndex(r.Column)
	if at < 0 {
		return &NoColumn{Name: r.Column, Columns: d.columnNames()}
	}
	if r.Value != "" {
		if d.Rival(r) != "" {
			return fmt.Errorf("%s already has the value %s", r.Column, r.To)
		}
		return CheckValue(r.To)
	}
	other := d.columnIndex(r.To)
	if other >= 0 && other != at {
		return fmt.Errorf("there is already a label called %s", d.Columns[other].Name)
	}
	return CheckLabelName(r.To)
}

// Rival returns the other value of the column that already has the new name, if there is one.
func (d *Dataset) Rival(r Rename) string {
	at := d.columnIndex(r.Column)
	if at < 0 || r.Value == "" {
		return ""
	}
	for value := range tally(d.Columns[at].Values) {
		if value != r.Value && wordKey(value) == wordKey(r.To) {
			return value
		}
	}
	return ""
}

// Label follows the rename in a column's name, or in a condition on it.
func (r Rename) Label(text string) string {
	name, operator, value := text, "", ""
	parts := conditionForm.FindStringSubmatch(text)
	if parts != nil && nameKey(text) != nameKey(r.Column) {
		name, operator, value = parts[1], parts[2], parts[3]
	}
	switch {
	case nameKey(name) != nameKey(r.Column):
		return text
	case r.Value == "":
		return columnName(r.To) + operator + value
	case strings.HasSuffix(operator, "=") && r.isValue(value):
		return name + operator + r.To
	}
	return text
}

// Class follows the rename in a value, or in "not" that value, of a label or condition as it was called before.
func (r Rename) Class(label, class string) string {
	parts := conditionForm.FindStringSubmatch(label)
	isOfColumn := nameKey(label) == nameKey(r.Column) || parts != nil && nameKey(parts[1]) == nameKey(r.Column)
	switch {
	case r.Value == "" || !isOfColumn:
		return class
	case r.isValue(class):
		return r.To
	case class == "not "+r.Value:
		return "not " + r.To
	}
	return class
}

func (r Rename) isValue(text string) bool {
	answer, isAnswer := yesOrNo(text)
	return wordKey(text) == wordKey(r.Value) || isAnswer && answer == r.Value
}

// WithRename records a new name, and puts the corrections and the coders' work in its terms.
func (e Edits) WithRename(r Rename) Edits {
	e.Names = slices.Clone(e.Names)
	at := slices.IndexFunc(e.Names, func(n Naming) bool { return nameKey(n.Name) == nameKey(r.Column) })
	if at < 0 {
		at = len(e.Names)
		e.Names = append(e.Names, Naming{Original: r.Column, Name: r.Column})
	}
	e.Names[at] = e.Names[at].after(r)
	e.Names = slices.DeleteFunc(e.Names, func(n Naming) bool { return n.Name == n.Original && len(n.Values) == 0 })
	e.Labels = lists.Map(e.Labels, r.inEdits)
	e.Coding.Coders = lists.Map(e.Coding.Coders, r.inCoder)
	e.Coding.Plans = lists.Map(e.Coding.Plans, r.inPlan)
	return e
}

func (n Naming) after(r Rename) Naming {
	if r.Value == "" {
		n.Name = columnName(r.To)
		return n
	}
	original := r.Value
	for first, now := range n.Values {
		if now == r.Value {
			original = first
		}
	}
	if cmp.Or(n.Values[original], r.Value) != r.Value { // typed since its namesake was renamed, so never imported
		return n
	}
	n.Values = with(n.Values, []string{original}, r.To)
	maps.DeleteFunc(n.Values, func(first, now string) bool { return first == now })
	return n
}

func (r Rename) inEdits(edits ColumnEdits) ColumnEdits {
	if nameKey(edits.Column) != nameKey(r.Column) {
		return edits
	}
	edits.Column = r.Label(edits.Column)
	edits.Values = maps.Clone(edits.Values)
	for file, value := range edits.Values {
		if r.Value != "" && r.isValue(value) {
			edits.Values[file] = r.To
		}
	}
	return edits
}

func (r Rename) inCoder(c Coder) Coder {
	c.Labels = lists.Map(c.Labels, r.inEdits)
	return c
}

func (r Rename) inPlan(p Plan) Plan {
	p.Values = lists.Map(p.Values, func(value string) string { return r.Class(p.Labels[0], value) })
	p.Labels = lists.Map(p.Labels, r.Label)
	p.Where = lists.Map(p.Where, r.Label)
	return p
}

// Named puts a coder's sheet, which has the original names, in the user's.
func (e Edits) Named(c Coder) Coder {
	c.Labels = lists.Map(c.Labels, func(answers ColumnEdits) ColumnEdits {
		at := slices.IndexFunc(e.Names, func(n Naming) bool { return nameKey(n.Original) == nameKey(answers.Column) })
		if at < 0 {
			return answers
		}
		named := ColumnEdits{Column: e.Names[at].Name, Values: map[string]string{}}
		for file, value := range answers.Values {
			named.Values[file] = e.Names[at].value(value)
		}
		return named
	})
	return c
}

func (n Naming) value(written string) string {
	for original, name := range n.Values {
		if (Rename{Value: original}).isValue(written) {
			return name
		}
	}
	return written
}

func (e Edits) namesValues(column string) bool {
	return slices.ContainsFunc(e.Names, func(n Naming) bool {
		return nameKey(n.Name) == nameKey(column) && len(n.Values) > 0
	})
}

// applyNames renames the imported columns all at once, so that names may be swapped.
func (d *Dataset) applyNames(names []Naming) {
	for i, c := range d.Columns {
		at := slices.IndexFunc(names, func(n Naming) bool { return nameKey(n.Original) == nameKey(c.Name) })
		if at >= 0 {
			d.Columns[i] = c.named(names[at])
		}
	}
}

func (c Column) named(n Naming) Column {
	c.Name = n.Name
	if len(n.Values) == 0 {
		return c
	}
	name := func(value string) string { return cmp.Or(n.Values[value], value) }
	named := Column{Name: n.Name, Kind: Category, Values: lists.Map(c.Values, name)}
	if c.Ratings != nil {
		ratings := *c.Ratings
		ratings.Levels = lists.Map(ratings.Levels, name)
		ratings.Numbers = nil
		named.Ratings = &ratings
	}
	return named
}
