package app

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/workspace"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/present/words"
	"gaborscope/widgets"
)

func init() {
	facesTabs[correctionsTab] = facesTab{name: "Corrections", make: func(e env) pane { return newCorrectionsPane(e) }}
}

// correctionsPane lists the new names and then every other correction, each with a button that reverts it.
type correctionsPane struct {
	env
	content     fyne.CanvasObject
	heading     *widget.Label
	list        *widget.List
	reversals   []dataset.Rename
	corrections []dataset.Correction
}

func newCorrectionsPane(e env) *correctionsPane {
	p := &correctionsPane{env: e, heading: line("")}
	count := func() int { return len(p.reversals) + len(p.corrections) }
	p.list = widget.NewList(count, func() fyne.CanvasObject { return newCorrectionRow() }, p.showRow)
	p.list.OnSelected = func(row int) {
		p.list.UnselectAll()
		if row >= len(p.reversals) {
			e.showFaces(workspace.View{}, p.corrections[row-len(p.reversals)].Face)
		}
	}
	header := container.NewBorder(nil, nil, nil, menuButton("Rename", e.renameMenu), p.heading)
	p.content = widgets.NewCard(container.NewBorder(header, nil, nil, nil, p.list))
	return p
}

func (p *correctionsPane) object() fyne.CanvasObject { return p.content }

func (p *correctionsPane) refresh(change workspace.Change) {
	if !change.Has(workspace.DataChanged) {
		return
	}
	p.corrections = p.ws.Data.Corrections
	p.reversals = nil
	for _, n := range p.ws.State.Edits.Names {
		if n.Name != n.Original {
			p.reversals = append(p.reversals, dataset.Rename{Column: n.Name, To: n.Original})
		}
		for _, original := range slices.Sorted(maps.Keys(n.Values)) {
			p.reversals = append(p.reversals, dataset.Rename{Column: n.Name, Value: n.Values[original], To: original})
		}
	}
	heading := "Nothing has been renamed or corrected yet."
	count := len(p.reversals) + len(p.corrections)
	if count > 0 {
		heading = words.Count(count, "correction") + ". Click one to see its face."
	}
	p.heading.SetText(heading)
	p.list.Refresh()
}

type correctionRow struct {
	widget.BaseWidget
	where, what *widget.Label
	revert      *widget.Button
}

func newCorrectionRow() *correctionRow {
	r := &correctionRow{where: line(""), what: line(""), revert: quietButton("Revert", theme.ContentUndoIcon(), nil)}
	r.ExtendBaseWidget(r)
	return r
}

func (r *correctionRow) CreateRenderer() fyne.WidgetRenderer {
	texts := container.NewGridWithColumns(2, r.where, r.what)
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, nil, r.revert, texts))
}

func (p *correctionsPane) showRow(at int, object fyne.CanvasObject) {
	row := object.(*correctionRow)
	if at < len(p.reversals) {
		r := p.reversals[at]
		row.where.SetText("The label " + r.Column)
		row.what.SetText(r.To + " renamed " + cmp.Or(r.Value, r.Column))
		row.revert.OnTapped = func() { p.rename(r) }
		return
	}
	c := p.corrections[at-len(p.reversals)]
	what := fmt.Sprintf("%s from %s to %s", c.Subject(), cmp.Or(c.Was, "unknown"), cmp.Or(c.Now, "unknown"))
	if c.Aspect == dataset.OfEyes {
		what = "eyes placed or accepted by hand"
	}
	row.where.SetText(c.File)
	row.what.SetText(what + words.If(c.Prompted, ", from the suspects"))
	row.revert.OnTapped = func() { p.ws.Edit(func(e dataset.Edits) dataset.Edits { return e.Without(c) }) }
}
