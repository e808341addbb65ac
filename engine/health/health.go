// Package health lists what deserves a second look in a dataset before it is studied.
package health

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gaborscope/engine/crops"
	"gaborscope/engine/dataset"
)

// The kinds of finding that come from the labels. Package crops has those that come from the pictures.
const (
	NoNeutral = "no neutral"
	RareLabel = "rare label"
)

const (
	fewestPeople = 3  // one to test, and more than one to learn from
	mostValues   = 12 // a column with more is an identifier or a measurement, not a label to detect
)

// Check returns the findings by face, those about its picture first.
func Check(ctx context.Context, d *dataset.Dataset, set *crops.Set) ([]crops.Finding, error) {
	findings, err := crops.Health(ctx, d, set)
	if err != nil {
		return nil, err
	}
	usable := func(i int) bool { return set.Usable(i) && !d.Faces[i].Excluded }
	findings = append(findings, withoutNeutral(d, usable)...)
	for _, column := range d.Columns {
		findings = append(findings, rareValues(d, column, usable)...)
	}
	slices.SortStableFunc(findings, func(a, b crops.Finding) int { return cmp.Compare(a.Face, b.Face) })
	return findings, nil
}

// withoutNeutral finds nothing in a dataset that has no neutral faces at all.
func withoutNeutral(d *dataset.Dataset, usable func(int) bool) (findings []crops.Finding) {
	if !slices.ContainsFunc(d.Faces, func(f dataset.Face) bool { return f.Neutral }) {
		return nil
	}
	for i, neutral := range d.Neutrals(usable) {
		if f := d.Faces[i]; neutral < 0 && !f.Neutral && usable(i) {
			findings = append(findings, crops.Finding{Face: i, Kind: NoNeutral, Detail: "subject " + f.Subject + " has no usable neutral face for this photo"})
		}
	}
	return findings
}

func rareValues(d *dataset.Dataset, column dataset.Column, usable func(int) bool) (findings []crops.Finding) {
	if column.Kind == dataset.Number {
		return nil
	}
	people := map[string][]string{} // by value, and no more than are needed
	for i, value := range column.Values {
		known, subject := people[value], d.Faces[i].Subject
		if value != "" && usable(i) && len(known) < fewestPeople && !slices.Contains(known, subject) {
			people[value] = append(known, subject)
		}
		if len(people) > mostValues {
			return nil
		}
	}
	for i, value := range column.Values {
		if n := len(people[value]); value != "" && usable(i) && n < fewestPeople {
			who := [...]string{1: "one person", 2: "two people"}[n]
			findings = append(findings, crops.Finding{Face: i, Kind: RareLabel, Detail: fmt.Sprintf("%s is %s for only %s", column.Name, value, who)})
		}
	}
	return findings
}

// Problems returns each face's findings as one text, which is empty or opens with a kind.
func Problems(findings []crops.Finding, faces int) []string {
	problems := make([]string, faces)
	for _, f := range findings {
		if problems[f.Face] != "" {
			problems[f.Face] += "; "
		}
		problems[f.Face] += f.Kind + ": " + f.Detail
	}
	return problems
}
