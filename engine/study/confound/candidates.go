package confound

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
)

// mostLevels is the most words that a column may have. One with more holds names or notes.
const mostLevels = 12

// candidate is something that a label might go with: a number, or the trait of having one value of a column.
type candidate struct {
	name     string
	measured bool
	ranks    []float64 // from 0 to 1, and just those for a trait; NaN where unknown

	numbers  []float64
	leastGap float64 // between two means; a smaller one may be real, but does not show in a face

	value, opposite string // opposite is empty if the column has more than two values
}

func (c candidate) isTrait() bool         { return c.numbers == nil }
func (c candidate) known(sample int) bool { return !math.IsNaN(c.ranks[sample]) }
func (c candidate) has(sample int) bool   { return c.ranks[sample] == 1 }

// facing returns the trait or its opposite, whichever is commoner on the side that is 1.
func (c candidate) facing(direction float64) candidate {
	if direction < 0 && c.opposite != "" {
		c.value, c.opposite = c.opposite, c.value
		c.ranks = lists.Map(c.ranks, func(has float64) float64 { return 1 - has })
	}
	return c
}

func candidatesOf(faces *study.Faces, ignored []string) (all []candidate) {
	isIgnored := func(name string) bool { // an action unit goes with its own intensity, and that is no news
		return slices.Contains(lists.Map(ignored, dataset.GradedLabel), dataset.GradedLabel(name))
	}
	for _, column := range faces.Data.Columns {
		if !column.Measured && !isIgnored(column.Name) {
			all = append(all, ofColumn(faces, column)...)
		}
	}
	wanted := slices.DeleteFunc(study.Circumstances(), func(c study.Circumstance) bool {
		own, err := faces.Data.Column(string(c))
		return isIgnored(string(c)) || err == nil && !own.Measured
	})
	for n, numbers := range faces.Measure(wanted...) {
		c := wanted[n]
		if measured := known(numbers); len(measured) > 0 {
			least := leastGapIn(c, stat.Mean(measured, nil))
			all = append(all,
				candidate{name: string(c), measured: true, ranks: ranked(numbers), numbers: numbers, leastGap: least})
		}
	}
	return all
}

// leastGapIn is 2 degrees, grey levels or per cent.
func leastGapIn(c study.Circumstance, mean float64) float64 {
	const least = 2
	if c == study.FaceSize {
		return least * mean / 100
	}
	return least
}

func ofColumn(faces *study.Faces, column dataset.Column) (candidates []candidate) {
	values := lists.Pick(column.Values, faces.Rows)
	counts := cell.Tally(values)
	filled := lists.Count(values, func(value string) bool { return value != "" })
	levels := slices.SortedFunc(maps.Keys(counts), dataset.Compare)
	trait := func(level, opposite string) candidate {
		has := func(value string) float64 {
			switch value {
			case "":
				return math.NaN()
			case level:
				return 1
			}
			return 0
		}
		return candidate{name: column.Name, ranks: lists.Map(values, has), value: level, opposite: opposite}
	}
	usual := slices.IndexFunc(levels, func(level string) bool { return 2*counts[level] > filled })
	switch {
	case len(levels) < 2:
	case len(levels) == 2:
		candidates = append(candidates, trait(levels[0], levels[1]))
	case column.Kind == dataset.Number && usual >= 0: // so many ties would spoil a test of ranks
		candidates = append(candidates, trait(levels[usual], "not "+levels[usual]))
	case column.Kind == dataset.Number:
		numbers := lists.Pick(column.Measures(), faces.Rows)
		candidates = append(candidates, candidate{name: column.Name, ranks: ranked(numbers), numbers: numbers})
	case len(levels) <= mostLevels:
		for _, level := range levels {
			candidates = append(candidates, trait(level, ""))
		}
	}
	return candidates
}
