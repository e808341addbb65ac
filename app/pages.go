package app

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/catalogue"
	"gaborscope/app/workspace"
	"gaborscope/engine/data/dataset"
	"gaborscope/resources"
	"gaborscope/widgets"
)

// page is one step of the work.
type page interface {
	object() fyne.CanvasObject
	refresh(workspace.Change)
	pressMain()
	saveFigure()
}

type pageID int

const (
	facesID pageID = iota
	averagesID
	filtersID
	detectID
	orientationsID
	recogniseID
	figuresID
	pageCount
)

var pageList = [pageCount]struct{ name, purpose string }{
	{catalogue.Faces, "Check the photos, eyes and labels, and correct them. Your own files are never changed."},
	{catalogue.Averages, "The average face, and the directions in which its edges run."},
	{catalogue.Filters, "A bank of filters: each responds to edges of one fineness and one direction."},
	{catalogue.Detect, "How well can a label be read from the face of someone new?"},
	{catalogue.Orientations, "Which few edge directions are enough to tell two classes apart?"},
	{catalogue.Recognise, "How often is a new photo matched to the right person?"},
	{"Figures", "Every figure and table of this project, as it will be exported."},
}

// env is what every page works with. It outlives neither its window nor its project.
type env struct {
	*Window
	ws    *workspace.Workspace
	pages *pages
}

func (e env) newPage(id pageID) page {
	return [pageCount]func(env) page{newFacesPage, newAveragesPage, newFiltersPage, newDetectPage, newOrientationsPage, newRecognisePage, newFiguresPage}[id](e)
}

// pages is the sidebar and the page beside it. A page is made when first shown, and is brought up to date only while shown.
type pages struct {
	env
	content fyne.CanvasObject
	made    [pageCount]page
	missed  [pageCount]workspace.Change
	shown   pageID
	dark    bool
	buttons [pageCount]*widget.Button
	title   *widget.Label
	purpose *widget.Label
	counts  hint
	holder  *fyne.Container
}

func newPages(w *Window) *pages {
	p := &pages{dark: widgets.IsDark(), holder: container.NewStack(), counts: newHint(""), purpose: line(""),
		title: &widget.Label{SizeName: theme.SizeNameHeadingText, TextStyle: fyne.TextStyle{Bold: true}}}
	p.env = env{w, w.ws, p}
	links := container.NewVBox()
	for id, page := range pageList {
		file := "icons/" + strings.ToLower(page.name) + ".svg"
		svg, _ := resources.Icons.ReadFile(file) // embedded
		p.buttons[id] = quietButton(page.name, theme.NewThemedResource(fyne.NewStaticResource(file, svg)), func() { p.show(pageID(id)) })
		links.Add(widgets.Sized(0, 36, p.buttons[id]))
	}
	name := paragraph(widgets.Shorten(w.ws.State.Name, 60))
	name.TextStyle.Bold = true
	credit := hintText(widgets.Shorten(w.ws.Data.Credit, 200))
	sidebar := container.NewBorder(container.NewVBox(container.New(layout.NewCustomPaddedVBoxLayout(-10), name, p.counts.RichText), links), credit, nil, nil)
	header := container.NewBorder(nil, nil, p.title, nil, container.New(layout.NewCustomPaddedLayout(7, 0, 0, 0), p.purpose))
	p.content = container.NewBorder(nil, nil, widgets.NewSurface(theme.ColorNameHeaderBackground, widgets.Sized(150, 0, widgets.Inset(6, sidebar))), nil,
		container.New(layout.NewCustomPaddedLayout(2, 4, 4, 8), container.NewBorder(header, nil, nil, nil, p.holder)))
	return p
}

func (p *pages) name() string  { return pageList[p.shown].name }
func (p *pages) current() page { return p.made[p.shown] }

func (p *pages) show(id pageID) {
	p.Canvas().Unfocus()
	p.buttons[p.shown].Importance = widget.LowImportance
	p.buttons[p.shown].Refresh()
	p.shown, p.buttons[id].Importance = id, widget.HighImportance
	p.buttons[id].Refresh()
	p.title.SetText(p.name())
	p.purpose.SetText(pageList[id].purpose)
	if p.made[id] == nil {
		p.made[id], p.missed[id] = p.newPage(id), workspace.Everything
	}
	p.holder.Objects = []fyne.CanvasObject{p.current().object()}
	p.changed(0)
	p.holder.Layout.Layout(p.holder.Objects, p.holder.Size())
	p.Canvas().Refresh(p.holder)
	p.showJob()
}

func (p *pages) changed(change workspace.Change) {
	for id := range p.missed {
		p.missed[id] |= change
	}
	change, p.missed[p.shown] = p.missed[p.shown], 0
	if change.Has(workspace.DataChanged) {
		people := fmt.Sprint(p.ws.People, " people")
		if p.ws.Data.Identity() == dataset.IdentityUnknown {
			people = "people not known"
		}
		p.counts.set(fmt.Sprintf("%d photos\n%s", len(p.ws.Data.Faces), people), theme.ColorNamePlaceHolder)
	}
	if change != 0 {
		p.current().refresh(change)
	}
}

// restyle makes the pages anew after a change of theme, since Fyne restyles only what is on screen.
func (p *pages) restyle() {
	if dark := widgets.IsDark(); dark != p.dark {
		p.dark, p.made = dark, [pageCount]page{}
		p.show(p.shown)
	}
}

// faces shows the Faces page, so that another page can point at something on it.
func (p *pages) faces() *facesPage {
	p.show(facesID)
	return p.current().(*facesPage)
}

const settingsWidth = 268

// withSettings is the usual page: settings over the main button on the left, and results on the right.
func withSettings(settings, foot, results fyne.CanvasObject) fyne.CanvasObject {
	scroll := container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 6, 2, 10), settings))
	left := container.NewBorder(nil, container.New(layout.NewCustomPaddedLayout(4, 0, 2, 10), foot), nil, nil, scroll)
	return container.NewBorder(nil, nil, widgets.Sized(settingsWidth, 0, left), nil, results)
}

func tall(button *widget.Button) fyne.CanvasObject { return widgets.Sized(0, 38, button) }
