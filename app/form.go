package app

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/catalogue"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/widgets"
)

// setting reads and writes one value of a project's state.
type setting[T any] struct {
	get func(*project.State) T
	set func(*project.State, T)
}

// at is the setting that is a field of the state.
func at[T any](field func(*project.State) *T) setting[T] {
	return setting[T]{
		get: func(s *project.State) T { return *field(s) },
		set: func(s *project.State, value T) { *field(s) = value },
	}
}

// settingsOf is the setting that is all of a study's settings.
func settingsOf[S study.Settings, R study.Result](d *catalogue.Descriptor[S, R]) setting[S] {
	return setting[S]{
		func(s *project.State) S { return d.Settings(*s) },
		func(s *project.State, settings S) { s.SetSettings(d.ID, settings) },
	}
}

// inside is the setting that is a field of another.
func inside[Whole, T any](whole setting[Whole], field func(*Whole) *T) setting[T] {
	return setting[T]{
		func(s *project.State) T {
			value := whole.get(s)
			return *field(&value)
		},
		func(s *project.State, part T) {
			value := whole.get(s)
			*field(&value) = part
			whole.set(s, value)
		},
	}
}

// form is a column of controls, each tied to a setting: a control writes to the state, and sync shows the state.
type form struct {
	env
	content   *fyne.Container
	into      *fyne.Container // where the next control goes
	syncs     []func()
	syncing   bool
	mistyped  []string // the labels of entries whose text is no number
	onMistype func()
}

func newForm(e env) *form {
	content := container.NewVBox()
	return &form{env: e, content: content, into: content, onMistype: func() {}}
}

func (f *form) sync() {
	f.syncing = true
	for _, show := range f.syncs {
		show()
	}
	f.syncing = false
}

func read[T any](f *form, s setting[T]) T { return s.get(&f.ws.State) }

func write[T any](f *form, s setting[T], value T) {
	if !f.syncing {
		f.ws.Update(func(state *project.State) { s.set(state, value) })
	}
}

func (f *form) add(objects ...fyne.CanvasObject) { f.into.Objects = append(f.into.Objects, objects...) }
func (f *form) heading(text string)              { f.add(subheading(text)) }
func (f *form) hint(text string)                 { f.add(hintText(text)) }

func (f *form) row(label string, control fyne.CanvasObject, width float32) {
	f.add(container.NewBorder(nil, nil, nil, widgets.Sized(width, 0, control), line(label)))
}

// fold puts the controls that follow under a heading that opens them.
func (f *form) fold(title string) {
	f.into = container.NewVBox()
	section := f.into
	section.Hide()
	button := quietButton(title, theme.MenuExpandIcon(), nil)
	button.OnTapped = func() {
		setVisible(section, !section.Visible())
		if section.Visible() {
			button.SetIcon(theme.MenuDropDownIcon())
		} else {
			button.SetIcon(theme.MenuExpandIcon())
		}
		f.content.Refresh()
	}
	f.content.Objects = append(f.content.Objects, button, section)
}

func (f *form) newCheck(label string, s setting[bool]) *widgets.Check {
	box := widgets.NewCheck(label, func(checked bool) { write(f, s, checked) })
	f.syncs = append(f.syncs, func() { box.Set(read(f, s)) })
	return box
}

func (f *form) check(label string, s setting[bool]) { f.add(f.newCheck(label, s)) }

// member is the setting that says whether a list holds an item.
func member[T comparable](list setting[[]T], item T) setting[bool] {
	return setting[bool]{
		func(s *project.State) bool { return slices.Contains(list.get(s), item) },
		func(s *project.State, in bool) { list.set(s, toggled(list.get(s), item, in)) },
	}
}

func toggled[T comparable](list []T, item T, in bool) []T {
	list = slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
	if in {
		return append(list, item)
	}
	return list
}

// typed ties an entry to a setting. Text that parse refuses leaves the setting alone and is remembered as mistyped.
func typed[T any](
	f *form, label, placeholder string, s setting[T], parse func(string) (T, bool), format func(T) string,
) *widgets.Entry {
	entry := widgets.NewEntry(placeholder)
	entry.OnChanged = func(text string) {
		value, ok := parse(text)
		wasValid := !slices.Contains(f.mistyped, label)
		f.mistyped = toggled(f.mistyped, label, !ok)
		if ok {
			write(f, s, value)
		}
		if ok != wasValid && !f.syncing {
			f.onMistype()
		}
	}
	f.syncs = append(f.syncs, func() {
		shown, ok := parse(entry.Text)
		want := format(read(f, s))
		stale := !ok || format(shown) != want || entry.Text == ""
		if stale && want != entry.Text && !f.hasFocus(entry) {
			entry.SetText(want)
		}
	})
	return entry
}

func (f *form) newText(placeholder string, s setting[string]) *widgets.Entry {
	parse := func(text string) (string, bool) { return text, true }
	format := func(text string) string { return text }
	return typed(f, placeholder, placeholder, s, parse, format)
}

func parseNumber(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	return value, err == nil && math.Abs(value) < 1e15
}

func number[T int | uint64 | float64](f *form, label string, s setting[T]) {
	parse := func(text string) (T, bool) {
		value, ok := parseNumber(text)
		return T(value), ok && float64(T(value)) == value
	}
	format := func(value T) string { return fmt.Sprint(value) }
	f.row(label, typed(f, label, "", s, parse, format), 72)
}

// option is a value and its name in a drop-down.
type option[T comparable] struct {
	name  string
	value T
}

func fixed[T comparable](options ...option[T]) func() []option[T] {
	return func() []option[T] { return options }
}

func newChoice[T comparable](f *form, s setting[T], list func() []option[T]) *widget.Select {
	var options []option[T]
	box := &widget.Select{PlaceHolder: "Choose…"}
	box.OnChanged = func(string) { write(f, s, options[box.SelectedIndex()].value) }
	f.syncs = append(f.syncs, func() {
		options = list()
		value := read(f, s)
		names := make([]string, len(options))
		selected := ""
		for i, o := range options {
			names[i] = o.name
			if o.value == value {
				selected = o.name
			}
		}
		setOptions(box, names, selected)
	})
	return box
}

// setOptions changes a drop-down without calling its OnChanged.
func setOptions(box *widget.Select, names []string, selected string) {
	if !slices.Equal(box.Options, names) || box.Selected != selected {
		box.Options = names
		box.Selected = selected
		box.Refresh()
	}
}

func choice[T comparable](f *form, label string, s setting[T], list func() []option[T]) {
	f.row(label, newChoice(f, s, list), 150)
}
