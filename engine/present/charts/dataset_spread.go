package charts

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/sys/lists"
)

const (
	mostBins   = 20
	mostPeople = 120 // that are drawn, or selected by a click, one by one
)

// binEdges returns round numbers from at or below least to above most.
func binEdges(least, most float64, whole bool) []float64 {
	rough := (most - least) / mostBins
	if rough == 0 || whole {
		rough = max(rough, 1)
	}
	exponent := int(math.Floor(math.Log10(rough)))
	digit := 10.0
	for _, smaller := range []float64{5, 2, 1} {
		if smaller*math.Pow10(exponent) >= rough {
			digit = smaller
		}
	}
	var edges []float64
	for n := math.Floor(least/(digit*math.Pow10(exponent))) - 1; len(edges) < 2*mostBins; n++ {
		// Reading the edge as a decimal gives the very number that a condition will compare with.
		edge, _ := strconv.ParseFloat(fmt.Sprintf("%.0fe%d", n*digit, exponent), 64)
		if edge <= least {
			edges = edges[:0]
		}
		edges = append(edges, edge)
		if edge > most || n+1 == n {
			break
		}
	}
	return edges
}

// binned draws a histogram of sorted values. bar describes those from one place in the list up to another.
func binned(sorted []float64, bar func(low, high float64, from, to int) estimate) *plot {
	var bars []estimate
	whole := !slices.ContainsFunc(sorted, func(v float64) bool { return v != math.Trunc(v) })
	edges := binEdges(sorted[0], sorted[len(sorted)-1], whole)
	for i, high := range edges[1:] {
		low := edges[i]
		from, _ := slices.BinarySearch(sorted, low)
		to, _ := slices.BinarySearch(sorted, high)
		b := bar(low, high, from, to)
		b.at = (low + high) / 2
		if high-low == 1 && whole { // such values stand on their own ticks
			b.at = low
		}
		bars = append(bars, b)
	}
	p := &plot{Chart: figure.Chart{Y: figure.Axis{Whole: true}}}
	p.addEstimates(figure.Series{Shape: figure.Bars}, bars...)
	return p
}

func plain(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func (c census) histogram(col dataset.Column) *plot {
	var numbers []float64
	for _, value := range col.Values {
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return binned(numbers, func(low, high float64, from, to int) estimate {
		name := fmt.Sprintf("%s from %s to under %s", col.Name, plain(low), plain(high))
		return c.tally(0, name, to-from, col.Name+">="+plain(low), col.Name+"<"+plain(high))
	})
}

func (c census) perSubject() View {
	people := sharesOf("subject", words.Each(c.Faces, func(f dataset.Face) string { return f.Subject }))
	f := figure.Figure{Title: c.unit.Heading() + " of each person", Caption: words.Paragraph(
		fmt.Sprintf("Number of %s of each of the %s in %s.", c.unit.Plural(),
			words.Count(len(people), "person"), c.Name),
		words.If(c.SubjectFrom == "", "No subject column is known, so each file counts as a different person."))}
	if len(people) <= mostPeople {
		p := c.bars(people, c.countAxis(), false)
		p.X.Label = "Person"
		p.fromZero()
		return compose(f, p.panel(""))
	}
	slices.SortStableFunc(people, func(a, b share) int { return len(a.faces) - len(b.faces) })
	counts := lists.Map(people, func(person share) float64 { return float64(len(person.faces)) })
	p := binned(counts, func(low, high float64, from, to int) estimate {
		many := plain(low) + words.If(high-low > 1, " to "+plain(high-1))
		pick := say("%s with %s %s", words.Count(to-from, "person"), many, c.unit.Plural())
		if to-from <= mostPeople {
			pick.Where = words.Each(people[from:to], func(s share) string { return s.condition })
		}
		return estimate{value: float64(to - from), interval: noInterval, pick: pick}
	})
	p.X, p.Y.Label = figure.Axis{Label: c.unit.Heading() + " of one person", Whole: true}, "People"
	return compose(f, p.panel(""))
}
