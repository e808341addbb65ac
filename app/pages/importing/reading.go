package importing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/page"
	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/present/words"
	"gaborscope/engine/sys/lists"
	"gaborscope/widgets"
)

// readingControls are the choices that make up one table's reading.
type readingControls struct {
	page.Env
	reading.Result
}

func (c readingControls) change(change func(*reading.Table)) { changeTable(c.Env, c.Table, change) }

func (c readingControls) all() []fyne.CanvasObject {
	t := c.Table
	matched := fmt.Sprintf("%d of %d rows found a photo.", c.Matched, c.Rows) +
		words.If(c.PassedOver > 0, fmt.Sprintf(" %d show none, such as instructions.", c.PassedOver))
	matched += words.If(c.Doubts != nil, " If no reply to the question fits, correct the reading here.")
	all := []fyne.CanvasObject{page.HintText(matched), c.rowsPicker()}
	if t.Rows != reading.Raters {
		all = append(all, c.photoPickers()...)
	}
	if t.Rows == reading.Trials || t.Rows == reading.Raters {
		all = append(all,
			c.columnsPicker("Rater", func(t *reading.Table) *[]string { return &t.Rater }),
			c.columnsPicker("Question", func(t *reading.Table) *[]string { return &t.Question }))
	}
	switch t.Rows {
	case reading.Trials:
		all = append(all, c.trialControls()...)
	case reading.Raters:
		all = append(all, c.seriesPicker())
	case reading.Photos:
		all = append(all, c.panelControls()...)
	}
	if t.Rows != "" && t.Rows != reading.Unused {
		all = append(all, c.ruleControls()...)
	}
	if slices.ContainsFunc(c.Work.State.Import.Tables, func(kept reading.Table) bool { return kept.HasAny(t.Files) }) {
		all = append(all, widget.NewButton("Forget my choices for this table", func() {
			c.Work.Import(func(o *importer.Options) { *o = o.WithoutTable(t.Files) })
		}))
	}
	return all
}

// picker shows what is chosen on a button that lists the choices.
func picker(label string, chosen []string, items func() []*fyne.MenuItem) fyne.CanvasObject {
	return labelled(label, page.MenuButton(briefly(chosen), items))
}

func briefly(chosen []string) string {
	const mostLetters = 23
	text := cmp.Or(strings.Join(chosen, ", "), "none")
	if len(text) > mostLetters {
		text = cell.ListOf(chosen, 1)
	}
	return widgets.Shorten(text, mostLetters)
}

func labelled(label string, button *widget.Button) fyne.CanvasObject {
	button.Alignment = widget.ButtonAlignLeading
	return container.NewBorder(nil, nil, widgets.Sized(84, 0, page.Line(label)), nil, button)
}

func menuItem(text string, isChecked bool, chosen func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: widgets.Shorten(text, 70), Checked: isChecked, Action: chosen}
}

func submenu(text string, items []*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: widgets.Shorten(text, 70), ChildMenu: fyne.NewMenu("", items...)}
}

// listedColumns leaves out the empty ones, and a wide table's answers.
func (c readingControls) listedColumns() []reading.Column {
	const mostListed = 300
	answers := cell.Tally(c.Table.AnswerColumns())
	columns := slices.DeleteFunc(slices.Clone(c.Columns), func(column reading.Column) bool {
		return column.Values == nil || c.Table.Rows == reading.Raters && answers[column.Name] > 0
	})
	return columns[:min(len(columns), mostListed)]
}

func withExamples(column reading.Column) string {
	examples := strings.Join(column.Values[:min(len(column.Values), 3)], " · ")
	return column.Name + "    " + widgets.Shorten(strings.Join(strings.Fields(examples), " "), 36)
}

func (c readingControls) rowsPicker() fyne.CanvasObject {
	kinds := []page.Option[reading.Rows]{
		{Name: "a photo or a person", Value: reading.Photos}, {Name: "a trial", Value: reading.Trials},
		{Name: "a rater", Value: reading.Raters}, {Name: "not used", Value: reading.Unused},
	}
	var chosen []string
	items := lists.Map(kinds, func(kind page.Option[reading.Rows]) *fyne.MenuItem {
		if kind.Value == c.Table.Rows {
			chosen = []string{kind.Name}
		}
		return menuItem(kind.Name, kind.Value == c.Table.Rows, func() {
			c.change(func(t *reading.Table) {
				if t.Rows == reading.Raters || kind.Value == reading.Raters {
					t.Photo = nil
				}
				*t = t.Afresh(kind.Value, t.Photo)
			})
		})
	})
	return picker("A row is", chosen, func() []*fyne.MenuItem { return items })
}

