package predict

import (
	"math"

	"gaborscope/engine/study/agreement"
	"gaborscope/engine/study/regress"
)

// ceiling is the square root of the reliability of the raters' mean, among the tested faces.
// It is unknown once controls have removed a part of what the raters agree on.
func (r *run) ceiling(t regress.Tested) float64 {
	column, err := r.faces.Data.Column(t.Column)
	if err != nil || column.Ratings == nil || len(r.Settings.Controls) > 0 {
		return 0
	}
	rows := make([]int, len(t.Samples))
	for i, sample := range t.Samples {
		rows[i] = r.faces.Rows[sample]
	}
	icc, known := agreement.Reliability(column.Ratings, rows)
	if !known || !(icc.Consistency.Value > 0) {
		return 0
	}
	return math.Sqrt(icc.Consistency.Value)
}
