package app

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/data/dataset"
	"gaborscope/widgets"
)

const subjectColumn = "subject"

// labelEditor shows and changes the labels of the selected faces.
type labelEditor struct {
	env
	content           fyne.CanvasObject
	heading           *widget.Label
	excluded, neutral *widgets.Check
	rows              *fyne.Container
	scroll            *container.Scroll
	names             []string
	values            []*widget.Button
	faces             []int
}

func newLabelEditor(e env) *labelEditor {
	l := &labelEditor{env: e, heading: line(""), rows: container.NewGridWithColumns(2)}
	l.excluded = widgets.NewCheck("Exclude", func(on bool) {
		l.edit(func(e dataset.Edits, files []string) dataset.Edits { return e.WithExcluded(files, on) })
	})
	l.neutral = widgets.NewCheck("Neutral", func(on bool) {
		l.edit(func(e dataset.Edits, files []string) dataset.Edits { return e.WithNeutral(files, on) })
	})
	list := container.NewVBox(l.rows, quietButton("Add a label…", theme.ContentAddIcon(), e.addColumn))
	l.scroll = container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 0, 0, 8), list))
	header := container.NewBorder(nil, nil, nil, container.NewHBox(l.excluded, l.neutral), l.heading)
	l.content = container.NewBorder(header, nil, nil, nil, l.scroll)
	return l
}

func (l *labelEditor) edit(change func(e dataset.Edits, files []string) dataset.Edits) {
	var files []string
	for _, face := range l.faces {
		files = append(files, l.ws.Data.Faces[face].File)
	}
	if len(files) > 0 {
		l.ws.Edit(func(e dataset.Edits) dataset.Edits { return change(e, files) })
	}
}

// shared returns the value that all the faces have, if they do.
func shared[T comparable](faces []int, of func(face int) T) (value T, same bool) {
	if len(faces) > 0 {
		value = of(faces[0])
	}
	return value, !slices.ContainsFunc(faces, func(face int) bool { return of(face) != value })
}

func (l *labelEditor) show(faces []int) {
	d := l.ws.Data
	l.faces = faces
	heading := "This face"
	if len(faces) != 1 {
		heading = fmt.Sprint(len(faces), " faces")
	}
	l.heading.SetText(heading)
	tick := func(box *widgets.Check, of func(face int) bool) {
		value, same := shared(faces, of)
		box.Set(value && same)
		if !same {
			box.Partial = true
			box.Refresh()
		}
	}
	tick(l.excluded, func(face int) bool { return d.Faces[face].Excluded })
	tick(l.neutral, func(face int) bool { return d.Faces[face].Neutral })
	l.makeRows()
	for row, button := range l.values {
		text, same := shared(faces, func(face int) string { return l.value(row, face) })
		if !same {
			text = "(several)"
		} else if text == "" {
			text = "(unknown)"
		}
		text = widgets.Shorten(text, 17)
		if text != button.Text {
			button.SetText(text)
		}
	}
}

func (l *labelEditor) value(row, face int) string {
	if row == 0 {
		return l.ws.Data.Faces[face].KnownSubject()
	}
	return l.ws.Columns[row-1].Values[face]
}

func (l *labelEditor) makeRows() {
	names := []string{subjectColumn}
	for _, c := range l.ws.Columns {
		names = append(names, c.Name)
	}
	if slices.Equal(names, l.names) {
		return
	}
	added := len(l.names) > 0 && len(names) == len(l.names)+1
	l.names = names
	l.values = nil
	l.rows.Objects = nil
	for _, name := range names {
		button := menuButton("", func() []*fyne.MenuItem { return l.menu(name) })
		button.Alignment = widget.ButtonAlignLeading
		setEnabled(button, !l.ws.Column(name).Measured)
		l.values = append(l.values, button)
		l.rows.Objects = append(l.rows.Objects, line(name), button)
	}
	l.rows.Refresh()
	l.scroll.Refresh()
	if added {
		l.scroll.ScrollToBottom()
	}
}

func (l *labelEditor) menu(name string) (items []*fyne.MenuItem) {
	set := func(value string) {
		l.edit(func(e dataset.Edits, files []string) dataset.Edits { return e.WithLabel(files, name, value) })
		if len(l.faces) == 1 {
			l.offerForPerson(l.faces[0], name, value)
		}
	}
	column := l.ws.Column(name)
	values := column.Levels
	if column.Kind == dataset.Binary {
		values = []string{"1", "0"}
	}
	if len(values) <= mostValuesListed {
		for _, value := range values {
			items = append(items, fyne.NewMenuItem(widgets.Shorten(value, 40), func() { set(value) }))
		}
	}
	blank := "Unknown"
	if name == subjectColumn {
		blank = "As imported"
	}
	items = append(items,
		fyne.NewMenuItem("Type a value…", func() { l.askText("Set "+name, "Value", "", "Set", set) }),
		fyne.NewMenuItem(blank, func() { set("") }))
	if name == subjectColumn {
		return items
	}
	return append(items, fyne.NewMenuItemSeparator(), l.renameItem("Rename this label…", dataset.Rename{Column: name}))
}

// offerForPerson follows a change to one photo's label, if that label describes people rather than photos.
func (e env) offerForPerson(face int, column, value string) {
	d := e.ws.Data
	subject := d.Faces[face].Subject
	files := d.FilesOf(subject)
	if len(files) < 2 || !d.DescribesPeople(column) {
		return
	}
	text := fmt.Sprintf("%s is usually the same in all of a person's photos. Make it %s in all %d photos of %s?",
		column, cmp.Or(value, "unknown"), len(files), subject)
	e.confirm("Change the whole person?", text, "Change all", func() {
		e.ws.Edit(func(edits dataset.Edits) dataset.Edits { return edits.WithLabel(files, column, value) })
	})
}

func (e env) addColumn() {
	e.askText("Add a label", "Its name", "", "Add", func(name string) {
		e.ws.Edit(func(e dataset.Edits) dataset.Edits { return e.WithColumn(name) })
		e.showFacesTab(photosTab)
		e.say("Select faces (Shift or Ctrl adds more), then set " + name + " at the bottom right.")
	})
}
