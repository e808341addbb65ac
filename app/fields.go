package app

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"gaborscope/app/workspace"
	"gaborscope/engine/angles"
	"gaborscope/engine/dataset"
	"gaborscope/engine/face"
	"gaborscope/engine/gabor"
	"gaborscope/engine/hog"
	"gaborscope/engine/orient"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/widgets"
)

// These are the groups of controls that several pages share.

// columns lists the labels that keep suits, after an option for none.
func (f *form) columns(none string, keep func(workspace.Column) bool) func() []option[string] {
	return func() []option[string] {
		options := []option[string]{{none, ""}}
		for _, c := range f.ws.Columns {
			if keep(c) {
				options = append(options, option[string]{c.Name, c.Name})
			}
		}
		return options
	}
}

func varies(c workspace.Column) bool { return len(c.Levels) > 1 }
func splits(c workspace.Column) bool { return c.IsSplit }

// hasTwoClasses includes numbers, which are split at their median.
func hasTwoClasses(c workspace.Column) bool {
	return len(c.Levels) == 2 || varies(c) && c.Kind == dataset.Number
}

// ticks is a tick box for each usual item of a list, and for any other that is in it. Short names share a row.
func (f *form) ticks(list setting[[]string], usual func() []string, title func(string) string) {
	var shown []string
	var boxes []*widgets.Check
	holder := tight()
	f.add(holder)
	f.syncs = append(f.syncs, func() {
		names, chosen := usual(), read(f, list)
		for _, name := range chosen {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if !slices.Equal(names, shown) {
			shown, boxes, holder.Objects = names, nil, nil
			var row *fyne.Container
			for _, name := range names {
				box := widgets.NewCheck(widgets.Shorten(title(name), 30), func(in bool) {
					ticked := toggled(read(f, list), name, in)
					write(f, list, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(ticked, name) }))
				})
				perRow := min(max(int((settingsWidth-14)/(box.MinSize().Width-4)), 1), 3)
				if row == nil || len(row.Objects) == cap(row.Objects) || perRow != cap(row.Objects) {
					row = container.NewGridWithColumns(perRow, make([]fyne.CanvasObject, 0, perRow)...)
					holder.Objects = append(holder.Objects, row)
				}
				row.Objects, boxes = append(row.Objects, box), append(boxes, box)
			}
			holder.Refresh()
		}
		for i, box := range boxes {
			box.Set(slices.Contains(chosen, shown[i]))
		}
	})
}

func (f *form) where(selection setting[study.Selection]) {
	s := inside(selection, func(s *study.Selection) *[]string { return &s.Where })
	list := newConditionList(f.env, "Use only faces with…", func(conditions []string) { write(f, s, conditions) })
	f.syncs = append(f.syncs, func() { list.set(read(f, s)) })
	f.add(list.add, list.chips)
}

func (f *form) validation(v setting[study.Validation]) {
	choice(f, "Test on", v, func() []option[study.Validation] {
		options := []option[study.Validation]{{"each person in turn", study.Validation{}}}
		for _, n := range []int{3, 5, 10, 20} {
			options = append(options, option[study.Validation]{fmt.Sprintf("%d groups of people", n), study.Validation{Folds: n}})
		}
		for _, column := range f.columns("", splits)()[1:] {
			options = append(options, option[study.Validation]{"a split by " + column.name, study.Validation{Split: column.value}})
		}
		return options
	})
}

func (f *form) frame(selection setting[study.Selection]) {
	frame := inside(selection, func(s *study.Selection) *face.Frame { return &s.Frame })
	f.heading("Aligned face, in pixels")
	number(f, "Width", inside(frame, func(f *face.Frame) *int { return &f.W }))
	number(f, "Height", inside(frame, func(f *face.Frame) *int { return &f.H }))
	number(f, "Between the eyes", inside(frame, func(f *face.Frame) *float64 { return &f.EyeDistance }))
	number(f, "Above the eyes", inside(frame, func(f *face.Frame) *float64 { return &f.EyeRow }))
}

func (f *form) tuning(t setting[gabor.Tuning]) {
	f.heading("Filters")
	number(f, "Shortest wavelength", inside(t, func(t *gabor.Tuning) *float64 { return &t.Shortest }))
	number(f, "Longest wavelength", inside(t, func(t *gabor.Tuning) *float64 { return &t.Longest }))
	number(f, "Envelope, in wavelengths", inside(t, func(t *gabor.Tuning) *float64 { return &t.Width }))
}

func (f *form) histogram(h setting[hog.Settings]) {
	number(f, "Bins in the HOG", inside(h, func(h *hog.Settings) *int { return &h.Bins }))
	f.check("One vote for each pixel", inside(h, func(h *hog.Settings) *bool { return &h.Count }))
}

// chosenOrientations ticks a set that keeps its origin.
func (f *form) chosenOrientations(choice setting[angles.Choice]) {
	f.orientations(inside(choice, func(c *angles.Choice) *angles.Set { return &c.Set }))
}

// orientations ticks a set of the eight, by hand or from a run or a file.
func (f *form) orientations(set setting[orient.Set]) {
	boxes := container.NewGridWithColumns(3)
	for o := range orient.Orientations {
		boxes.Add(f.newCheck(fmt.Sprintf("%g°", orient.Degrees(o)), setting[bool]{
			func(s *project.State) bool { return set.get(s).Has(o) },
			func(s *project.State, _ bool) { set.set(s, set.get(s)^orient.SetOf(o)) },
		}))
	}
	boxes.Add(menuButton("Use", func() []*fyne.MenuItem {
		items := f.selectedSets(func(_ string, chosen orient.Set) { write(f, set, chosen) })
		return append(items, fyne.NewMenuItem("A saved set…", func() { f.loadSet(set) }), fyne.NewMenuItem("None", func() { write(f, set, 0) }))
	}))
	f.add(boxes)
}

// selectedSets lists each group's set from the orientation run on display.
func (e env) selectedSets(use func(group string, set orient.Set)) (items []*fyne.MenuItem) {
	if r := e.ws.Runs.Shown(project.Orientation, e.ws.State.Shown).Orient; r != nil {
		for _, g := range r.Groups {
			items = append(items, fyne.NewMenuItem(fmt.Sprintf("Selected for %s: %v", g.Name, r.Selected(g)), func() { use(g.Name, r.Selected(g)) }))
		}
	}
	return items
}

func (f *form) loadSet(into setting[orient.Set]) {
	f.browse(false, func(path string) {
		f.jobs.Start("Reading the set", func(context.Context, *workspace.Job) (func(), error) {
			choice, err := angles.Parse(path)
			return func() { write(f, into, choice.Set) }, err
		}, nil)
	}, orient.SetExtension)
}
