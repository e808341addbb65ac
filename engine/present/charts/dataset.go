package charts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/sys/lists"
)

const (
	countPanels = 6  // on one page
	mostValues  = 10 // bars for one column
)

// census makes the figures of a dataset. It counts every photo, as the grid that a click filters shows them all.
type census struct {
	*dataset.Dataset
	unit words.Unit
}

func censusOf(d *dataset.Dataset) census { return census{d, words.UnitOf(d)} }

// Dataset lists the figures that describe a dataset's labels and people.
func Dataset(d *dataset.Dataset) (items []Item) {
	const (
		countsAbout = "How many faces carry each label or value. A rare one gives a detector little to learn from."
		pairsAbout  = "How often two labels are on the same face. A bright cell means that the row's label " +
			"seldom comes without the column's, so a detector may learn one in place of the other."
		perPersonAbout = "How many pictures there are of each person. People with many weigh more in every result."
		poseAbout      = "How far the heads are turned (yaw), nodded (pitch) and tilted (roll)."
	)
	c := censusOf(d)
	from := source{credit: d.Credit}
	given := c.with(func(col dataset.Column) bool { return !col.Measured })
	if len(given.Columns) > 0 {
		panels := given.countPanels()
		items = paged(from, "label-counts", "Label counts", countsAbout, panels, countPanels, c.labelCounts)
	}
	isCrossable := func(col dataset.Column) bool { return isFlag(col) || col.Kind == dataset.Category }
	if lists.Count(c.Columns, isCrossable) > 1 {
		items = append(items, from.item("co-occurrence", "Co-occurrence", pairsAbout, c.cooccurrence))
	}
	items = append(items, from.item("faces-per-subject", "Faces per person", perPersonAbout, c.perSubject))
	items[0] = items[0].asMain("")
	measured := c.with(func(col dataset.Column) bool { return col.Measured })
	if len(measured.Columns) == 0 {
		return items
	}
	return append(items, from.item("head-pose", "Head pose", poseAbout, func() View {
		v := c.labelCounts(measured.countPanels())
		v.Figure.Title = "Number of " + c.unit.Plural() + " at each head pose, in degrees"
		return v
	}))
}

// with returns the census of some columns.
func (c census) with(keep func(dataset.Column) bool) census {
	part := *c.Dataset
	part.Columns = lists.Keep(c.Columns, keep)
	return census{&part, c.unit}
}

// isFlag reports whether a column is present or absent on a face, as an action unit is.
func isFlag(c dataset.Column) bool { return c.Kind == dataset.Binary || c.Present != "" }

// share is the faces that meet a condition.
type share struct {
	name, condition string
	faces           []int
}

func (c census) flags() (shares []share) {
	for _, col := range lists.Keep(c.Columns, isFlag) {
		s := share{name: col.Name, condition: col.Name + cmp.Or(col.Present, "=1")}
		if col.Present == "" {
			s.faces = facesByValue(col.Values)["1"]
		} else {
			s.faces, _ = c.Where([]string{s.condition}) // its error says only that no face has it
		}
		shares = append(shares, s)
	}
	return shares
}

func facesByValue(values []string) map[string][]int {
	faces := map[string][]int{}
	for i, value := range values {
		if value != "" {
			faces[value] = append(faces[value], i)
		}
	}
	return faces
}

// sharesOf divides the faces by a column's known values, in natural order.
func sharesOf(column string, values []string) (shares []share) {
	faces := facesByValue(values)
	for _, value := range slices.SortedFunc(maps.Keys(faces), dataset.Compare) {
		shares = append(shares, share{value, column + "=" + value, faces[value]})
	}
	return shares
}

// commonest keeps the n largest shares, in their own order.
func commonest(shares []share, n int) []share {
	places := lists.UpTo(len(shares))
	slices.SortStableFunc(places, func(a, b int) int { return len(shares[b].faces) - len(shares[a].faces) })
	return lists.Pick(shares, slices.Sorted(slices.Values(lists.First(places, n))))
}

// tally is a bar of so many faces. A click on an empty one would leave nothing to show.
func (c census) tally(at float64, name string, count int, where ...string) estimate {
	pick := say("%s: %s (%s)", name, c.unit.Count(count), words.Percent(float64(count)/float64(len(c.Faces))))
	if count > 0 {
		pick.Where = where
	}
	return estimate{at, float64(count), noInterval, pick}
}

func (c census) bars(shares []share, counts figure.Axis, downwards bool) *plot {
	p := byCategory(words.Each(shares, func(s share) string { return s.name }), counts, downwards)
	var bars []estimate
	for i, s := range shares {
		bars = append(bars, c.tally(float64(i), s.condition, len(s.faces), s.condition))
	}
	p.addEstimates(figure.Series{Shape: figure.Bars}, bars...)
	return p
}

func (c census) countAxis() figure.Axis { return figure.Axis{Label: c.unit.Heading(), Whole: true} }

// countPanels puts off the counting. The yes-or-no labels share a panel, and each other column has its own.
func (c census) countPanels() (panels []func() panel) {
	flags := len(lists.Keep(c.Columns, isFlag))
	if flags > 0 {
		panels = append(panels, func() panel {
			return c.bars(c.flags(), figure.Axis{Whole: true}, flags <= mostRows).panel("Labels that are present")
		})
	}
	hasOwnPanel := func(col dataset.Column) bool { return !isFlag(col) && slices.ContainsFunc(col.Values, known) }
	for _, col := range lists.Keep(c.Columns, hasOwnPanel) {
		panels = append(panels, func() panel { return c.countColumn(col) })
	}
	return panels
}

func (c census) countColumn(col dataset.Column) panel {
	all := sharesOf(col.Name, col.Values)
	if col.Kind == dataset.Number && len(all) > 2 {
		return c.histogram(col).panel(col.Name)
	}
	title := col.Name
	if len(all) > mostValues {
		title += fmt.Sprintf(" (the commonest %d of %s)", mostValues, words.Whole(len(all)))
	}
	return c.bars(commonest(all, mostValues), figure.Axis{Whole: true}, true).panel(title)
}

func known(value string) bool { return value != "" }

func (c census) labelCounts(page []func() panel) View {
	panels := lists.Map(page, func(build func() panel) panel { return build() })
	columns := 0
	if len(panels) > 3 { // a journal's page would otherwise stack them all
		columns = 2
	}
	caption := fmt.Sprintf("Number of %s with each label or value, among all %s of %s. "+
		"One whose value is unknown is in no bar.", c.unit.Plural(), c.unit.Count(len(c.Faces)), c.Name)
	f := figure.Figure{Title: "Number of " + c.unit.Plural() + " with each label", Columns: columns, Caption: caption}
	return compose(f, panels...)
}
