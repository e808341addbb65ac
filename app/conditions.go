package app

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/studies"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/project"
	"gaborscope/widgets"
)

const mostValuesListed = 20

// conditionMenu offers each label's values, or a cut-off for numbers, as conditions such as view=front.
func (e env) conditionMenu(chosen func(condition string)) (items []*fyne.MenuItem) {
	for _, c := range e.ws.Columns {
		values := fyne.NewMenu("")
		typeIn := func(label, operator, example string) {
			values.Items = append(values.Items, fyne.NewMenuItem(label+"…", func() {
				e.askText(c.Name, label, example, "Use", func(value string) { chosen(c.Name + operator + value) })
			}))
		}
		switch {
		case len(c.Levels) == 0:
			continue
		case len(c.Levels) <= mostValuesListed:
			for _, value := range c.Levels {
				choose := func() { chosen(c.Name + "=" + value) }
				values.Items = append(values.Items, fyne.NewMenuItem(widgets.Shorten(value, 40), choose))
			}
		default:
			typeIn("Exactly", "=", c.Levels[0])
		}
		if c.Kind == dataset.Number {
			typeIn("At least", ">=", c.Levels[len(c.Levels)/2])
			typeIn("Less than", "<", c.Levels[len(c.Levels)/2])
		} else if len(c.Levels) > 2 {
			typeIn("Anything but", "!=", c.Levels[0])
		}
		items = append(items, &fyne.MenuItem{Label: widgets.Shorten(c.Name, 40), ChildMenu: values})
	}
	return append(items, fyne.NewMenuItem("One person…", func() {
		example := e.ws.Data.Faces[0].Subject
		e.askText("Subject", "Exactly", example, "Use", func(value string) { chosen("subject=" + value) })
	}))
}

// chip shows a choice that a click takes back.
func chip(text string, remove func()) *widget.Button {
	return &widget.Button{
		Text:      widgets.Shorten(text, 30),
		Icon:      theme.CancelIcon(),
		OnTapped:  remove,
		Alignment: widget.ButtonAlignLeading,
	}
}

// ownConditions are chips for what an older project set for one study alone, where these conditions are in force.
func (e env) ownConditions(inForce []string) (chips []fyne.CanvasObject) {
	for _, s := range studies.All {
		id := s.StudyID()
		own := e.ws.State.OwnWhere[id]
		if !slices.Equal(e.ws.State.WhereOf(id), inForce) {
			continue
		}
		for _, condition := range own {
			remove := func(state *project.State) { state.SetOwnWhere(id, toggled(own, condition, false)) }
			button := chip(condition, func() { e.ws.Update(remove) })
			button.Text += " (" + s.Facts().Page + " only)"
			chips = append(chips, button)
		}
	}
	return chips
}

// conditionList is the conditions in force, and a menu for one more.
type conditionList struct {
	chips      *fyne.Container
	add        *widget.Button
	conditions []string
	changed    func([]string)
}

func newConditionList(e env, prompt string, changed func([]string)) *conditionList {
	l := &conditionList{changed: changed, chips: container.NewVBox()}
	l.add = menuButton(prompt, func() []*fyne.MenuItem {
		return e.conditionMenu(func(condition string) { changed(toggled(l.conditions, condition, true)) })
	})
	return l
}

func (l *conditionList) set(conditions []string) {
	if slices.Equal(conditions, l.conditions) {
		return
	}
	l.conditions = conditions
	l.chips.Objects = nil
	for _, condition := range conditions {
		remove := func() { l.changed(toggled(l.conditions, condition, false)) }
		l.chips.Objects = append(l.chips.Objects, chip(condition, remove))
	}
	l.chips.Refresh()
}
