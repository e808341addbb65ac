package studies

import (
	"context"
	"fmt"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/sys/parallel"
)

// Application is the scoring of new photos with a detector.
type Application struct {
	Model  *detect.Model
	Data   *dataset.Dataset
	Where  []string
	Folder datafiles.Folder
	Table  string // the name of the file of scores
}

// Run writes the table, and returns what the user should be told.
func (a Application) Run(ctx context.Context, progress parallel.Progress) (notes []string, err error) {
	applied, err := a.Model.Apply(ctx, a.Data, a.Where, progress)
	if err != nil {
		return nil, err
	}
	accepted := 0
	for _, score := range applied.Scores {
		if a.Model.Accepts(score) {
			accepted++
		}
	}
	notes = append(notes, fmt.Sprintf("For %s, %d of %d faces were judged %q (a decision of 1) and the rest %q.",
		a.Model.Label, accepted, len(applied.Scores), a.Model.Positive, a.Model.Negative))
	const mostNamed = 5
	leftOut := applied.Cohort.LeftOut
	for _, o := range leftOut[:min(len(leftOut), mostNamed)] {
		notes = append(notes, "No score for "+o.File+" ("+o.Reason+").")
	}
	if len(leftOut) > mostNamed {
		note := fmt.Sprintf("%d photos in all have no score. The table's last column says why.", len(leftOut))
		notes = append(notes, note)
	}
	return notes, a.Folder.SaveTable(a.Table, datafiles.Applied(applied))
}
