package app

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/project"
	"gaborscope/widgets"
)

// spotEditor is a card that opens over the preview, beside the words that were clicked. Typing shows at once.
type spotEditor struct {
	env
	content *fyne.Container
	form    *form // nil while closed
	series  *seriesEditor
	entry   *widgets.Entry // the one that takes the keyboard
}

func newSpotEditor(e env) *spotEditor {
	return &spotEditor{env: e, content: container.NewWithoutLayout()}
}

func (ed *spotEditor) close() {
	if ed.form == nil {
		return
	}
	ed.window.Canvas().Unfocus()
	ed.form = nil
	ed.series = nil
	ed.entry = nil
	ed.content.RemoveAll()
}

func (ed *spotEditor) sync() {
	if ed.form != nil {
		ed.form.sync()
	}
	if ed.series != nil {
		ed.series.describe(ed.series.names)
		ed.series.form.sync()
	}
}

// open edits a spot of f, which is x as it is drawn. at and size are the spot's place in the preview.
func (ed *spotEditor) open(x exhibit, f figure.Figure, spot figure.Spot, at fyne.Position, size fyne.Size) {
	ed.close()
	ed.form = newForm(ed.env)
	ed.addControls(x, f, spot)
	ed.sync()
	done := widget.NewButton("Done", ed.close)
	foot := container.NewBorder(nil, nil, nil, done, hintText("Write *italic* and **bold** with stars."))
	controls := container.NewBorder(nil, foot, nil, nil, container.NewVScroll(ed.form.content))
	edge := &canvas.Rectangle{StrokeColor: theme.Color(theme.ColorNamePrimary), StrokeWidth: 1.5, CornerRadius: 8}
	card := container.NewStack(widgets.NewCard(controls), edge)
	ed.content.Add(card)

	const width, gap, frame = 420, 4, 56
	room := ed.content.Size()
	wanted := fyne.NewSize(width, ed.form.content.MinSize().Height+frame).Min(room)
	top := at.Y + size.Height + gap
	if top+wanted.Height > room.Height {
		top = max(at.Y-gap-wanted.Height, 0)
	}
	card.Resize(wanted)
	card.Move(fyne.NewPos(min(at.X, room.Width-wanted.Width), top))
	if ed.entry != nil {
		ed.window.Canvas().Focus(ed.entry)
		ed.entry.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

func (ed *spotEditor) addControls(x exhibit, f figure.Figure, spot figure.Spot) {
	target := ed.targetOf(x, f, spot)
	switch spot.Element {
	case figure.Title:
		ed.addText(inside(x.edits, func(e *figure.Edits) *string { return &e.Title }), f.Title, 1)
	case figure.PartTitle:
		ed.addText(inside(target.edits, func(e *figure.Edits) *string { return &e.Title }), f.Parts[spot.Part].Title, 1)
		ed.form.check("No title", inside(target.edits, func(e *figure.Edits) *bool { return &e.HideTitle }))
	case figure.PanelTitle:
		title := panelTitle(target.edits, target.panel, target.figure.PanelNames()[target.panel])
		ed.addText(title, f.Panels[spot.Panel].Title, 1)
	case figure.XLabel:
		ed.addAxis(target.edits, xAxis, f.Panels[spot.Panel])
	case figure.YLabel:
		ed.addAxis(target.edits, yAxis, f.Panels[spot.Panel])
	case figure.Legend:
		ed.form.legendChoice(target.edits)
		ed.series = newSeriesEditor(ed.env, target.edits)
		ed.series.describe(target.figure.SeriesAsMade())
		ed.form.add(ed.series.form.content)
	case figure.Caption:
		ed.addText(inside(x.edits, func(e *figure.Edits) *string { return &e.Caption }), f.Caption, 6)
	case figure.Paragraphs:
		ed.addText(paragraphsOf(target.edits), strings.Join(f.Panels[spot.Panel].Text.Paragraphs, "\n"), 8)
	}
}

// spotTarget is the figure whose edits a spot changes, and the spot's panel within that.
type spotTarget struct {
	edits  setting[figure.Edits]
	figure figure.Figure
	panel  int
}

// targetOf is the part that was clicked, unless the whole has an edit that would override the part's.
func (ed *spotEditor) targetOf(x exhibit, f figure.Figure, spot figure.Spot) spotTarget {
	whole := spotTarget{x.edits, f, spot.Panel}
	lettered := x.kept.Lettered()
	if spot.Part < 0 || spot.Part >= len(lettered) || overrides(x.kept.Edits, f, spot) {
		return whole
	}
	place := lettered[spot.Part]
	part := partOf(keptFigure(x.kept.ID), place)
	target := spotTarget{
		edits:  inside(part, func(p *project.Part) *figure.Edits { return &p.Edits }),
		figure: x.kept.Parts[place].Snapshot.Figure,
		panel:  spot.Panel,
	}
	for _, earlier := range f.Parts[:spot.Part] {
		target.panel -= earlier.Panels
	}
	return target
}

func overrides(whole figure.Edits, f figure.Figure, spot figure.Spot) bool {
	switch spot.Element {
	case figure.XLabel:
		return whole.XLabel != "" || whole.XMin != nil || whole.XMax != nil
	case figure.YLabel:
		return whole.YLabel != "" || whole.YMin != nil || whole.YMax != nil
	case figure.Legend:
		return whole.Legend != figure.Automatic
	case figure.PanelTitle:
		return whole.PanelTitle(spot.Panel, f.PanelNames()[spot.Panel]) != ""
	default:
		return false
	}
}

// addText adds an entry that starts from the words on show. Emptying it brings back those that the figure came with.
func (ed *spotEditor) addText(s setting[string], shown string, lines int) {
	f := ed.form
	ed.entry = widgets.NewEntry("As it was made")
	if lines > 1 {
		ed.entry.MultiLine = true
		ed.entry.Wrapping = fyne.TextWrapWord
		ed.entry.SetMinRowsVisible(lines)
	} else {
		ed.entry.OnSubmitted = func(string) { ed.close() }
	}
	ed.entry.SetText(cmp.Or(read(f, s), shown))
	ed.entry.OnChanged = func(text string) { write(f, s, text) }
	f.add(ed.entry)
}

func (ed *spotEditor) addAxis(edits setting[figure.Edits], axis axisEdits, panel figure.Panel) {
	label := inside(edits, axis.label)
	if panel.Chart == nil {
		ed.addText(label, axis.ofPictures(panel.Pictures), 1)
		return
	}
	drawn := axis.ofChart(panel.Chart)
	ed.addText(label, drawn.Label, 1)
	warning := newHint("")
	ed.form.add(ed.form.newRange(edits, axis, &drawn.Percent), warning.RichText)
	ed.form.onMistype = func() { warning.set(rangeWarning(ed.form, edits), theme.ColorNameWarning) }
	ed.form.syncs = append(ed.form.syncs, ed.form.onMistype)
}

// paragraphsOf is the words of a slide, with a line for each paragraph.
func paragraphsOf(edits setting[figure.Edits]) setting[string] {
	list := inside(edits, func(e *figure.Edits) *[]string { return &e.Paragraphs })
	return setting[string]{
		func(s *project.State) string { return strings.Join(list.get(s), "\n") },
		func(s *project.State, text string) {
			paragraphs := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
			if len(paragraphs) == 0 {
				paragraphs = nil
			}
			list.set(s, paragraphs)
		},
	}
}
