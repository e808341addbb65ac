package app

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/catalogue"
	"gaborscope/app/studies"
	"gaborscope/app/workspace"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/project"
	"gaborscope/engine/sys/lists"
	"gaborscope/widgets"
)

// The tabs of the Figures page.
const (
	storyTab = iota
	allFiguresTab
)

// figuresPage shows the story, or else every figure, beside a true preview and the controls that edit it.
type figuresPage struct {
	env
	content fyne.CanvasObject
	tabs    [2]*widget.Button
	tab     int
	chosen  [2]string // an ID on each tab
	shown   exhibit

	story    []exhibit
	revision int // counts changes to what figures are made from
	board    *storyboard
	actions  *storyActions
	all      *figureList
	sides    [2]fyne.CanvasObject

	viewer    *viewer
	editor    *figureEditor
	inPlace   *spotEditor
	source    hint
	keepStory *widget.Button
	renew     *widget.Button
}

func init() {
	pageKinds[figuresPageName] = pageKind{
		purpose: "Your story: the figures that you keep, in order, as they will be exported.",
		icon:    icon("figures"),
		make:    newFiguresPage,
	}
}

func newFiguresPage(e env) page {
	p := &figuresPage{env: e, viewer: newViewer(e, 3), source: newHint(""), board: newStoryboard(e)}
	p.editor = newFigureEditor(e, p.viewer.chart)
	p.inPlace = newSpotEditor(e)
	p.viewer.onShown = p.editor.describe
	p.viewer.onSave = func() { p.saveSized(p.shown.item, p.shown.size) }
	p.viewer.onKeep = func() { p.keep(p.shown.plain) }
	p.viewer.chart.OnEdit = func(spot figure.Spot, at fyne.Position, size fyne.Size) {
		p.inPlace.open(p.shown, p.viewer.view.Figure, spot, at, size)
	}
	p.viewer.chart.OnTap = func(figure.Hit) { p.inPlace.close() }
	p.viewer.overlay.Add(p.inPlace.content)
	p.keepStory = mainButton("Keep this story", theme.ConfirmIcon(), p.ws.KeepProposal)
	p.renew = widget.NewButtonWithIcon("Refresh…", theme.ViewRefreshIcon(), p.refreshShown)
	buttons := container.NewCenter(container.NewHBox(p.keepStory, p.renew))
	header := widgets.Sized(0, 48, container.NewBorder(nil, nil, nil, buttons, p.source.RichText))
	preview := container.NewBorder(header, nil, nil, nil, p.viewer.content)
	body := container.NewBorder(nil, nil, widgets.Sized(176, 0, p.newSide()), nil, preview)
	export := mainButton("Export…", theme.UploadIcon(), p.pressMain)
	p.content = withSettings(p.editor.form.content, tall(export), body)
	return p
}

func (p *figuresPage) newSide() fyne.CanvasObject {
	p.board.onChoose = func(id string) { p.choose(storyTab, id) }
	p.actions = newStoryActions(p)
	p.board.onMove = p.actions.move
	p.all = newFigureList(func(id string) { p.choose(allFiguresTab, id) })
	p.sides[storyTab] = container.NewBorder(nil, p.actions.content, nil, nil, p.board.scroll)
	p.sides[allFiguresTab] = widgets.NewCard(p.all.list)
	tabs := container.NewGridWithColumns(2)
	for tab, name := range []string{"Story", "All figures"} {
		p.tabs[tab] = widget.NewButton(name, func() { p.choose(tab, p.chosen[tab]) })
		tabs.Add(p.tabs[tab])
	}
	return container.NewBorder(tabs, nil, nil, nil, container.NewStack(p.sides[:]...))
}

func (p *figuresPage) object() fyne.CanvasObject { return p.content }
func (p *figuresPage) pressMain()                { p.exportAll() }
func (p *figuresPage) saveFigure()               { p.viewer.save() }

func (p *figuresPage) isProposed() bool { return len(p.ws.State.Figures.Kept) == 0 }

func (p *figuresPage) choose(tab int, id string) {
	p.window.Canvas().Unfocus() // or an entry would keep the last figure's words
	p.tab = tab
	p.chosen[tab] = id
	p.refresh(workspace.FiguresChanged)
}

