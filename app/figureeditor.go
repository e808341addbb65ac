package app

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/project"
	"gaborscope/widgets"
)

var figureStyle = at(func(s *project.State) *figure.Style { return &s.Figures.Style })

const (
	leaveOutFaces = "Leave out pictures of faces"
	ownSize       = "Your own size"
)

// figureSize is the style apart from whether it shows faces.
var figureSize = setting[figure.Style]{
	func(s *project.State) figure.Style {
		style := s.Figures.Style
		style.NoFaces = false
		return style
	},
	func(s *project.State, style figure.Style) {
		style.NoFaces = s.Figures.Style.NoFaces
		s.Figures.Style = style
	},
}

func presetOptions() (options []option[figure.Style]) {
	for _, preset := range figure.Presets() {
		options = append(options, option[figure.Style]{preset.Name, preset.Style})
	}
	return options
}

// figureEditor changes the size, words, ranges and series of the figure on show.
type figureEditor struct {
	form        *form
	shown       exhibit
	edits       setting[figure.Edits]
	size        setting[figure.Style]
	inTalk      *fyne.Container
	axes        *fyne.Container
	xPercent    bool // whether the axis shows fractions as percentages
	yPercent    bool
	warning     hint
	series      *seriesEditor
	arrangement *arrangementEditor
	panels      *form
	panelNames  []string
}

func newFigureEditor(e env, preview *widgets.Chart) *figureEditor {
	ed := &figureEditor{form: newForm(e), panels: newForm(e), warning: newHint("")}
	ed.edits = following(func() setting[figure.Edits] { return ed.shown.edits })
	ed.size = following(func() setting[figure.Style] { return ed.shown.size })
	ed.series = newSeriesEditor(e, ed.edits)
	ed.arrangement = &arrangementEditor{form: newForm(e), preview: preview}
	f := ed.form
	f.onMistype = ed.warn
	f.heading("This figure")
	presets := newChoice(f, ed.size, presetOptions)
	presets.PlaceHolder = ownSize
	kept := following(func() setting[project.Kept] { return keptFigure(ed.shown.kept.ID) })
	aside := inside(kept, func(k *project.Kept) *bool { return &k.Aside })
	ed.inTalk = tight(f.newCheck("A slide of the talk", negated(aside)))
	f.add(presets, tight(ed.inTalk,
		f.newCheck("Show its title", negated(inside(ed.edits, func(e *figure.Edits) *bool { return &e.HideTitle }))),
		f.newCheck("Show its caption", inside(ed.edits, func(e *figure.Edits) *bool { return &e.ShowCaption }))))
	f.add(ed.warning.RichText, ed.arrangement.form.content)
	f.fold("Words, axes and series")
	f.add(f.newText("Title (*italic*, **bold**)", inside(ed.edits, func(e *figure.Edits) *string { return &e.Title })))
	f.add(f.newText("Caption", inside(ed.edits, func(e *figure.Edits) *string { return &e.Caption })))
	ed.addAxes()
	f.add(ed.series.form.content, ed.panels.content)
	f.add(quietButton("Undo all edits to this figure", theme.ContentUndoIcon(), func() { ed.undo(kept) }))
	f.fold(ownSize)
	number(f, "Width, in mm", inside(ed.size, func(s *figure.Style) *float64 { return &s.Width }))
	number(f, "Height, in mm (0: to suit)", inside(ed.size, func(s *figure.Style) *float64 { return &s.Height }))
	number(f, "Pixels an inch", inside(ed.size, func(s *figure.Style) *float64 { return &s.DPI }))
	number(f, "Font size, in points", inside(ed.size, func(s *figure.Style) *float64 { return &s.TypeSize }))
	f.check("Dark background", inside(ed.size, func(s *figure.Style) *bool { return &s.Dark }))
	f.into = f.content
	f.heading("Every figure")
	f.check(leaveOutFaces, inside(figureStyle, func(s *figure.Style) *bool { return &s.NoFaces }))
	f.add(quietButton("Give every slide this look", theme.ContentCopyIcon(), ed.shareSize))
	return ed
}

