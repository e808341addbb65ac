package app

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/workspace"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/sys/supersede"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/health"
	"gaborscope/widgets"
)

const thumbnailKey = "thumbnail width"

// photosPane is the grid of faces, with the inspector beside it. What it shows is kept in the workspace's Browsing.
type photosPane struct {
	e         env
	whole     fyne.CanvasObject
	filters   *filterBar
	grid      *widgets.FaceGrid
	inspector *inspector
	status    hint

	faces     []int
	listedFor workspace.View
	listing   supersede.Slot
	wanted    []int // faces to select once they are listed, the current one first
}

func newPhotosPane(e env) *photosPane {
	p := &photosPane{e: e, inspector: newInspector(e), status: newHint(""), listing: e.slot("Listing the faces")}
	if browsing := e.ws.Browsing; len(browsing.Selected) > 0 {
		p.wanted = append([]int{e.ws.Face}, browsing.Selected...)
	}
	p.filters = newFilterBar(e, p.list)
	p.grid = widgets.NewFaceGrid(p.caption)
	p.grid.OnSelected = p.selected
	p.status.Wrapping = fyne.TextWrapOff
	p.status.Truncation = fyne.TextTruncateEllipsis
	split := container.NewHSplit(widgets.NewCard(p.grid), p.inspector.content)
	split.Offset = 0.43
	top := container.NewBorder(nil, nil, nil, p.pictureControls(), p.filters.controls)
	p.whole = container.NewBorder(container.NewVBox(top, p.filters.chips), p.status.RichText, nil, nil, split)
	return p
}

func (p *photosPane) object() fyne.CanvasObject { return p.whole }

func (p *photosPane) pictureControls() fyne.CanvasObject {
	browsing := &p.e.ws.Browsing
	aligned := widgets.NewCheck("Aligned", func(aligned bool) {
		browsing.Aligned = aligned
		p.setPictures()
	})
	aligned.Set(browsing.Aligned)
	size := widget.NewSlider(widgets.LeastCellWidth, widgets.MostCellWidth)
	size.Step = 4
	size.Value = p.e.preferences.FloatWithFallback(thumbnailKey, widgets.UsualCellWidth)
	size.OnChanged = func(width float64) { p.grid.SetCellWidth(float32(width)) }
	size.OnChangeEnded = func(width float64) { p.e.preferences.SetFloat(thumbnailKey, width) }
	size.OnChanged(size.Value)
	return container.NewHBox(aligned, widget.NewLabel("Size"), widgets.Sized(130, 0, size))
}

func (p *photosPane) setView(view workspace.View, face int) {
	view.SortBy = p.e.ws.Browsing.View.SortBy
	p.e.ws.Browsing.View = view
	p.wanted = []int{face}
	p.list()
}

func (p *photosPane) caption(face int) widgets.Caption {
	ws := p.e.ws
	if face >= len(ws.Data.Faces) { // the folder was read again while another page was shown
		return widgets.Caption{}
	}
	f := ws.Data.Faces[face]
	labels := ws.Summary(face, ws.Browsing.View.SortBy)
	c := widgets.Caption{Title: shortName(f.File), Detail: labels, Dimmed: f.Excluded}
	switch problem := health.First(ws.Findings, face); {
	case f.Excluded:
		c.Warning = "excluded"
	case problem != nil && workspace.NeedsALook(problem):
		c.Warning = string(problem.Kind())
	}
	return c
}

func (p *photosPane) setPictures() {
	var set *crops.Set
	if p.e.ws.Browsing.Aligned {
		set = p.e.ws.Crops
	}
	p.grid.SetPictures(facePictures(p.e.ws, set))
}

func (p *photosPane) list() {
	p.filters.sync()
	view := p.e.ws.Browsing.View
	d := p.e.ws.Data
	findings := p.e.ws.Findings
	p.listing.Replace(func(context.Context) (func(), error) {
		faces := view.Faces(d, findings)
		return func() {
			if d != p.e.ws.Data { // they are listed again when the pane is next refreshed
				return
			}
			if reflect.DeepEqual(view, p.listedFor) {
				faces = p.withFaceInHand(faces)
			}
			p.faces = faces
			p.listedFor = view
			p.grid.SetFaces(faces)
			_, current := p.grid.Selected()
			if current < 0 || p.wanted != nil {
				p.grid.Select(p.wanted)
			}
			p.wanted = nil
			p.selected()
		}, nil
	})
}

// withFaceInHand keeps the current face listed when placing one eye has ended its problem, for the other eye's sake.
func (p *photosPane) withFaceInHand(faces []int) []int {
	_, current := p.grid.Selected()
	if current < 0 || current != p.inspector.placedOn || slices.Contains(faces, current) {
		return faces
	}
	return slices.Insert(faces, min(slices.Index(p.faces, current), len(faces)), current)
}

func (p *photosPane) selected() {
	ws := p.e.ws
	chosen, current := p.grid.Selected()
	ws.Browsing.Selected = chosen
	p.inspector.show(chosen, current)
	if current >= 0 && current != ws.Face {
		ws.Select(current)
	}
	p.showStatus(len(chosen))
}

func (p *photosPane) showStatus(selected int) {
	ws := p.e.ws
	text := fmt.Sprintf("%d of %d shown, %d selected. ", len(p.faces), len(ws.Data.Faces), selected)
	colour := theme.ColorNamePlaceHolder
	leftOut := ws.Unusable + countKinds(ws.Findings)[crops.DoubtfulEyes]
	switch {
	case len(p.faces) == 0:
		text = "No face matches. Clear the search or the filters."
		colour = theme.ColorNameWarning
	case ws.Data.Identity() == dataset.IdentityUnknown:
		text += "Nothing says who is who: see Import."
		colour = theme.ColorNameWarning
	case ws.Crops != nil && leftOut > 0:
		text += fmt.Sprintf("%d left out: see Health. %s", leftOut, ws.Crops.How)
	case ws.Crops != nil:
		text += ws.Crops.How
	}
	p.status.set(text, colour)
}

func (p *photosPane) refresh(change workspace.Change) {
	if change.Has(workspace.FilesChanged) {
		p.faces = nil
		p.inspector.forget()
		p.grid.SetFaces(nil)
	}
	if change.Has(workspace.FilesChanged) || p.e.ws.Browsing.Aligned && change.Has(workspace.CropsChanged) {
		p.setPictures()
	}
	if change.Has(workspace.DataChanged | workspace.CropsChanged) {
		p.list()
	} else if change.Has(workspace.SettingsChanged) {
		p.filters.sync()
	}
}
