package workspace

import (
	"regexp"
	"slices"
	"strings"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/project"
)

var (
	actionUnit  = regexp.MustCompile(`^AU\d+$`)
	viewColumn  = regexp.MustCompile(`(?i)^(view|pose)$`)
	bookkeeping = regexp.MustCompile(`(?i)^(view|pose|neutral|split|set|usage|session|take|shot)$`)
)

// IsActionUnit reports whether a label is named like one.
func IsActionUnit(label string) bool { return actionUnit.MatchString(label) }

// firstLabels are few enough for their charts to be read.
const firstLabels = 4

// withSuggestions fills in labels where none that exists is chosen, so that each page's main button works at once.
func withSuggestions(s project.State, p Prepared) project.State {
	var units, twoClass, others []string
	view := ""
	for _, c := range p.Columns {
		switch n := len(c.Levels); {
		case n < 2:
		case viewColumn.MatchString(c.Name) && n <= 12:
			view = c.Name
		case actionUnit.MatchString(c.Name):
			units = append(units, c.Name)
		case bookkeeping.MatchString(c.Name):
		case n == 2:
			twoClass = append(twoClass, c.Name)
		case n <= 12 || c.Kind == dataset.Number:
			others = append(others, c.Name)
		}
	}
	exists := func(label string) bool {
		name := strings.FieldsFunc(label, func(r rune) bool { return strings.ContainsRune("=<>!", r) })
		return p.Column(label).Name != "" || len(name) > 0 && p.Column(name[0]).Name != ""
	}
	s.Detect.Labels = slices.DeleteFunc(slices.Clone(s.Detect.Labels), func(label string) bool { return !exists(label) })
	switch {
	case len(s.Detect.Labels) > 0:
	case len(units) > 0:
		s.Detect.Delta = p.Neutrals > 0 // as in the margin paper
		for i := 0; i < len(units); i += (len(units) + firstLabels - 1) / firstLabels {
			s.Detect.Labels = append(s.Detect.Labels, units[i])
		}
	case len(twoClass) > 0:
		s.Detect.Labels = twoClass[:min(len(twoClass), 2)]
	default:
		s.Detect.Labels = others[:min(len(others), 1)]
	}
	if candidates := slices.Concat(twoClass, units); !exists(s.Orient.Label) && len(candidates) > 0 {
		s.Orient.Label, s.Orient.By = candidates[0], view
	}
	if !exists(s.Averages.By) {
		s.Averages.By = view
	}
	return s
}
