package app

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/workspace"
	"gaborscope/engine/vision/crops"
	"gaborscope/engine/vision/health"
	"gaborscope/widgets"
)

// healthKinds says what each kind of finding means for the results, and what to do.
var healthKinds = []struct {
	kind    crops.Kind
	meaning string
}{
	{crops.Unreadable, "Left out. Replace the file, then use File > Read the folder again."},
	{crops.Blank, "Left out."},
	{crops.WrongSize, "Left out, since it is of another shape. Under Import, choose to align by the eyes."},
	{crops.NoEyes, "Left out until you drag the rings onto the pupils. Profiles have only one eye to see."},
	{crops.Duplicate, "Of exact copies the first is used. Near copies stay; their subjects count as one person."},
	{crops.DoubtfulEyes, "Left out until you accept the eyes, or drag a ring to correct them."},
	{crops.FarFromAverage, "Still included. It may be badly aligned, or just unusual."},
	{health.NoNeutral, "Left out when delta features are on."},
	{health.RareLabel, "Results for this value will be rough, or cannot be had. Check its spelling."},
}

// healthPane lists what deserves a second look: by kind, and face by face.
type healthPane struct {
	env
	content  *fyne.Container
	kinds    *fyne.Container
	list     *widget.List
	card     fyne.CanvasObject
	placard  *placard
	findings []crops.Finding
}

func newHealthPane(e env) *healthPane {
	h := &healthPane{env: e, kinds: container.NewVBox(), placard: newPlacard()}
	h.list = widget.NewList(func() int { return len(h.findings) }, func() fyne.CanvasObject { return line("") },
		func(row widget.ListItemID, o fyne.CanvasObject) {
			if f := h.findings[row]; f.Face < len(h.ws.Data.Faces) {
				o.(*widget.Label).SetText(h.ws.Data.Faces[f.Face].File + "  ·  " + f.String())
			}
		})
	h.list.OnSelected = func(row widget.ListItemID) {
		h.list.UnselectAll()
		h.showFaces(workspace.View{Subset: workspace.WithProblems}, h.findings[row].Face)
	}
	summary := container.NewVBox(h.kinds, widget.NewSeparator())
	h.card = widgets.NewCard(container.NewBorder(summary, nil, nil, nil, h.list))
	h.content = container.NewStack(h.card, h.placard.content)
	return h
}

func (h *healthPane) refresh() {
	h.findings = h.ws.Findings
	counts := map[crops.Kind]int{}
	for _, f := range h.findings {
		counts[f.Problem.Kind()]++
	}
	h.kinds.Objects = nil
	for _, entry := range healthKinds {
		if counts[entry.kind] == 0 {
			continue
		}
		name := string(entry.kind)
		view := workspace.View{Subset: workspace.WithProblems, Search: name + ":"}
		show := widget.NewButton(counted(name, counts[entry.kind]), func() { h.showFaces(view, noFace) })
		h.kinds.Add(container.NewBorder(nil, nil, widgets.Sized(190, 0, show), nil, line(entry.meaning)))
	}
	switch err := h.ws.CropsErr; {
	case errors.Is(err, context.Canceled):
		h.placard.show(advice{"Aligning the faces was cancelled.", "Go on aligning", h.ws.Align})
	case err != nil:
		h.placard.show(refused(err))
	case h.ws.Crops == nil:
		h.placard.show(advice{text: "The faces are being aligned and checked."})
	default:
		const allWell = "Nothing needs a look: no unreadable files, duplicates, doubtful eyes or rare labels."
		h.placard.show(advice{text: allWell})
	}
	setVisible(h.card, len(h.findings) > 0)
	setVisible(h.placard.content, len(h.findings) == 0)
	h.kinds.Refresh()
	h.list.Refresh()
	h.content.Refresh()
}
