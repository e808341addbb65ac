package demo

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
)

func labelsTable(records []record) ([]byte, error) {
	rows := [][]string{slices.Concat(
		[]string{"file", "subject", "view", "neutral", "group"},
		unitNames[:],
		[]string{"left_eye_x", "left_eye_y", "right_eye_x", "right_eye_y"},
	)}
	for _, r := range records {
		row := []string{r.file, r.subject, r.view, flag(r.expression == expression{}), r.group}
		for _, intensity := range r.expression {
			row = append(row, flag(intensity > 0))
		}
		for _, coordinate := range []float64{r.eyes.Left.X, r.eyes.Left.Y, r.eyes.Right.X, r.eyes.Right.Y} {
			row = append(row, strconv.FormatFloat(coordinate, 'f', 2, 64))
		}
		rows = append(rows, row)
	}
	var table bytes.Buffer
	err := csv.NewWriter(&table).WriteAll(rows)
	return table.Bytes(), err
}

func flag(set bool) string {
	if set {
		return "1"
	}
	return "0"
}
