package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/studies"
	"gaborscope/app/workspace"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/sys/supersede"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/health"
	"gaborscope/widgets"
)

const (
	photosTab = iota
	labelsTab
	healthTab
	importTab
)

type facesPage struct {
	env
	content fyne.CanvasObject
	tabs    *widgets.Tabs
	tab     int
	panes   [4]fyne.CanvasObject
	holder  *fyne.Container
	next    *widget.Button

	grid       *widgets.FaceGrid
	inspector  *inspector
	charts     *gallery
	health     *healthPane
	importing  *importPane
	status     hint
	search     *widgets.Entry
	subset     *widget.Select
	sort       *widget.Select
	conditions *conditionList
	chips      *container.Scroll

	view    workspace.View
	aligned bool
	faces   []int
	listing supersede.Slot
	wanted  int // a face to select once it is listed, or -1
}

func init() {
	pageKinds[facesPageName] = pageKind{
		purpose: "Check the photos, eyes and labels, and correct them. Your own files are never changed.",
		icon:    icon("faces"),
		make:    newFacesPage,
	}
}

func newFacesPage(e env) page {
	p := &facesPage{
		env:     e,
		tabs:    widgets.NewTabs(),
		listing: e.slot("Listing the faces"),
		status:  newHint(""),
		charts:  newGallery(e, ""),
		holder:  container.NewStack(),
	}
	p.grid = widgets.NewFaceGrid(p.caption)
	p.inspector = newInspector(e)
	p.health = newHealthPane(e)
	p.importing = newImportPane(e)
	p.grid.OnSelected = p.selected
	p.charts.onPick(func(pick charts.Pick) {
		if pick.Where != nil {
			p.showOnly(workspace.View{Where: pick.Where}, noFace)
		}
	})
	p.status.Wrapping = fyne.TextWrapOff
	p.status.Truncation = fyne.TextTruncateEllipsis
	card := widgets.NewCard(container.NewBorder(p.toolbar(), p.status.RichText, nil, nil, p.grid))
	photos := container.NewBorder(nil, nil, nil, widgets.Sized(330, 0, p.inspector.content), card)
	p.panes = [4]fyne.CanvasObject{photos, p.charts.content, p.health.content, p.importing.content}
	p.holder.Objects = p.panes[:1]
	p.tabs.OnChanged = func(tab int) {
		p.tab = tab
		p.holder.Objects = p.panes[tab : tab+1]
		p.refreshPane()
		p.holder.Refresh()
	}
	p.next = mainButton("", theme.NavigateNextIcon(), p.pressMain)
	p.next.IconPlacement = widget.ButtonIconTrailingText
	exports := menuButton("Export", func() []*fyne.MenuItem {
		return []*fyne.MenuItem{
			fyne.NewMenuItem("The table of faces…", e.exportTable),
			fyne.NewMenuItem("The aligned faces…", e.exportCrops),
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
	if !slices.ContainsFunc(p.ws.Columns, varies) && p.ws.People < len(p.ws.Data.Faces) {
		return studies.Recognise.Page
	}
	return studies.Detect.Page
}

func (p *facesPage) saveFigure() {
	if p.tab == labelsTab {
		p.charts.main.save()
	} else {
		p.inspector.save()
	}
}

func (p *facesPage) toolbar() fyne.CanvasObject {
	p.search = widgets.NewEntry("Search")
	p.search.OnChanged = func(text string) {
		p.view.Search = text
		p.list()
	}
	subsets := []string{"All faces", "Needs a look", "Excluded", "Neutral"}
	p.subset = &widget.Select{Options: subsets, Selected: subsets[0]}
	p.subset.OnChanged = func(string) {
		p.view.Subset = workspace.Subset(p.subset.SelectedIndex())
		p.list()
	}
	p.sort = widget.NewSelect(nil, func(choice string) {
		p.view.SortBy = strings.TrimPrefix(choice, "By ")
		p.list()
	})
	p.conditions = newConditionList(p.env, "Filter", func(conditions []string) {
		p.view.Where = conditions
		p.list()
	})
	p.conditions.chips.Layout = layout.NewHBoxLayout()
	p.chips = container.NewHScroll(p.conditions.chips)
	aligned := widgets.NewCheck("Aligned", func(aligned bool) {
		p.aligned = aligned
		p.setPictures()
	})
	left := container.NewHBox(widgets.Sized(124, 0, p.subset), p.conditions.add)
	right := container.NewHBox(widgets.Sized(124, 0, p.sort), aligned)
	return container.NewVBox(container.NewBorder(nil, nil, left, right, p.search), p.chips)
}

// showOnly shows the grid with another view, and selects a face if one is given.
func (p *facesPage) showOnly(view workspace.View, face int) {
	view.SortBy = p.view.SortBy
	p.view = view
	p.wanted = face
	p.search.SetText(view.Search)
	setOptions(p.subset, p.subset.Options, p.subset.Options[view.Subset])
	p.tabs.Select(photosTab)
	p.list()
}

func (p *facesPage) caption(face int) widgets.Caption {
	f := p.ws.Data.Faces[face]
	c := widgets.Caption{Title: shortName(f.File), Detail: p.ws.Summary(face, p.view.SortBy), Dimmed: f.Excluded}
	if problem := health.First(p.ws.Findings, face); problem != nil {
		c.Warning = string(problem.Kind())
	}
	if f.Excluded {
		c.Warning = "excluded"
	}
	return c
}

func (p *facesPage) setPictures() {
	var set *crops.Set
	if p.aligned {
		set = p.ws.Crops
	}
	p.grid.SetPictures(facePictures(p.ws, set))
}

func (p *facesPage) list() {
	p.conditions.set(p.view.Where)
	setVisible(p.chips, len(p.view.Where) > 0)
	p.chips.Refresh()
	view := p.view
	d := p.ws.Data
	problems := p.ws.Problems
	p.listing.Replace(func(context.Context) (func(), error) {
		faces := view.Faces(d, problems)
		return func() {
			p.faces = faces
			p.grid.SetFaces(faces)
			_, current := p.grid.Selected()
			if current < 0 || p.wanted >= 0 {
				p.grid.Reveal(max(slices.Index(faces, p.wanted), 0))
			}
			p.wanted = -1
			p.selected()
		}, nil
	})
}

func (p *facesPage) selected() {
	chosen, current := p.grid.Selected()
	p.inspector.show(chosen, current)
	if current >= 0 && current != p.ws.Face {
		p.ws.Select(current)
	}
	p.showStatus(len(chosen))
}

func (p *facesPage) showStatus(selected int) {
	text := fmt.Sprintf("%d of %d shown, %d selected. ", len(p.faces), len(p.ws.Data.Faces), selected)
	colour := theme.ColorNamePlaceHolder
	leftOut := p.ws.Unusable
	for _, finding := range p.ws.Findings {
		if finding.Problem.Kind() == crops.DoubtfulEyes {
			leftOut++
		}
	}
	switch {
	case len(p.faces) == 0:
		text = "No face matches. Clear the search or the filters."
		colour = theme.ColorNameWarning
	case p.ws.Data.SubjectFrom == "":
		text += "Nothing says who is who: see Import."
		colour = theme.ColorNameWarning
	case p.ws.Crops != nil && leftOut > 0:
		text += fmt.Sprintf("%d are left out: see Health. %s", leftOut, p.ws.Crops.How)
	case p.ws.Crops != nil:
		text += p.ws.Crops.How
	}
	p.status.set(text, colour)
}

func (p *facesPage) refresh(change workspace.Change) {
	if !change.Has(workspace.DataChanged | workspace.CropsChanged) {
		return
	}
	if change.Has(workspace.FilesChanged) {
		p.faces = nil
		p.inspector.forget()
		p.grid.SetFaces(nil)
	}
	if change.Has(workspace.FilesChanged) || p.aligned && change.Has(workspace.CropsChanged) {
		p.setPictures()
	}
	p.next.SetText("Go on to " + p.nextPage())
	sorts := []string{"By file", "By subject"}
	for _, c := range p.ws.Columns {
		sorts = append(sorts, "By "+c.Name)
	}
	setOptions(p.sort, sorts, sorts[max(slices.Index(sorts, "By "+p.view.SortBy), 0)])
	report := p.ws.Data.Import
	importNotes := len(report.UnmatchedRows) + len(report.UnmatchedFiles) + len(report.Notes)
	tabs := []string{"Photos", "Label charts", counted("Health", len(p.ws.Findings)), counted("Import", importNotes)}
	p.tabs.Set(tabs, p.tab)
	p.list()
	if change.Has(workspace.DataChanged) || p.tab == healthTab {
		p.refreshPane()
	}
}

func counted(name string, n int) string {
	if n == 0 {
		return name
	}
	return fmt.Sprintf("%s (%d)", name, n)
}

func (p *facesPage) refreshPane() {
	switch p.tab {
	case labelsTab:
		p.charts.show(charts.Dataset(p.ws.Data))
	case healthTab:
		p.health.refresh()
	case importTab:
		p.importing.refresh()
	}
}
