package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
)

// mostLevels is the most values of one label that are listed with their counts.
const mostLevels = 8

// summary describes a dataset. It names no folder, since a report is passed on.
type summary struct {
	Text   string
	Labels *table // nil if there are none
}

func summarise(d *dataset.Dataset) *summary {
	if d == nil {
		return nil
	}
	people, excluded := map[string]bool{}, 0
	for _, f := range d.Faces {
		people[f.Subject] = true
		if f.Excluded {
			excluded++
		}
	}
	unit := words.UnitOf(d)
	known := d.SubjectFrom != ""
	ofPeople := words.If(known, " of "+words.Count(len(people), "person"))
	s := &summary{Text: words.Paragraph(
		fmt.Sprintf("The dataset %s holds %s%s.", d.Name, unit.Count(len(d.Faces)), ofPeople),
		words.If(d.HasClips(), "They come from "+d.CountFiles()+"."),
		words.If(d.Synthetic, "The faces are synthetic: they show no real people."),
		words.If(d.Layout != "", "It was read in the "+d.Layout+" layout."),
		words.If(!known, "Nothing says who is in each file, so each counts as a different person."),
		words.If(excluded > 0, "Excluded from every study: "+unit.Count(excluded)+"."))}
	labels := figure.Table{Header: []string{"Label", "Values (" + unit.Plural() + ")", "Unknown"}}
	for _, c := range d.Columns {
		counts := map[string]int{}
		for _, value := range c.Values {
			counts[value]++
		}
		labels.Rows = append(labels.Rows, []string{c.Name, describeValues(c, counts), words.Whole(counts[""])})
	}
	if len(labels.Rows) > 0 {
		s.Labels = newTable(&labels)
	}
	return s
}

func describeValues(c dataset.Column, counts map[string]int) string {
	levels := c.Levels()
	switch {
	case len(levels) <= mostLevels:
		counted := func(level string) string { return level + " (" + words.Whole(counts[level]) + ")" }
		return strings.Join(words.Each(levels, counted), ", ")
	case c.Kind == dataset.Number:
		return "numbers from " + shortened(levels[0]) + " to " + shortened(levels[len(levels)-1])
	}
	return words.Count(len(levels), "different value")
}

// shortened rounds a long fraction, such as a mean rating, and leaves whole numbers alone.
func shortened(value string) string {
	number, err := strconv.ParseFloat(value, 64)
	if err == nil && number != math.Trunc(number) && math.Abs(number) < 100 {
		return words.Rounded(number)
	}
	return value
}
