package average

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
)

const (
	falseAlarms = 0.05 // the most that chance gives any warning, over all groups and columns together
	leastGap    = 0.15 // between two shares; in a large set, smaller ones are real but do not show in a face
	mostLevels  = 12   // a column of more words than this holds names or notes
)

// Confound is another column in which a group differs from the other groups, beyond chance.
type Confound struct {
	Group  string
	Column string
	Trait  string  // a value of the column, or a side of its median
	Inside Tally   // of the group
	Rest   Tally   // of the other groups
	People bool    // the tallies count people; otherwise photos
	P      float64 // corrected for all that was tried
}

// Tally counts those with a trait, of those for whom it is known.
type Tally struct{ With, Of int }

func (t *Tally) add(has bool) {
	t.Of++
	if has {
		t.With++
	}
}

func (t Tally) share() float64 { return float64(t.With) / float64(t.Of) }

// trait is a yes-or-no question about the samples.
type trait struct {
	column, name, opposite string // opposite is empty if the column has more than two sides
	known, has             func(sample int) bool
}

// confounds returns the strongest difference in each other column that has one, the strongest first.
func confounds(faces *study.Faces, by string, groups []study.Group) []Confound {
	if len(groups) < 2 {
		return nil
	}
	groupOf := slices.Repeat([]int{noGroup}, faces.Len())
	for n, g := range groups {
		for _, sample := range g.Samples {
			groupOf[sample] = n
		}
	}
	traits := traitsOf(faces, by, groupOf)
	first := 0
	if len(groups) == 2 { // the one's test is the other's
		first = 1
	}
	tests := float64(len(traits) * (len(groups) - first))
	type finding struct {
		trait
		group  int
		p, gap float64
	}
	strongest := map[string]finding{}
	for group := first; group < len(groups); group++ {
		people := drawPeople(faces, groupOf, group)
		for _, t := range traits {
			gap, p := people.compare(t)
			best, found := strongest[t.column]
			if p*tests < falseAlarms && (!found || p < best.p) {
				strongest[t.column] = finding{t, group, p, gap}
			}
		}
	}
	var all []Confound
	for _, f := range strongest {
		if f.gap < 0 && f.opposite != "" {
			f.trait = f.reversed()
		}
		c := tally(faces, groupOf, f.group, f.trait)
		c.Group = groups[f.group].Name
		c.P = f.p * tests
		all = append(all, c)
	}
	slices.SortFunc(all, func(a, b Confound) int {
		return cmp.Or(cmp.Compare(a.P, b.P), cmp.Compare(a.Column, b.Column))
	})
	return all
}

const noGroup = -1

func (t trait) reversed() trait {
	has := func(sample int) bool { return !t.has(sample) }
	return trait{column: t.column, name: t.opposite, opposite: t.name, known: t.known, has: has}
}

// traitsOf lists the questions that the user's other columns put. The head's measured angles are not among them:
// they follow any grouping by view, and in a frontal set a degree or two would be called a difference.
func traitsOf(faces *study.Faces, by string, groupOf []int) (traits []trait) {
	grouping, _ := faces.Data.Column(by) // the groups came from it
	for i := range faces.Data.Columns {
		column := &faces.Data.Columns[i]
		if column.Name == grouping.Name || column.Measured {
			continue
		}
		value := func(sample int) string { return column.Values[faces.Rows[sample]] }
		known := func(sample int) bool { return groupOf[sample] != noGroup && value(sample) != "" }
		seen := map[string]bool{}
		for sample := range faces.Rows {
			if known(sample) {
				seen[value(sample)] = true
			}
		}
		levels := slices.SortedFunc(maps.Keys(seen), dataset.Compare)
		is := func(level, opposite string) trait {
			has := func(sample int) bool { return value(sample) == level }
			return trait{column: column.Name, name: level, opposite: opposite, known: known, has: has}
		}
		switch {
		case len(levels) < 2:
		case len(levels) == 2:
			traits = append(traits, is(levels[0], levels[1]))
		case column.Kind == dataset.Number:
			numbers := lists.Pick(column.Measures(), faces.Rows)
			traits = append(traits, aboveMedian(column.Name, numbers, known)...)
		case len(levels) <= mostLevels:
			for _, level := range levels {
				traits = append(traits, is(level, ""))
			}
		}
	}
	return traits
}

func aboveMedian(column string, numbers []float64, known func(int) bool) []trait {
	var sorted []float64
	for sample, number := range numbers {
		if known(sample) {
			sorted = append(sorted, number)
		}
	}
	slices.Sort(sorted)
	top, _ := slices.BinarySearch(sorted, sorted[len(sorted)-1])
	if top == 0 { // one number, spelled in several ways
		return nil
	}
	cut := sorted[min((len(sorted)-1)/2, top-1)] // something must lie above it
	next := sorted[slices.IndexFunc(sorted, func(number float64) bool { return number > cut })]
	written := fmt.Sprint(roundedUp(cut, next))
	has := func(sample int) bool { return numbers[sample] > cut }
	return []trait{{column: column, name: "above " + written, opposite: written + " or below", known: known, has: has}}
}

// roundedUp returns the number with the fewest decimals that is at least low, and below high.
func roundedUp(low, high float64) float64 {
	for scale := 1.0; scale < 1e9; scale *= 10 {
		rounded := math.Ceil(low*scale) / scale
		if rounded >= low && rounded < high {
			return rounded
		}
	}
	return low
}

// tally counts people if each lies on one side and has one answer, and otherwise photos.
func tally(faces *study.Faces, groupOf []int, group int, t trait) Confound {
	type answer struct{ inside, has bool }
	var photos []answer
	people := map[int32]answer{}
	c := Confound{Column: t.column, Trait: t.name, People: faces.SubjectsKnown}
	for sample, person := range faces.SubjectOf {
		if t.known(sample) {
			this := answer{groupOf[sample] == group, t.has(sample)}
			earlier, seen := people[person]
			c.People = c.People && (!seen || earlier == this)
			people[person] = this
			photos = append(photos, this)
		}
	}
	counted := photos
	if c.People {
		counted = slices.Collect(maps.Values(people))
	}
	for _, a := range counted {
		if a.inside {
			c.Inside.add(a.has)
		} else {
			c.Rest.add(a.has)
		}
	}
	return c
}

// Warning says in which other columns the groups differ; it is empty if they do in none.
func (r *Result) Warning() string {
	if len(r.Confounds) == 0 {
		return ""
	}
	c := r.Confounds[0]
	counted := "photos"
	if c.People {
		counted = "people"
	}
	rest := "the other groups"
	if len(r.Groups) == 2 {
		rest = "the other group"
	}
	text := fmt.Sprintf("The groups differ in %s too: it is %s for %d of the %d %s in “%s”, and %d of the %d in %s.",
		c.Column, c.Trait, c.Inside.With, c.Inside.Of, counted, study.GroupName(r.Settings.By, c.Group),
		c.Rest.With, c.Rest.Of, rest)
	const mostNamed = 4
	for i, other := range r.Confounds[1:min(len(r.Confounds), mostNamed)] {
		if i == 0 {
			text += " They also differ in " + other.Column
		} else {
			text += ", " + other.Column
		}
	}
	switch {
	case len(r.Confounds) > mostNamed:
		text += fmt.Sprintf(" and %d more.", len(r.Confounds)-mostNamed)
	case len(r.Confounds) > 1:
		text += "."
	}
	return text + " What sets the averages apart may come from that."
}
