package app

import (
	"fmt"

	"fyne.io/fyne/v2/container"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
)

// onlyIf adds controls that show only while something holds.
func (f *form) onlyIf(holds func() bool, add func()) {
	outer := f.into
	section := container.NewVBox()
	f.into = section
	add()
	f.into = outer
	f.add(section)
	f.syncs = append(f.syncs, func() {
		if section.Visible() != holds() {
			setVisible(section, holds())
			f.content.Refresh()
		}
	})
}

// averageGroups chooses a column and, if it holds numbers, how they make groups.
func (f *form) averageGroups() {
	isNumber := func(column string) bool { return f.ws.Column(column).Kind == dataset.Number }
	groupedBy := setting[string]{
		get: func(s *project.State) string { return averageSettings.get(s).By },
		set: func(s *project.State, column string) {
			settings := averageSettings.get(s)
			settings.By = column
			if !isNumber(column) {
				settings.Division = average.Division{}
			}
			averageSettings.set(s, settings)
		},
	}
	division := inside(averageSettings, func(s *average.Settings) *average.Division { return &s.Division })
	choice(f, "For each", groupedBy, f.columns("(all faces together)", varies))
	f.onlyIf(func() bool { return isNumber(read(f, groupedBy)) }, func() {
		choice(f, "Divided into", division, f.divisions)
	})
	extremes := inside(division, func(d *average.Division) *int { return &d.Extremes })
	atLeastOne := setting[int]{extremes.get, func(s *project.State, n int) { extremes.set(s, max(n, 1)) }}
	f.onlyIf(func() bool { return read(f, extremes) > 0 }, func() { number(f, "How many of each", atLeastOne) })
}

func (f *form) divisions() []option[average.Division] {
	settings := read(f, averageSettings)
	usual := "each value"
	ranges := []int{2, 3, 4, 5, 6, 8, 10}
	if len(f.ws.Column(settings.By).Levels) > study.MostValues {
		usual = "two halves"
		ranges = ranges[1:]
	}
	extremes := settings.Extremes
	if extremes == 0 {
		const mostOffered = 20
		extremes = min(max(f.ws.Data.People()/4, 1), mostOffered)
	}
	options := []option[average.Division]{
		{usual, average.Division{}},
		{"lowest, highest", average.Division{Extremes: extremes}},
	}
	for _, n := range ranges {
		options = append(options, option[average.Division]{fmt.Sprint(n, " ranges"), average.Division{Ranges: n}})
	}
	return options
}