// photoPickers have the rest of the reading proposed afresh, since it all depends on which photo a row is about.
func (c readingControls) photoPickers() []fyne.CanvasObject {
	keys := c.Table.Photo
	use := func(keys []reading.Key) {
		c.change(func(t *reading.Table) {
			*t = t.Afresh("", keys)
		})
	}
	describe := func(key reading.Key) string { return key.Column + words.If(key.With != "", " = "+key.With) }
	first := keys[:min(1, len(keys))]
	pickers := []fyne.CanvasObject{picker("Photo", lists.Map(first, describe), func() []*fyne.MenuItem {
		return c.keyMenu(func(key reading.Key) { use([]reading.Key{key}) })
	})}
	if len(keys) > 0 && keys[0].With != "" {
		pickers = append(pickers, picker("and", lists.Map(keys[1:], describe), func() []*fyne.MenuItem {
			none := menuItem("none", len(keys) == 1, func() { use(first) })
			return append(c.keyMenu(func(key reading.Key) { use(reading.Plus(keys, key)) }), none)
		}))
	}
	return pickers
}

func (c readingControls) keyMenu(chosen func(reading.Key)) []*fyne.MenuItem {
	return lists.Map(c.listedColumns(), func(column reading.Column) *fyne.MenuItem {
		items := []*fyne.MenuItem{
			menuItem("is the photo's file name", false, func() { chosen(reading.Key{Column: column.Name}) }),
			menuItem("is nearly its file name", false, func() {
				chosen(reading.Key{Column: column.Name, Loosely: true})
			}),
		}
		for _, own := range c.Work.Data.Import.Columns {
			if own.Source != c.Name && (!own.IsFromTable || own.Role == reading.RoleSubject) {
				text := "is its " + withExamples(reading.Column{Name: own.Name, Values: own.Values})
				items = append(items, menuItem(text, false, func() { c.matchValues(column, own, chosen) }))
			}
		}
		return submenu(withExamples(column), items)
	})
}

// matchValues asks what a few codes stand for, if none of them is among the photos' own values.
func (c readingControls) matchValues(column reading.Column, own dataset.SourceColumn, chosen func(reading.Key)) {
	const mostCodes = 10
	key := reading.Key{Column: column.Name, With: own.Name}
	known := cell.Tally(lists.Map(own.Values, cell.IDKey))
	isKnown := func(value string) bool { return known[cell.IDKey(value)] > 0 }
	if max(len(column.Values), len(own.Values)) > mostCodes || slices.ContainsFunc(column.Values, isKnown) {
		chosen(key)
		return
	}
	key.Means = map[string]string{}
	form := widget.NewForm()
	for _, code := range column.Values {
		form.Append(widgets.Shorten(code, 30), widget.NewSelect(own.Values, func(value string) {
			key.Means[code] = value
		}))
	}
	c.Modal("What does each "+column.Name+" stand for?", form, page.DialogWidth, 0, "Use", func() { chosen(key) })
}

// columnsPicker ticks the columns that have one use. A column loses any other.
func (c readingControls) columnsPicker(label string, list func(*reading.Table) *[]string) fyne.CanvasObject {
	return c.usePicker(label, *list(&c.Table), func(t *reading.Table, name string) {
		*list(t) = reading.Plus(*list(t), name)
	})
}

func (c readingControls) usePicker(label string, chosen []string, add func(*reading.Table, string)) fyne.CanvasObject {
	return c.ticksPicker(label, c.listedColumns(), chosen, func(t *reading.Table, wanted []string) {
		for _, name := range chosen {
			if !slices.Contains(wanted, name) {
				*t = t.Freeing(name)
			}
		}
		for _, name := range wanted {
			if !slices.Contains(chosen, name) {
				*t = t.Freeing(name)
				add(t, name)
			}
		}
	})
}

