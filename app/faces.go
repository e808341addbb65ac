package app

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/studies"
	"gaborscope/app/workspace"
	"gaborscope/widgets"
)

// facesPage is a row of tabs over one pane.
type facesPage struct {
	env
	*photosPane
	content fyne.CanvasObject
	tabs    *widgets.Tabs
	listed  []int // the tab at each place of the row
	panes   [facesTabCount]pane
	missed  [facesTabCount]workspace.Change
	holder  *fyne.Container
	next    *widget.Button
}

func init() {
	pageKinds[facesPageName] = pageKind{
		purpose: "Check the photos, eyes and labels, and correct them. Your own files are never changed.",
		icon:    icon("faces"),
		make:    newFacesPage,
	}
	facesTabs[photosTab] = facesTab{name: "Photos"}
}

func newFacesPage(e env) page {
	p := &facesPage{env: e, photosPane: newPhotosPane(e), tabs: widgets.NewTabs(), holder: container.NewStack()}
	p.panes[photosTab] = p.photosPane
	for tab, kind := range facesTabs {
		if kind.name != "" {
			p.listed = append(p.listed, tab)
		}
	}
	p.tabs.OnChanged = func(place int) { p.showTab(p.listed[place]) }
	p.next = mainButton("", theme.NavigateNextIcon(), p.pressMain)
	p.next.IconPlacement = widget.ButtonIconTrailingText
	exports := menuButton("Export", func() []*fyne.MenuItem {
		return []*fyne.MenuItem{
			fyne.NewMenuItem("The table of faces…", e.exportTable),
			fyne.NewMenuItem("The aligned faces…", e.exportCrops),
			fyne.NewMenuItem("The project as one file…", e.sendProject),
		}
	})
	header := container.NewBorder(nil, nil, nil, container.NewHBox(exports, p.next), p.tabs)
	p.content = container.NewBorder(header, nil, nil, nil, p.holder)
	return p
}

func (p *facesPage) object() fyne.CanvasObject { return p.content }
func (p *facesPage) pressMain()                { p.goTo(p.nextPage()) }

// nextPage is Recognise for photos that have people but no labels.
func (p *facesPage) nextPage() string {
	isLabel := func(c workspace.Column) bool { return varies(c) && !c.Measured }
	if !slices.ContainsFunc(p.ws.Columns, isLabel) && p.ws.People < len(p.ws.Data.Faces) {
		return studies.Recognise.Page
	}
	return studies.Detect.Page
}

func (p *facesPage) saveFigure() {
	charts, shown := p.panes[p.ws.Browsing.Tab].(labelCharts)
	if shown {
		charts.gallery.main.save()
	} else {
		p.inspector.save()
	}
}

// showOnly shows the grid with another view, and selects a face if one is given.
func (p *facesPage) showOnly(view workspace.View, face int) {
	p.showTab(photosTab)
	p.setView(view, face)
}

func (p *facesPage) showTab(tab int) {
	p.window.Canvas().Unfocus()
	p.ws.Browsing.Tab = tab
	p.nameTabs()
	p.refreshPane()
}

func (p *facesPage) refresh(change workspace.Change) {
	for tab := range p.missed {
		p.missed[tab] |= change
	}
	if change.Has(workspace.FilesChanged) { // even if hidden, it must let go of the faces' old numbers
		p.photosPane.refresh(change)
		p.missed[photosTab] = 0
	}
	if change.Has(workspace.DataChanged | workspace.CropsChanged) {
		p.next.SetText("Go on to " + p.nextPage())
		p.nameTabs()
	}
	p.refreshPane()
}

func (p *facesPage) nameTabs() {
	var names []string
	for _, tab := range p.listed {
		kind := facesTabs[tab]
		if kind.count != nil {
			kind.name = counted(kind.name, kind.count(p.ws))
		}
		names = append(names, kind.name)
	}
	p.tabs.Set(names, slices.Index(p.listed, p.ws.Browsing.Tab))
}

func (p *facesPage) refreshPane() {
	tab := p.ws.Browsing.Tab
	if p.panes[tab] == nil {
		p.panes[tab] = facesTabs[tab].make(p.env)
		p.missed[tab] = workspace.Everything
	}
	shown := p.panes[tab]
	if !slices.Contains(p.holder.Objects, shown.object()) {
		p.holder.Objects = []fyne.CanvasObject{shown.object()}
		p.holder.Refresh()
	}
	change := p.missed[tab]
	p.missed[tab] = 0
	shown.refresh(change)
}

func counted(name string, n int) string {
	if n == 0 {
		return name
	}
	return fmt.Sprintf("%s (%d)", name, n)
}
