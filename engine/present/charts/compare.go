package charts

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/compare"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/vision/measure"
)

// Comparison plots two columns against each other.
func Comparison(faces *study.Faces, r *compare.Result, dress Dress) Scatter {
	c := &cloud{faces: faces, Dress: dress}
	specks := photoSpecks(r)
	item := Item{ID: "plot", Name: "Plot", About: "Each point is a face.", Main: true, Finding: words.Compared(r)}

	f := figure.Figure{Title: cmp.Or(titleOf(r.Y), r.Y.Name) + " by " + words.ColumnTitle(r.X)}
	if r.Means != nil {
		specks = c.personSpecks(r)
		item.About = "Each point is one person's mean."
		f.Key = "Each point is one person. The line is their mean, with its 95% interval at the end."
	}
	jitter(specks, r)
	c.X = axisOf(r.X, specks, func(s speck) float64 { return s.x })
	c.Y = axisOf(r.Y, specks, func(s speck) float64 { return s.y })
	read := func(s speck) Pick { return say("%s: %s, %s", c.named(s), valueAt(r.X, s.x), valueAt(r.Y, s.y)) }
	c.sprinkle(specks, read)
	if r.Untested == compare.OverTime {
		item.About, c.X.Label = "Each point is a frame.", "Time (s)"
		c.join(photoSpecks(r), read)
	}
	c.addMeans(r)
	f.Caption = words.Paragraph(slices.Concat([]string{item.About, item.Finding}, words.Confounds(r.About()))...)
	return c.scatter(item, f)
}

// titleOf is empty unless the column is a measure.
func titleOf(c compare.Column) string {
	m, isMeasure := measure.Named(c.Name)
	return words.If(isMeasure && c.Measured, m.Title)
}

func photoSpecks(r *compare.Result) []speck {
	return lists.Map(r.Samples, func(sample int) speck {
		return speck{x: r.X.Values[sample], y: r.Y.Values[sample], samples: []int{sample}}
	})
}

// personSpecks has one for each person in each group, and more only where their photos differ in colour.
func (c *cloud) personSpecks(r *compare.Result) (specks []speck) {
	places := map[[3]int]int{}
	for _, sample := range r.Samples {
		key := [3]int{int(c.faces.SubjectOf[sample]), int(r.X.Values[sample]), c.group(sample)}
		place, seen := places[key]
		if !seen {
			place = len(specks)
			places[key] = place
			specks = append(specks, speck{x: r.X.Values[sample]})
		}
		specks[place].samples = append(specks[place].samples, sample)
	}
	for i, s := range specks {
		specks[i].y = stat.Mean(lists.Pick(r.Y.Values, s.samples), nil)
	}
	return specks
}

// The share of a group's width that its points take, and how far to their right its mean stands.
const groupWidth, meanAside = 0.6, 0.38

// jitter moves the points of a group apart. Steps of the golden ratio part those that are next in height.
func jitter(specks []speck, r *compare.Result) {
	slices.SortStableFunc(specks, func(a, b speck) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) })
	aside := func(steps float64) float64 { return groupWidth * (steps - math.Floor(steps) - 0.5) }
	for i := range specks {
		if r.X.Groups != nil {
			specks[i].x += aside(0.5+float64(i)*math.Phi) - 0.05
		}
		if r.Y.Groups != nil {
			specks[i].y += aside(0.5 + float64(i)*math.Sqrt2)
		}
	}
}

func axisOf(c compare.Column, specks []speck, of func(speck) float64) figure.Axis {
	axis := figure.Axis{Label: c.Name, Categories: c.Groups}
	if m, isMeasure := measure.Named(c.Name); isMeasure && c.Measured {
		axis.Label = m.Label()
	}
	if c.Groups == nil {
		axis.Min, axis.Max = spanOf(specks, of)
	}
	return axis
}

func valueAt(c compare.Column, at float64) string {
	if c.Groups != nil {
		return c.Name + " " + c.Groups[int(math.Round(at))]
	}
	return words.ColumnTitle(c) + " " + words.Signed(at)
}

// join draws a line through each run of a clip's frames, which must be in order.
func (c *cloud) join(specks []speck, read func(speck) Pick) {
	byColour := map[int][]speck{}
	gap := speck{x: math.NaN(), y: math.NaN()}
	for _, s := range specks {
		colour, row := c.group(s.samples[0]), c.faces.Rows[s.samples[0]]
		line := byColour[colour]
		if line != nil && (c.faces.Data.Leads(row) || c.faces.Rows[line[len(line)-1].samples[0]] != row-1) {
			line = append(line, gap)
		}
		byColour[colour] = append(line, s)
	}
	for _, colour := range slices.Sorted(maps.Keys(byColour)) {
		c.addSpecks(figure.Series{Shape: figure.Line, Colour: colour}, byColour[colour], read)
	}
}

func (c *cloud) addMeans(r *compare.Result) {
	var means, levels []estimate
	for group, m := range r.Means {
		if len(m.People) == 0 {
			continue
		}
		pick := say("%s: mean %s (95%% interval %s) of %s", r.X.Groups[group], words.Signed(m.Value),
			words.SignedRange(m.Interval), words.Count(len(m.People), "person"))
		means = append(means, estimate{float64(group) + meanAside, m.Value, m.Interval, pick})
		for _, aside := range []float64{-meanAside, meanAside, math.NaN()} {
			levels = append(levels, estimate{float64(group) + aside, m.Value, noInterval, pick})
		}
		if !math.IsNaN(m.Interval.Low) {
			c.Y.Min, c.Y.Max = min(c.Y.Min, m.Interval.Low), max(c.Y.Max, m.Interval.High)
		}
	}
	if means != nil {
		c.addEstimates(figure.Series{Shape: figure.Points, Colour: black}, means...)
		c.addEstimates(figure.Series{Shape: figure.Line, Colour: black}, levels...)
	}
}

// ComparisonTables lists the groups' means, and the test of each pair of them.
func ComparisonTables(faces *study.Faces, r *compare.Result) (items []Item) {
	from := source{credit: faces.Credit}
	title := words.ColumnTitle(r.Y) + " by " + r.X.Name
	if r.Means != nil {
		const about = "Each person counts once in a group's mean, however many photos they have."
		items = append(items, from.item("means", "Means", about, func() View {
			t := figure.Table{Header: []string{r.X.Name, "People", "Mean", "95% interval"}}
			for group, m := range r.Means {
				if len(m.People) > 0 {
					t.Rows = append(t.Rows, []string{
						r.X.Groups[group], words.Whole(len(m.People)), words.Signed(m.Value),
						words.SignedRange(m.Interval),
					})
				}
			}
			return tableView("Mean "+title, about, t)
		}))
	}
	if r.Gaps != nil {
		const about = "Each p has Holm's correction for the number of pairs. The intervals are not corrected."
		items = append(items, from.item("differences", "Differences", about, func() View {
			t := figure.Table{Header: []string{"Groups", "Difference", "95% interval", "p", "Test"}}
			for _, g := range r.Gaps {
				t.Rows = append(t.Rows, []string{
					r.X.Groups[g.To] + " − " + r.X.Groups[g.From], words.Signed(g.Gap), words.SignedRange(g.Interval),
					words.Chance(g.Corrected), words.GapTest(g),
				})
			}
			return tableView("Differences in "+title, about, t)
		}))
	}
	return items
}
