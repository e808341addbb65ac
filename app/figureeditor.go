package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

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

func (f *form) newPresetChoice() *widget.Select {
	box := newChoice(f, figureSize, presetOptions)
	box.PlaceHolder = ownSize
	return box
}

// figureEditor changes the size of all figures, and the words, ranges and series of one.
type figureEditor struct {
	form       *form
	key        project.FigureKey
	edits      setting[figure.Edits]
	axes       *fyne.Container
	xPercent   bool // whether the axis shows fractions as percentages
	yPercent   bool
	warning    hint
	series     *seriesEditor
	panels     *form
	panelNames []string
}

func newFigureEditor(e env) *figureEditor {
	ed := &figureEditor{form: newForm(e), panels: newForm(e), warning: newHint("")}
	ed.edits = setting[figure.Edits]{
		func(s *project.State) figure.Edits { return s.Figures.EditsOf(ed.key) },
		func(s *project.State, edits figure.Edits) { s.Figures = s.Figures.WithEdits(ed.key, edits) },
	}
	seriesEdits := inside(ed.edits, func(e *figure.Edits) *[]figure.SeriesEdit { return &e.Series })
	ed.series = &seriesEditor{form: newForm(e), list: seriesEdits}
	f := ed.form
	f.heading("All figures")
	f.add(f.newPresetChoice())
	f.check(leaveOutFaces, inside(figureStyle, func(s *figure.Style) *bool { return &s.NoFaces }))
	f.heading("This figure")
	f.add(f.newText("Title (*italic*, **bold**)", inside(ed.edits, func(e *figure.Edits) *string { return &e.Title })))
	f.check("No title", inside(ed.edits, func(e *figure.Edits) *bool { return &e.HideTitle }))
	ed.makeAxisControls()
	f.onMistype = ed.warn
	undo := quietButton("Undo all edits to this figure", theme.ContentUndoIcon(), func() {
		write(f, ed.edits, figure.Edits{})
	})
	f.add(ed.axes, ed.series.form.content, undo)
	f.fold("Panel titles")
	f.add(ed.panels.content)
	f.fold(ownSize)
	number(f, "Width, in mm", inside(figureStyle, func(s *figure.Style) *float64 { return &s.Width }))
	number(f, "Height, in mm (0: to suit)", inside(figureStyle, func(s *figure.Style) *float64 { return &s.Height }))
	number(f, "Pixels an inch", inside(figureStyle, func(s *figure.Style) *float64 { return &s.DPI }))
	number(f, "Font size, in points", inside(figureStyle, func(s *figure.Style) *float64 { return &s.TypeSize }))
	f.check("Dark background", inside(figureStyle, func(s *figure.Style) *bool { return &s.Dark }))
	return ed
}

// makeAxisControls makes the controls that only a figure with a chart has.
func (ed *figureEditor) makeAxisControls() {
	f := ed.form
	xLabel := f.newText("Label of the x axis", inside(ed.edits, func(e *figure.Edits) *string { return &e.XLabel }))
	xRange := container.NewGridWithColumns(2,
		ed.limit("x from", &ed.xPercent, func(e *figure.Edits) **float64 { return &e.XMin }),
		ed.limit("x to", &ed.xPercent, func(e *figure.Edits) **float64 { return &e.XMax }))
	yLabel := f.newText("Label of the y axis", inside(ed.edits, func(e *figure.Edits) *string { return &e.YLabel }))
	yRange := container.NewGridWithColumns(2,
		ed.limit("y from", &ed.yPercent, func(e *figure.Edits) **float64 { return &e.YMin }),
		ed.limit("y to", &ed.yPercent, func(e *figure.Edits) **float64 { return &e.YMax }))
	ed.axes = container.NewVBox(xLabel, xRange, yLabel, yRange, ed.warning.RichText)

	f.into = ed.axes
	choice(f, "Legend", inside(ed.edits, func(e *figure.Edits) *figure.Place { return &e.Legend }), legendOptions)
	f.into = f.content
}

func legendOptions() (options []option[figure.Place]) {
	for _, place := range figure.Places() {
		options = append(options, option[figure.Place]{place.String(), place})
	}
	return options
}

// limit is an entry for one end of an axis, in the units of its ticks. Empty leaves it to the data.
func (ed *figureEditor) limit(name string, percent *bool, field func(*figure.Edits) **float64) fyne.CanvasObject {
	unit := func() float64 {
		if *percent {
			return 100
		}
		return 1
	}
	parse := func(text string) (*float64, bool) {
		text = strings.Trim(text, " %")
		if text == "" {
			return nil, true
		}
		value, ok := parseNumber(text)
		value /= unit()
		return &value, ok
	}
	format := func(value *float64) string {
		if value == nil {
			return ""
		}
		return fmt.Sprintf("%.6g", *value*unit())
	}
	return typed(ed.form, name, name, inside(ed.edits, field), parse, format)
}

func (ed *figureEditor) edit(key project.FigureKey) {
	ed.key = key
	ed.form.sync()
	ed.series.form.sync()
	ed.panels.sync()
	ed.warn()
}

func (ed *figureEditor) warn() {
	e := read(ed.form, ed.edits)
	text := ""
	backwards := func(from, to *float64) bool { return from != nil && to != nil && *from >= *to }
	if len(ed.form.mistyped) > 0 {
		text = "Type a number for: " + ed.form.mistyped[0] + "."
	} else if backwards(e.XMin, e.XMax) || backwards(e.YMin, e.YMax) {
		text = "An axis runs from the smaller number to the larger."
	}
	ed.warning.set(text, theme.ColorNameWarning)
	setVisible(ed.warning.RichText, text != "")
}

// describe fits the controls to the figure, once that has been made.
func (ed *figureEditor) describe(f figure.Figure) {
	chart := slices.IndexFunc(f.Panels, func(p figure.Panel) bool { return p.Chart != nil })
	setVisible(ed.axes, chart >= 0)
	if chart >= 0 {
		ed.xPercent = f.Panels[chart].Chart.X.Percent
		ed.yPercent = f.Panels[chart].Chart.Y.Percent
	}
	ed.series.describe(f.SeriesAsMade())
	if names := f.PanelNames(); !slices.Equal(names, ed.panelNames) {
		const mostPanels = 24
		ed.panelNames = names
		ed.panels.syncs = nil
		ed.panels.content.Objects = nil
		for place, name := range names[:min(len(names), mostPanels)] {
			placeholder := cmp.Or(widgets.Shorten(name, 30), fmt.Sprint("Title of panel ", place+1))
			ed.panels.add(ed.panels.newText(placeholder, ed.panelTitle(place, name)))
		}
		ed.panels.content.Refresh()
	}
	ed.edit(ed.key)
}

func (ed *figureEditor) panelTitle(place int, name string) setting[string] {
	return setting[string]{
		func(s *project.State) string { return ed.edits.get(s).PanelTitle(place, name) },
		func(s *project.State, title string) {
			ed.edits.set(s, ed.edits.get(s).WithPanelTitle(place, name, title))
		},
	}
}