// addAxes adds the controls that only a figure with a chart has.
func (ed *figureEditor) addAxes() {
	f := ed.form
	ed.axes = container.NewVBox(
		f.newText("Label of the x axis", inside(ed.edits, xAxis.label)), f.newRange(ed.edits, xAxis, &ed.xPercent),
		f.newText("Label of the y axis", inside(ed.edits, yAxis.label)), f.newRange(ed.edits, yAxis, &ed.yPercent))
	f.add(ed.axes)
	fold := f.into
	f.into = ed.axes
	f.legendChoice(ed.edits)
	f.into = fold
}

// undo takes back the edits of a combined figure's panels too.
func (ed *figureEditor) undo(kept setting[project.Kept]) {
	ed.form.window.Canvas().Unfocus()
	ed.form.ws.Update(func(s *project.State) {
		ed.edits.set(s, figure.Edits{})
		for place := range ed.shown.kept.Parts {
			inside(partOf(kept, place), func(p *project.Part) *figure.Edits { return &p.Edits }).set(s, figure.Edits{})
		}
	})
}

// shareSize gives this figure's size to the slides of the talk, and to the figures that are not kept.
func (ed *figureEditor) shareSize() {
	size := read(ed.form, ed.size)
	ed.form.ws.Update(func(s *project.State) {
		figureSize.set(s, size)
		for _, k := range s.Figures.Kept {
			if !k.Aside {
				s.Figures = s.Figures.Changed(k.ID, func(k *project.Kept) { k.Style = size })
			}
		}
	})
}

func (ed *figureEditor) edit(x exhibit) {
	ed.shown = x
	setVisible(ed.inTalk, x.isKept())
	ed.form.sync()
	ed.arrangement.edit(x.kept)
	ed.series.form.sync()
	ed.panels.sync()
	ed.warn()
}

func (ed *figureEditor) warn() {
	text := rangeWarning(ed.form, ed.edits)
	ed.warning.set(text, theme.ColorNameWarning)
	setVisible(ed.warning.RichText, text != "")
}

// describe fits the controls to the figure, once that has been made.
// The axes and panels of a combined figure belong to its parts, and are edited on the preview.
func (ed *figureEditor) describe(f figure.Figure) {
	isCombined := len(f.Parts) > 0
	chart := slices.IndexFunc(f.Panels, func(p figure.Panel) bool { return p.Chart != nil })
	setVisible(ed.axes, chart >= 0 && !isCombined)
	if chart >= 0 {
		ed.xPercent = f.Panels[chart].Chart.X.Percent
		ed.yPercent = f.Panels[chart].Chart.Y.Percent
	}
	ed.series.describe(f.SeriesAsMade())
	setVisible(ed.panels.content, len(f.Panels) > 1 && !isCombined)
	ed.listPanels(f.PanelNames())
	ed.edit(ed.shown)
}

func (ed *figureEditor) listPanels(names []string) {
	const mostPanels = 24
	if slices.Equal(names, ed.panelNames) {
		return
	}
	ed.panelNames = names
	ed.panels.syncs = nil
	ed.panels.content.Objects = nil
	for place, name := range names[:min(len(names), mostPanels)] {
		placeholder := cmp.Or(widgets.Shorten(name, 30), fmt.Sprint("Title of panel ", place+1))
		ed.panels.add(ed.panels.newText(placeholder, panelTitle(ed.edits, place, name)))
	}
	ed.panels.content.Refresh()
}

func panelTitle(edits setting[figure.Edits], place int, name string) setting[string] {
	return setting[string]{
		func(s *project.State) string { return edits.get(s).PanelTitle(place, name) },
		func(s *project.State, title string) { edits.set(s, edits.get(s).WithPanelTitle(place, name, title)) },
	}
}
