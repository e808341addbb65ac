package app

import (
	"context"
	"errors"
	"slices"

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
	{crops.NoEyes, "Left out until you drag the rings onto the pupils."},
	{crops.SeveralFaces, "The largest is used. Open the photo and click the right face, or keep this one."},
	{crops.MendedEyes, "Used. The eyes in your table or landmark file were off for a plain reason, now put right."},
	{crops.Duplicate, "Of exact copies the first is used. Near copies stay; their subjects count as one person."},
	{crops.DoubtfulEyes, "Left out until you accept the eyes, or drag a ring to correct them."},
	{crops.FarFromAverage, "Still included. It may be badly aligned, or just unusual."},
	{health.NoNeutral, "Left out when delta features are on."},
	{health.RareLabel, "Results for this value will be rough, or cannot be had. Check its spelling."},
	{crops.Profile, "Set aside, since a face seen from the side cannot be aligned. There is nothing to fix."},
}

func init() {
	count := func(ws *workspace.Workspace) int { return len(ws.Findings) - countKinds(ws.Findings)[crops.Profile] }
	facesTabs[healthTab] = facesTab{name: "Health", count: count, make: newHealthPane}
}

func countKinds(findings []crops.Finding) map[crops.Kind]int {
	counts := map[crops.Kind]int{}
	for _, f := range findings {
		counts[f.Problem.Kind()]++
	}
	return counts
}

// healthPane lists what deserves a second look: by kind, and face by face.
type healthPane struct {
	env
	content  *fyne.Container
	kinds    *fyne.Container
	summary  fyne.CanvasObject
	list     *widgets.PictureList
	card     fyne.CanvasObject
	placard  *placard
	findings []crops.Finding // those that are listed
}

func newHealthPane(e env) pane {
	h := &healthPane{env: e, kinds: container.NewVBox(), placard: newPlacard(), list: widgets.NewPictureList()}
	h.list.OnChosen = func(row int) {
		h.showFaces(workspace.View{Subset: workspace.WithProblems}, h.findings[row].Face)
	}
	h.summary = widgets.NewCard(h.kinds)
	h.card = widgets.NewCard(h.list)
	h.content = container.NewBorder(h.summary, nil, nil, nil, h.card, h.placard.content)
	return h
}

func (h *healthPane) object() fyne.CanvasObject { return h.content }

func (h *healthPane) refresh(change workspace.Change) {
	if !change.Has(workspace.DataChanged | workspace.CropsChanged) {
		return
	}
	d := h.ws.Data
	findings := slices.DeleteFunc(slices.Clone(h.ws.Findings), func(f crops.Finding) bool {
		return !workspace.NeedsALook(f.Problem)
	})
	h.findings = findings
	h.list.Set(len(findings), func(row int) widgets.PictureRow {
		f := findings[row]
		return widgets.PictureRow{ID: f.Face, Title: d.Faces[f.Face].File, Detail: f.String()}
	})
	if change.Has(workspace.FilesChanged) {
		h.list.SetPictures(facePictures(h.ws, nil))
	}
	h.showKinds()
	h.placard.show(h.advice())
	setVisible(h.summary, len(h.ws.Findings) > 0)
	setVisible(h.card, len(findings) > 0)
	setVisible(h.placard.content, len(findings) == 0)
	h.content.Refresh()
}

func (h *healthPane) showKinds() {
	counts := countKinds(h.ws.Findings)
	h.kinds.Objects = nil
	for _, entry := range healthKinds {
		if counts[entry.kind] == 0 {
			continue
		}
		view := workspace.View{Subset: workspace.WithFinding(entry.kind)}
		name := counted(string(entry.kind), counts[entry.kind])
		show := widget.NewButton(name, func() { h.showFaces(view, noFace) })
		h.kinds.Add(container.NewBorder(nil, nil, widgets.Sized(190, 0, show), nil, line(entry.meaning)))
	}
	h.kinds.Refresh()
}

// advice stands in for an empty list.
func (h *healthPane) advice() advice {
	switch err := h.ws.CropsErr; {
	case errors.Is(err, context.Canceled):
		return advice{"Aligning the faces was cancelled.", "Go on aligning", h.ws.Align}
	case err != nil:
		return refused(err)
	case h.ws.Crops == nil:
		return advice{text: "The faces are being aligned and checked."}
	}
	return advice{text: "Nothing needs a look: no unreadable files, duplicates, doubtful eyes or rare labels."}
}