func (p *figuresPage) refresh(change workspace.Change) {
	if change == workspace.LiveChanged {
		return
	}
	if change != workspace.FiguresChanged {
		p.revision++
	}
	if p.isProposed() || p.tab == allFiguresTab {
		for _, s := range studies.All.Training(false) {
			p.ws.Want(s)
		}
	}
	for tab, button := range p.tabs {
		setVisible(p.sides[tab], tab == p.tab)
		button.Importance = widget.LowImportance
		if tab == p.tab {
			button.Importance = widget.MediumImportance
		}
		button.Refresh()
	}
	contents := p.ws.Contents()
	if p.tab == allFiguresTab {
		section, item := p.all.show(contents.Listing(), p.chosen[p.tab])
		p.show(liveExhibit(contents, section, item, p.revision))
		return
	}
	p.story = p.storyOf(contents)
	place := slices.IndexFunc(p.story, func(x exhibit) bool { return x.item.ID == p.chosen[p.tab] })
	place = max(place, 0)
	p.board.show(p.story, p.story[place].item.ID)
	p.actions.show(place)
	p.show(p.story[place])
}

func (p *figuresPage) storyOf(c catalogue.Contents) (story []exhibit) {
	for _, k := range c.State.Figures.Kept {
		story = append(story, keptExhibit(c, k))
	}
	if len(story) > 0 {
		return story
	}
	for _, section := range c.Proposal() {
		for _, item := range section.Items {
			x := liveExhibit(c, section, item, p.revision)
			x.source = "This story is a proposal, which follows your settings and runs until you keep it."
			story = append(story, x)
		}
	}
	return story
}

func (p *figuresPage) show(x exhibit) {
	if x.item.ID != p.shown.item.ID {
		p.inPlace.close()
	}
	p.shown = x
	p.chosen[p.tab] = x.item.ID
	p.editor.edit(x)
	p.inPlace.sync()
	if len(x.warnings) > 0 {
		p.source.set(x.warnings[0], theme.ColorNameWarning)
	} else {
		p.source.set(widgets.Shorten(x.source, 90), theme.ColorNamePlaceHolder)
	}
	setVisible(p.keepStory, p.tab == storyTab && !x.isKept())
	setVisible(p.renew, x.isKept() && len(x.warnings) > 0)
	setVisible(p.viewer.keepButton, p.tab == allFiguresTab)
	err := x.style.Check()
	if err != nil {
		p.viewer.making.Stop()
		p.viewer.explain(err)
		return
	}
	x.item.About += " Click a title, axis label, legend or caption to edit it."
	p.viewer.preview(x.item, &x.style)
}

// refreshShown offers to refresh, with the figure on show, all the others that are out of date.
func (p *figuresPage) refreshShown() {
	const text = "A figure is made again from the present data, with the settings that it was kept with. " +
		"That may mean a new run. Your edits stay, so check any numbers that you typed."
	shown := p.shown.kept
	outdated := p.ws.Contents().Outdated()
	all := widgets.NewCheck(fmt.Sprintf("All %d figures that are out of date", len(outdated)), func(bool) {})
	all.Set(true)
	setVisible(all, len(outdated) > 1)
	p.modal("Refresh", container.NewVBox(paragraph(text), all), dialogWidth, 0, "Refresh", func() {
		if !all.Checked {
			p.ws.Renew([]project.Kept{shown}, p.tellUnrefreshed)
			return
		}
		for _, k := range p.ws.State.Figures.Kept {
			if k.Is(project.SummarySlide) && len(p.ws.Contents().WarningsOf(k)) == 0 {
				outdated = append(outdated, k) // the new numbers would put it out of date
			}
		}
		p.ws.Renew(outdated, p.tellUnrefreshed)
	})
}

func (p *figuresPage) tellUnrefreshed(faults []error) {
	const mostListed = 5
	if len(faults) > 0 {
		reasons := lists.Map(faults[:min(len(faults), mostListed)], sentence)
		p.tell(fmt.Sprint("Figures that stay as they were: ", len(faults)), strings.Join(reasons, "\n\n"))
	}
}
