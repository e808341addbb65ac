package app

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/sys/supersede"
	"gaborscope/widgets"
)

// viewer shows one figure with its explanation, a readout of what is pointed at, and buttons to keep and save it.
type viewer struct {
	env
	content fyne.CanvasObject
	onPick  func(charts.Pick)
	onHover func(charts.Pick)
	onShown func(figure.Figure)
	onKeep  func()
	onSave  func()

	keepButton *widget.Button
	overlay    *fyne.Container // lies over the chart

	chart  *widgets.Chart
	scroll *container.Scroll
	words  hint
	item   charts.Item
	view   charts.View
	making supersede.Slot
}

// newViewer makes a viewer with room for so many lines of explanation.
func newViewer(e env, lines float32) *viewer {
	v := &viewer{env: e, words: newHint("")}
	v.making = supersede.Slot{Post: fyne.Do, Failed: v.explain}
	v.chart = widgets.NewChart(v.explain)
	v.scroll = container.NewVScroll(v.chart)
	v.chart.OnHover, v.chart.OnTap = v.hover, v.tap
	v.words.Scroll = container.ScrollVerticalOnly
	v.onKeep = func() { v.keep(v.item) }
	v.onSave = func() { v.saveItem(v.ws.Contents().Edited(v.item)) }
	v.keepButton = widget.NewButtonWithIcon("Keep", theme.ContentAddIcon(), func() { v.withFigure(v.onKeep) })
	buttons := container.NewHBox(v.keepButton, widget.NewButtonWithIcon("Save…", theme.DocumentSaveIcon(), v.save))
	const linesForTwoRows = 5
	if lines >= linesForTwoRows { // such a viewer is narrow
		buttons = container.NewVBox(buttons.Objects...)
	}
	explained := container.NewBorder(nil, nil, nil, container.NewCenter(buttons), v.words.RichText)
	v.overlay = container.NewStack(v.scroll)
	foot := widgets.Sized(0, max(lines*17+13, 32), explained)
	v.content = widgets.NewCard(container.NewBorder(nil, foot, nil, nil, v.overlay))
	return v
}

// show makes and draws an item as it is, to fill the viewer.
func (v *viewer) show(item charts.Item) { v.preview(item, nil) }

// preview draws an item that has the user's edits, on the page that it will be exported on.
func (v *viewer) preview(item charts.Item, page *figure.Style) {
	if item.ID != v.item.ID {
		v.making.Stop()
	}
	v.item = item
	v.words.set(item.About, theme.ColorNamePlaceHolder)
	v.making.Follow(func(ctx context.Context) (func(), error) {
		view, err := item.Make(ctx)
		return func() {
			v.view = view
			v.chart.Set(view.Figure, page)
			v.scroll.Refresh()
			if v.onShown != nil {
				v.onShown(view.Figure)
			}
		}, err
	})
}

func (v *viewer) clear() {
	v.making.Stop()
	v.item, v.view = charts.Item{}, charts.View{}
	v.chart.Clear()
}

func (v *viewer) explain(err error) {
	v.view = charts.View{}
	v.chart.Clear()
	v.words.set(sentence(err), theme.ColorNameError)
	v.logPanic("Drawing the figure", err)
}

func (v *viewer) pick(hit figure.Hit) (charts.Pick, bool) {
	if v.view.Point == nil || v.chart.Busy() { // until it is drawn, the places are those of the last figure
		return charts.Pick{}, false
	}
	return v.view.Point(hit)
}

func (v *viewer) hover(hit figure.Hit, inside bool) {
	if inside {
		if pick, found := v.pick(hit); found {
			v.words.set(pick.Text, theme.ColorNameForeground)
			if v.onHover != nil {
				v.onHover(pick)
			}
			return
		}
	}
	if v.view.Point != nil {
		v.words.set(v.item.About, theme.ColorNamePlaceHolder)
	}
}

func (v *viewer) tap(hit figure.Hit) {
	if pick, found := v.pick(hit); found && v.onPick != nil {
		v.onPick(pick)
	}
}

func (v *viewer) save() { v.withFigure(v.onSave) }

func (v *viewer) withFigure(do func()) {
	if v.item.Make == nil {
		v.say("There is no figure on this page yet.")
		return
	}
	do()
}
