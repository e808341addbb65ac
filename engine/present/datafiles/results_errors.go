package datafiles

import (
	"strconv"
	"strings"

	"gaborscope/engine/data/table"
	"gaborscope/engine/numeric/eval"
	"gaborscope/engine/study"
	"gaborscope/engine/study/detect"
)

// groupErrors are those among the faces with one value of a column.
type groupErrors struct {
	Column string `json:"column"`
	Value  string `json:"value"`
	study.Errors
}

func errorsBy(groupings []study.Grouping, c *study.Cohort, outcomes []study.Outcome, b eval.Bootstrap) []groupErrors {
	var all []groupErrors
	for _, g := range groupings {
		for group, own := range g.Divide(outcomes) {
			if len(own) > 0 {
				all = append(all, groupErrors{g.Column, g.Names[group], c.Errors(own, b)})
			}
		}
	}
	return all
}

func confusions(r *detect.Result) (all []detect.Confusion) {
	for _, choice := range r.Choices() {
		for _, set := range r.Sets() {
			c, _ := r.Confusion(choice, set.Name)
			all = append(all, c)
		}
	}
	return all
}

// Suspects lists the faces whose label the best detector doubts, the most doubtful first.
func Suspects(r *detect.Result) *table.Table {
	t := &table.Table{Header: strings.Fields("file label score subject labelled features doubt")}
	for _, s := range r.Suspects() {
		t.Rows = append(t.Rows, []string{
			r.Cohort.Files[s.Sample], s.Label.Name, number(s.Detector.Scores[s.Sample]), r.Cohort.Subject(s.Sample),
			s.Labelled(), s.Detector.Features, strconv.FormatFloat(s.Doubt, 'f', 3, 64),
		})
	}
	return t
}