// ticksPicker has the user tick any number of columns, and only then reads the table again.
func (c readingControls) ticksPicker(
	label string, columns []reading.Column, chosen []string, use func(t *reading.Table, wanted []string),
) fyne.CanvasObject {
	return labelled(label, widget.NewButton(briefly(chosen), func() {
		nameOf := map[string]string{}
		ticks := widget.NewCheckGroup(lists.Map(columns, withExamples), nil)
		for i, column := range columns {
			nameOf[ticks.Options[i]] = column.Name
			if slices.Contains(chosen, column.Name) {
				ticks.Selected = append(ticks.Selected, ticks.Options[i])
			}
		}
		clearAll := container.NewHBox(widget.NewButton("Clear all", func() { ticks.SetSelected(nil) }))
		content := container.NewBorder(clearAll, nil, nil, nil, container.NewScroll(ticks))
		c.Modal(label, content, page.DialogWidth, 420, "Use", func() {
			wanted := lists.Map(ticks.Selected, func(option string) string { return nameOf[option] })
			c.change(func(t *reading.Table) { use(t, wanted) })
		})
	}))
}

func (c readingControls) trialControls() []fyne.CanvasObject {
	const together = "answer"
	t := c.Table
	areOne := len(t.Answers) > 1 && !slices.ContainsFunc(t.Answers, func(a reading.Answer) bool {
		return a.Label != together
	})
	oneAnswer := widgets.NewCheck("These columns are one answer", func(isOne bool) {
		c.change(func(t *reading.Table) {
			t.Answers = lists.Map(t.Answers, func(a reading.Answer) reading.Answer {
				a.Label = words.If(isOne, together)
				return a
			})
		})
	})
	oneAnswer.Set(areOne)
	page.SetEnabled(oneAnswer, len(t.Answers) > 1)
	places := []string{"the photo's row", "the next row too", "the next 2 rows too", "the next 3 rows too"}
	place := []string{places[min(max(t.LaterScreens, 0), len(places)-1)]}
	return []fyne.CanvasObject{
		c.usePicker("Answers", t.AnswerColumns(), func(t *reading.Table, name string) {
			*t = t.Answering(reading.Answer{Column: name, Label: words.If(areOne, together)})
		}),
		oneAnswer,
		picker("found on", place, func() []*fyne.MenuItem {
			return lists.Map(lists.UpTo(len(places)), func(n int) *fyne.MenuItem {
				return menuItem(places[n], n == t.LaterScreens, func() {
					c.change(func(t *reading.Table) { t.LaterScreens = n })
				})
			})
		}),
		c.columnsPicker("Facts", func(t *reading.Table) *[]string { return &t.Facts }),
		page.HintText("Question is a column that says what was asked, and gives a label for each of its values. " +
			"Facts are about the photo, whoever rates it."),
	}
}

// seriesPicker ticks the questions of a table that has a column for each face and question.
func (c readingControls) seriesPicker() fyne.CanvasObject {
	used := cell.Tally(c.Table.AnswerColumns())
	var labels, chosen []string
	for _, a := range c.Series {
		labels = lists.AppendNew(labels, a.Label)
		if used[a.Column] > 0 {
			chosen = lists.AppendNew(chosen, a.Label)
		}
	}
	series := lists.Map(labels, func(label string) reading.Column { return reading.Column{Name: label} })
	return c.ticksPicker("Answers", series, chosen, func(t *reading.Table, wanted []string) {
		t.Answers = lists.Keep(c.Series, func(a reading.Answer) bool { return slices.Contains(wanted, a.Label) })
	})
}

// panelControls let columns that were taken for raters be labels of their own.
func (c readingControls) panelControls() []fyne.CanvasObject {
	columns := c.Table.AnswerColumns()
	if columns == nil {
		return nil
	}
	return []fyne.CanvasObject{
		page.HintText("Each of these columns is a rater: " + cell.ListOf(columns, 4) + "."),
		widget.NewButton("They are separate labels", func() {
			c.change(func(t *reading.Table) { t.Facts, t.Answers = columns, nil })
		}),
	}
}
