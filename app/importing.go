package app

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/crops"
	"gaborscope/engine/dataset"
	"gaborscope/engine/project"
	"gaborscope/widgets"
)

// importPane shows how the folder and its tables were read, and lets the user correct that.
type importPane struct {
	env
	content        fyne.CanvasObject
	form           *form
	summary        *widget.Label
	people         hint
	table          *fyne.Container
	neutral        *fyne.Container
	roles          *widget.List
	leftover       *widget.List
	unmatchedTitle *widget.Label
	report         dataset.Report
}

func newImportPane(e env) *importPane {
	p := &importPane{env: e, form: newForm(e), summary: paragraph(""), unmatchedTitle: subheading(""), people: newHint(""), table: container.NewVBox(), neutral: container.NewVBox()}
	f := p.form
	f.add(p.summary)
	f.heading("Spreadsheet")
	f.add(p.table)
	f.heading("Who is who")
	f.add(p.people.RichText)
	f.heading("Neutral faces")
	f.add(p.neutral)
	f.heading("Alignment")
	f.add(newChoice(f, setting[crops.Mode]{func(s *project.State) crops.Mode { return s.Align }, func(s *project.State, m crops.Mode) { *s = s.Aligned(m) }}, fixed(
		option[crops.Mode]{"Decide from the photos", crops.Auto}, option[crops.Mode]{"Align by the eyes", crops.ByEyes}, option[crops.Mode]{"Use the photos as they are", crops.None})))

	p.roles = widget.NewList(func() int { return len(p.report.Columns) }, newRoleRow, func(row widget.ListItemID, o fyne.CanvasObject) {
		p.showRole(p.report.Columns[row], o.(*roleRow))
	})
	p.leftover = widget.NewList(func() int { return len(p.report.UnmatchedRows) + len(p.report.UnmatchedFiles) }, func() fyne.CanvasObject { return line("") },
		func(row widget.ListItemID, o fyne.CanvasObject) { o.(*widget.Label).SetText(p.unmatched(row)) })
	right := container.NewBorder(nil, widgets.Sized(0, 170, widgets.NewCard(container.NewBorder(p.unmatchedTitle, nil, nil, nil, p.leftover))), nil, nil,
		widgets.NewCard(container.NewBorder(subheading("Columns found, and what each is used for"), nil, nil, nil, p.roles)))
	p.content = container.NewBorder(nil, nil, widgets.Sized(330, 0, widgets.NewCard(container.NewVScroll(f.content))), nil, right)
	return p
}

func (p *importPane) refresh() {
	d, options := p.ws.Data, p.ws.State.Import
	p.report = d.Import
	lines := []string{fmt.Sprintf("%d photos in %s.", len(d.Faces), d.Root)}
	if d.Layout != "" {
		lines = append(lines, "Recognised as "+d.Layout+".")
	}
	p.summary.SetText(strings.Join(append(lines, p.report.Notes[:min(len(p.report.Notes), 20)]...), "\n"))
	if d.SubjectFrom == "" {
		p.people.set(noSubjectsWarning+" Set a column's use to \"subject\" on the right.", theme.ColorNameWarning)
	} else {
		p.people.set(fmt.Sprintf("%d people, from %s. All of a person's photos stay together, in training or in the test.", p.ws.People, d.SubjectFrom), theme.ColorNamePlaceHolder)
	}

	p.table.Objects = nil
	for _, t := range p.report.Tables {
		p.table.Add(hintText(fmt.Sprintf("%s: %d of %d rows matched, by %s, using \"%s\".", t.File, t.Matched, t.Rows, t.By, t.Key)))
	}
	if options.Table != "" {
		p.table.Add(chip(filepath.Base(options.Table), func() { p.ws.Import(func(o *dataset.Options) { o.Table = "" }) }))
	}
	p.table.Add(widget.NewButtonWithIcon("Choose a spreadsheet…", theme.FileIcon(), func() { p.browse(false, p.useTable) }))

	p.neutral.Objects = []fyne.CanvasObject{hintText(fmt.Sprintf("%d faces are neutral. Only delta features need them.", p.ws.Neutrals))}
	if options.Neutral != "" {
		p.neutral.Add(chip(options.Neutral, func() { p.ws.Import(func(o *dataset.Options) { o.Neutral = "" }) }))
	}
	p.neutral.Add(menuButton("Neutral faces are those with…", func() []*fyne.MenuItem {
		return p.conditionMenu(func(condition string) { p.ws.Import(func(o *dataset.Options) { o.Neutral = condition }) })
	}))
	p.form.sync()
	p.unmatchedTitle.SetText(fmt.Sprint("Rows and photos that found no partner: ", p.leftover.Length()))
	for _, part := range []fyne.CanvasObject{p.form.content, p.roles, p.leftover} {
		part.Refresh()
	}
}

func (p *importPane) unmatched(row int) string {
	if rows := p.report.UnmatchedRows; row < len(rows) {
		return fmt.Sprintf("%s, row %q: %s", rows[row].Table, rows[row].Key, cmp.Or(rows[row].Reason, "no such photo"))
	}
	return p.report.UnmatchedFiles[row-len(p.report.UnmatchedRows)] + ": no table has a row for this photo"
}

type roleRow struct {
	widget.BaseWidget
	name, examples *widget.Label
	role           *widget.Select
}

func newRoleRow() fyne.CanvasObject {
	r := &roleRow{name: subheading(""), examples: line(""), role: &widget.Select{}}
	for _, role := range dataset.Roles() {
		r.role.Options = append(r.role.Options, role.String())
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *roleRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, container.NewHBox(widgets.Sized(170, 0, r.name), widgets.Sized(120, 0, r.role)), nil, r.examples))
}

func (p *importPane) showRole(column dataset.SourceColumn, row *roleRow) {
	row.name.SetText(column.Name)
	row.examples.SetText(strings.Join(column.Examples, ", ") + "  (" + column.Source + ")")
	setOptions(row.role, row.role.Options, column.Role.String())
	row.role.OnChanged = func(string) {
		role, roles := dataset.Roles()[row.role.SelectedIndex()], map[string]dataset.Role{}
		p.ws.Import(func(o *dataset.Options) {
			maps.Copy(roles, o.Roles)
			maps.DeleteFunc(roles, func(_ string, other dataset.Role) bool { return other == dataset.RoleSubject && role == other })
			roles[column.Name], o.Roles = role, roles
		})
	}
}
