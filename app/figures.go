package app

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/catalogue"
	"gaborscope/app/studies"
	"gaborscope/app/workspace"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
	"gaborscope/widgets"
)

// figuresPage lists every figure beside a true preview and the controls that edit it.
type figuresPage struct {
	env
	content fyne.CanvasObject
	list    *widget.List
	rows    []figureRow
	chosen  string
	viewer  *viewer
	editor  *figureEditor
	remove  *widget.Button
	source  hint
}

// figureRow is a figure, or the heading of a section when its item has no ID.
type figureRow struct {
	section catalogue.Section
	item    charts.Item
}

func init() {
	pageKinds[figuresPageName] = pageKind{
		purpose: "Every figure and table of this project, as it will be exported.",
		icon:    icon("figures"),
		make:    newFiguresPage,
	}
}

func newFiguresPage(e env) page {
	p := &figuresPage{env: e, viewer: newViewer(e, 3), editor: newFigureEditor(e), source: newHint("")}
	scrolledTo := ""
	p.viewer.onShown = func(f figure.Figure) {
		p.editor.describe(f)
		if f.ID != scrolledTo { // by now the list has its size
			scrolledTo = f.ID
			p.list.ScrollTo(slices.IndexFunc(p.rows, func(r figureRow) bool { return r.item.ID == f.ID }))
		}
	}
	rowCount := func() int { return len(p.rows) }
	newRow := func() fyne.CanvasObject { return line("") }
	p.list = widget.NewList(rowCount, newRow, p.fillRow)
	p.list.HideSeparators = true
	p.list.OnSelected = func(i widget.ListItemID) {
		if p.rows[i].item.ID == "" {
			p.list.Select(min(i+1, len(p.rows)-1))
			return
		}
		p.show(p.rows[i])
	}
	p.remove = widget.NewButtonWithIcon("Remove this one", theme.DeleteIcon(), p.removeCombination)
	combine := widget.NewButtonWithIcon("Combine figures…", theme.GridIcon(), p.combine)
	left := container.NewBorder(nil, container.NewVBox(p.remove, combine), nil, nil, widgets.NewCard(p.list))
	preview := container.NewBorder(p.source.RichText, nil, nil, nil, p.viewer.content)
	body := container.NewBorder(nil, nil, widgets.Sized(190, 0, left), nil, preview)
	exportAll := mainButton("Export all…", theme.UploadIcon(), p.pressMain)
	p.content = withSettings(p.editor.form.content, tall(exportAll), body)
	return p
}

func (p *figuresPage) fillRow(i widget.ListItemID, o fyne.CanvasObject) {
	row := p.rows[i]
	isHeading := row.item.ID == ""
	label := o.(*widget.Label)
	label.TextStyle.Bold = isHeading
	label.Text = "   " + row.item.Name
	if isHeading {
		label.Text = row.section.Name
	}
	label.Refresh()
}

func (p *figuresPage) removeCombination() {
	isChosen := func(c project.Combination) bool { return c.ID == p.chosen }
	p.ws.Update(func(s *project.State) {
		s.Figures.Combined = slices.DeleteFunc(slices.Clone(s.Figures.Combined), isChosen)
	})
}

func (p *figuresPage) object() fyne.CanvasObject { return p.content }
func (p *figuresPage) pressMain()                { p.exportAll() }
func (p *figuresPage) saveFigure()               { p.viewer.save() }

func (p *figuresPage) refresh(change workspace.Change) {
	if change == workspace.LiveChanged {
		return
	}
	for _, s := range studies.All.Training(false) {
		p.ws.Want(s)
	}
	p.rows = nil
	for _, section := range p.ws.Contents().Sections() {
		if len(section.Items) > 0 {
			p.rows = append(p.rows, figureRow{section: section})
		}
		for _, item := range section.Items {
			p.rows = append(p.rows, figureRow{section, item})
		}
	}
	at := slices.IndexFunc(p.rows, func(r figureRow) bool { return r.item.ID == p.chosen && p.chosen != "" })
	if at < 0 {
		at = slices.IndexFunc(p.rows, func(r figureRow) bool { return r.section.Run.Number > 0 })
		at = max(at, 0) + 1
	}
	p.list.Refresh()
	p.list.Select(at)
	p.show(p.rows[at])
}

func (p *figuresPage) show(row figureRow) {
	p.chosen = row.item.ID
	p.editor.edit(row.section.Key(row.item))
	p.source.set(sourceOf(row.section))
	setVisible(p.remove, row.section.Name == catalogue.Combined)
	style := p.ws.State.Figures.Style
	if err := style.Check(); err != nil {
		p.viewer.making.Stop()
		p.viewer.explain(err)
		return
	}
	p.viewer.preview(row.item, &style)
}

// sourceOf says which run a section's figures show.
func sourceOf(section catalogue.Section) (string, fyne.ThemeColorName) {
	switch run := section.Run; {
	case run.Number == 0:
		return section.Name, theme.ColorNamePlaceHolder
	case len(section.Warnings) > 0:
		return widgets.Shorten(run.Name, 40) + ". " + section.Warnings[0], theme.ColorNameWarning
	default:
		return section.Name + ", " + widgets.Shorten(run.Name, 70), theme.ColorNamePlaceHolder
	}
}

func (p *figuresPage) combine() {
	const mostParts = 12
	var parts []string
	title := widgets.NewEntry("Combined figure")
	boxes := tight()
	for _, row := range p.rows {
		if row.item.ID != "" && row.section.Name != catalogue.Combined {
			name := row.section.Name + ": " + widgets.Shorten(row.item.Name, 40)
			boxes.Add(widgets.NewCheck(name, func(in bool) { parts = toggled(parts, row.item.ID, in) }))
		}
	}
	panels := widget.NewFormItem("Panels", widgets.Sized(0, 320, container.NewVScroll(boxes)))
	panels.HintText = "They are lettered in the order in which you tick them."
	items := []*widget.FormItem{widget.NewFormItem("Title", title), panels}
	p.ask("Combine figures into one", "Combine", items, []*widgets.Entry{title}, func() {
		if len(parts) < 2 || len(parts) > mostParts {
			p.tell("Nothing was combined", fmt.Sprintf("Tick 2 to %d figures.", mostParts))
			return
		}
		p.ws.Update(func(s *project.State) { s.Figures, p.chosen = s.Figures.WithCombination(title.Text, parts) })
	})
}
