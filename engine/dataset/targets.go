package dataset

import (
	"fmt"
	"math"
	"slices"

	"gaborscope/engine/internal/lists"
)

// MaxTargets is the most detectors that one label may give.
const MaxTargets = 200

// Targets turns a label into yes-or-no questions about the given faces (nil for
// all); every other face is Unknown. The label is a condition, as for Where, or
// a column. Two values give one target, with 1 or else the first value positive;
// more give one for each value. Numbers split at the median of those faces, and
// action-unit intensities at Column.Present. Each target has both classes.
func (d *Dataset) Targets(label string, rows []int) ([]Target, error) {
	if rows == nil {
		rows = lists.UpTo(len(d.Faces))
	}
	targets, err := d.targets(label, rows)
	if err != nil {
		return nil, err
	}
	for i, t := range targets {
		targets[i].Label = label
		if !slices.Contains(t.Truth, Positive) || !slices.Contains(t.Truth, Negative) {
			return nil, fmt.Errorf("%s puts all the chosen faces in one class; a detector needs faces of both, so choose another label or more faces", t.Name)
		}
	}
	return targets, nil
}

func (d *Dataset) targets(label string, rows []int) ([]Target, error) {
	column, err := d.Column(label)
	if err != nil && conditionForm.MatchString(label) {
		c, err := d.parseCondition(label)
		if err != nil {
			return nil, err
		}
		return []Target{c.target(c.String(), rows)}, nil
	}
	if err != nil {
		return nil, err
	}
	chosen := Column{Kind: column.Kind, Values: pick(column.Values, rows)}
	levels := chosen.Levels()
	switch {
	case len(levels) == 0:
		return nil, fmt.Errorf("none of the chosen faces has a value for %s; fill in that column or choose another label", column.Name)
	case len(levels) == 1:
		return nil, fmt.Errorf("%s has only one value (%s) among the chosen faces; a detector needs two classes, so choose another label or more faces", column.Name, levels[0])
	case column.Present != "":
		c, err := d.parseCondition(column.Name + column.Present)
		if err != nil {
			return nil, err
		}
		return []Target{c.target(column.Name, rows)}, nil
	case len(levels) == 2:
		if levels[1] == "1" {
			slices.Reverse(levels)
		}
		t := condition{column: column, operator: "=", value: levels[0]}.target(column.Name, rows)
		t.Negative = levels[1]
		return []Target{t}, nil
	case column.Kind == Number:
		return []Target{medianTarget(column, rows)}, nil
	case len(levels) > MaxTargets:
		return nil, fmt.Errorf("%s has %d different values, too many for a detector each; name one, as in %s=%s", column.Name, len(levels), column.Name, levels[0])
	}
	targets := make([]Target, len(levels))
	for i, level := range levels {
		c := condition{column: column, operator: "=", value: level}
		targets[i] = c.target(c.String(), rows)
	}
	return targets, nil
}

// classWords describe the positive and the negative class of each operator.
var classWords = map[string][2]string{
	"=": {"%s", "not %s"}, "!=": {"not %s", "%s"},
	">": {"above %s", "%s or below"}, "<=": {"%s or below", "above %s"},
	"<": {"below %s", "%s or above"}, ">=": {"%s or above", "below %s"},
}

func (c condition) target(name string, rows []int) Target {
	words := classWords[c.operator]
	t := Target{
		Name: name, Column: c.column.Name, Truth: make([]Truth, len(c.column.Values)),
		Positive: fmt.Sprintf(words[0], c.value), Negative: fmt.Sprintf(words[1], c.value),
	}
	for _, face := range rows {
		t.Truth[face] = c.truth(face)
	}
	return t
}

func medianTarget(column *Column, rows []int) Target {
	var numbers []float64
	for _, face := range rows {
		if number, ok := parseNumber(column.Values[face]); ok {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	n := len(numbers)
	c := condition{column: column, operator: ">", bound: (numbers[(n-1)/2] + numbers[n/2]) / 2}
	if c.bound == numbers[n-1] { // nothing lies above it
		c.operator = ">="
	}
	c.value = "the median, " + formatNumber(rounded(c.bound))
	t := c.target(column.Name, rows)
	if c.operator == ">" {
		t.Negative = "at or below " + c.value
	} else {
		t.Positive = "at " + c.value
	}
	return t
}

// rounded keeps a computed number short enough to read.
func rounded(number float64) float64 { return math.Round(number*1e6) / 1e6 }

func pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = all[index]
	}
	return picked
}
