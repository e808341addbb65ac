package app

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/project"
	"gaborscope/widgets"
)

// seriesEditor renames, colours, hides and orders the series of a figure.
type seriesEditor struct {
	form  *form
	list  setting[[]figure.SeriesEdit]
	names []string // as made, in the order shown
}

func newSeriesEditor(e env, edits setting[figure.Edits]) *seriesEditor {
	list := inside(edits, func(e *figure.Edits) *[]figure.SeriesEdit { return &e.Series })
	return &seriesEditor{form: newForm(e), list: list}
}

// describe takes the figure's series under the names that they were made with.
func (ed *seriesEditor) describe(made []string) {
	order := map[string]int{}
	for _, edit := range read(ed.form, ed.list) {
		order[edit.Name] = edit.Order
	}
	names := slices.Clone(made)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(order[a], order[b]) })
	if slices.Equal(names, ed.names) {
		return
	}
	f := ed.form
	ed.names = names
	f.syncs = nil
	f.content.Objects = nil
	for place, name := range names {
		edit := ed.setting(name)
		up := quietButton("", theme.MoveUpIcon(), func() { ed.moveUp(place) })
		setEnabled(up, place > 0)
		visible := negated(inside(edit, func(e *figure.SeriesEdit) *bool { return &e.Hidden }))
		rename := inside(edit, func(e *figure.SeriesEdit) *string { return &e.Rename })
		check := f.newCheck("", visible)
		buttons := container.NewHBox(ed.newColourChoice(edit), up)
		f.add(container.NewBorder(nil, nil, check, buttons, f.newText(widgets.Shorten(name, 20), rename)))
	}
	f.content.Refresh()
}

// all returns an edit for every series, in the order shown, so that renaming one does not move it.
func (ed *seriesEditor) all(s *project.State) []figure.SeriesEdit {
	stored := ed.list.get(s)
	edits := make([]figure.SeriesEdit, len(ed.names))
	for place, name := range ed.names {
		if i := slices.IndexFunc(stored, func(e figure.SeriesEdit) bool { return e.Name == name }); i >= 0 {
			edits[place] = stored[i]
		}
		edits[place].Name, edits[place].Order = name, place
	}
	return edits
}

func (ed *seriesEditor) setting(name string) setting[figure.SeriesEdit] {
	place := slices.Index(ed.names, name)
	return setting[figure.SeriesEdit]{
		get: func(s *project.State) figure.SeriesEdit { return ed.all(s)[place] },
		set: func(s *project.State, edit figure.SeriesEdit) {
			edits := ed.all(s)
			edits[place] = edit
			ed.list.set(s, edits)
		},
	}
}

func (ed *seriesEditor) moveUp(place int) {
	edits := ed.all(&ed.form.ws.State)
	edits[place-1].Order, edits[place].Order = place, place-1
	slices.SortFunc(edits, func(a, b figure.SeriesEdit) int { return cmp.Compare(a.Order, b.Order) })
	write(ed.form, ed.list, edits)
}

func (ed *seriesEditor) newColourChoice(edit setting[figure.SeriesEdit]) *widget.Button {
	colour := inside(edit, func(e *figure.SeriesEdit) **int { return &e.Colour })
	button := quietButton("", theme.ColorPaletteIcon(), nil)
	button.OnTapped = func() {
		now := read(ed.form, colour)
		muted := figure.Muted
		item := func(name string, value *int) *fyne.MenuItem {
			chosen := value == now || value != nil && now != nil && *value == *now
			return &fyne.MenuItem{Label: name, Checked: chosen, Action: func() { write(ed.form, colour, value) }}
		}
		items := []*fyne.MenuItem{item("Its usual colour", nil), item("Grey", &muted)}
		for i, name := range figure.ColourNames() {
			items = append(items, item(name, &i))
			items[len(items)-1].Icon = swatch(figure.Colour(i))
		}
		widgets.ShowMenu(button, items)
	}
	return button
}

func swatch(c color.NRGBA) fyne.Resource {
	hex := fmt.Sprintf("%02x%02x%02x", c.R, c.G, c.B)
	svg := `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">` +
		`<circle cx="4" cy="4" r="3.5" fill="#` + hex + `"/></svg>`
	return fyne.NewStaticResource(hex+".svg", []byte(svg))
}
