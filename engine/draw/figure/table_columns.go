package figure

import "slices"

// NumericColumns says of each column whether it holds numbers, and so is set to the right. The first names the rows.
func (t *Table) NumericColumns() []bool {
	numeric := make([]bool, t.columns())
	for c := 1; c < len(numeric); c++ {
		numeric[c] = !slices.ContainsFunc(t.Rows, func(row []string) bool { return isWords(item(row, c)) })
	}
	return numeric
}
