package app

import (
	"fyne.io/fyne/v2"

	"gaborscope/app/workspace"
	"gaborscope/engine/present/charts"
)

// The tabs of the Faces page, in their order.
const (
	photosTab = iota
	healthTab
	importTab
	labelsTab
	codeTab
	agreementTab
	correctionsTab
	facesTabCount
)

// pane is the content of a tab. It is made when first shown, and refreshed at every showing and while shown.
type pane interface {
	object() fyne.CanvasObject
	refresh(workspace.Change)
}

// facesTab says how a tab is named and made.
type facesTab struct {
	name  string
	count func(*workspace.Workspace) int // of what there is to look at; may be nil
	make  func(env) pane
}

// facesTabs are filled in by each pane's file.
var facesTabs [facesTabCount]facesTab

// plainPane is a pane that is drawn afresh whenever it is shown or the data changes.
type plainPane struct {
	content fyne.CanvasObject
	redraw  func()
}

func (p plainPane) object() fyne.CanvasObject { return p.content }

func (p plainPane) refresh(change workspace.Change) {
	if change == 0 || change.Has(workspace.DataChanged) {
		p.redraw()
	}
}

func init() {
	facesTabs[labelsTab] = facesTab{name: "Label charts", make: newLabelCharts}
	facesTabs[importTab] = facesTab{name: "Import", count: countImportNotes, make: func(e env) pane {
		p := newImportPane(e)
		return plainPane{p.content, p.refresh}
	}}
}

func countImportNotes(ws *workspace.Workspace) int {
	report := ws.Data.Import
	return len(report.UnmatchedRows) + len(report.UnmatchedFiles) + len(report.Notes)
}

// labelCharts shows how the labels are spread. A click on a count lists its faces.
type labelCharts struct {
	plainPane
	gallery *gallery
}

func newLabelCharts(e env) pane {
	g := newGallery(e, "")
	g.onPick(func(pick charts.Pick) {
		if pick.Where != nil {
			e.showFaces(workspace.View{Where: pick.Where}, noFace)
		}
	})
	return labelCharts{plainPane{g.content, func() { g.show(charts.Dataset(e.ws.Data)) }}, g}
}
