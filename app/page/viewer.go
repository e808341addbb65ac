package page

import (
	"context"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/sys/supersede"
	"gaborscope/widgets"
)

// Viewer shows one figure with its explanation, a readout of what is pointed at, and buttons to keep and save it.
type Viewer struct {
	Env
	Content fyne.CanvasObject
	OnPick  func(charts.Pick)
	OnHover func(charts.Pick)
	OnShown func(figure.Figure)
	OnKeep  func()
	OnSave  func()
	// OnRefused, if not nil, is called when the item could not be made.
	OnRefused func()

	KeepButton *widget.Button
	Overlay    *fyne.Container // lies over the chart

	Chart  *widgets.Chart
	scroll *container.Scroll
	words  Hint
	reason *Placard // in place of a figure that could not be made
	Item   charts.Item
	View   charts.View
	Making supersede.Slot
}

// NewViewer makes a viewer with room for so many lines of explanation.
func NewViewer(e Env, lines float32) *Viewer {
	v := &Viewer{Env: e, words: NewHint(""), reason: NewPlacard()}
	v.reason.Content.Hide()
	v.Making = supersede.Slot{Post: fyne.Do, Failed: v.Explain}
	v.Chart = widgets.NewChart(v.Explain)
	v.scroll = container.NewVScroll(v.Chart)
	v.Chart.OnHover, v.Chart.OnTap = v.hover, v.tap
	v.words.Scroll = container.ScrollVerticalOnly
	v.OnKeep = func() { v.Keep(v.Item) }
	v.OnSave = func() { v.SaveItem(v.Work.Contents().Edited(v.Item)) }
	v.KeepButton = widget.NewButtonWithIcon("Keep", theme.ContentAddIcon(), func() { v.withFigure(v.OnKeep) })
	buttons := container.NewHBox(v.KeepButton, widget.NewButtonWithIcon("Save…", theme.DocumentSaveIcon(), v.Save))
	const linesForTwoRows = 5
	if lines >= linesForTwoRows { // such a viewer is narrow
		buttons = container.NewVBox(buttons.Objects...)
	}
	explained := container.NewBorder(nil, nil, nil, container.NewCenter(buttons), v.words.RichText)
	v.Overlay = container.NewStack(v.scroll, v.reason.Content)
	foot := widgets.Sized(0, max(lines*17+13, 32), explained)
	v.Content = widgets.NewCard(container.NewBorder(nil, foot, nil, nil, v.Overlay))
	return v
}

// Show makes and draws an item as it is, to fill the viewer.
func (v *Viewer) Show(item charts.Item) { v.Preview(item, nil) }

// Preview draws an item that has the user's edits, on the page that it will be exported on.
func (v *Viewer) Preview(item charts.Item, opened *figure.Style) {
	if item.ID != v.Item.ID {
		v.Making.Stop()
	}
	v.Item = item
	v.words.Set(item.About, theme.ColorNamePlaceHolder)
	v.Making.Follow(func(ctx context.Context) (func(), error) {
		view, err := item.Make(ctx)
		return func() {
			v.View = view
			v.reason.Content.Hide()
			v.Chart.Set(view.Figure, opened)
			v.scroll.Refresh()
			if v.OnShown != nil {
				v.OnShown(view.Figure)
			}
		}, err
	})
}

func (v *Viewer) Clear() {
	v.Making.Stop()
	v.Item, v.View = charts.Item{}, charts.View{}
	v.Chart.Clear()
	v.reason.Content.Hide()
}

func (v *Viewer) Explain(err error) {
	v.View = charts.View{}
	v.Chart.Clear()
	v.words.Set("", theme.ColorNamePlaceHolder)
	v.reason.Show(Refused(err))
	v.reason.Content.Show()
	v.Overlay.Refresh()
	v.logPanic("Drawing the figure", err)
	if v.OnRefused != nil {
		v.OnRefused()
	}
}

// IsRefused reports whether a reason stands in place of the figure.
func (v *Viewer) IsRefused() bool { return v.reason.Content.Visible() }

func (v *Viewer) pick(hit figure.Hit) (charts.Pick, bool) {
	if v.View.Point == nil || v.Chart.Busy() { // until it is drawn, the places are those of the last figure
		return charts.Pick{}, false
	}
	return v.View.Point(hit)
}

func (v *Viewer) hover(hit figure.Hit, inside bool) {
	if inside {
		if pick, found := v.pick(hit); found {
			v.words.Set(pick.Text, theme.ColorNameForeground)
			if v.OnHover != nil {
				v.OnHover(pick)
			}
			return
		}
	}
	if v.View.Point != nil {
		v.words.Set(v.Item.About, theme.ColorNamePlaceHolder)
	}
}

func (v *Viewer) tap(hit figure.Hit) {
	if pick, found := v.pick(hit); found && v.OnPick != nil {
		v.OnPick(pick)
	}
}

func (v *Viewer) Save() { v.withFigure(v.OnSave) }

func (v *Viewer) withFigure(do func()) {
	if v.Item.Make == nil || v.IsRefused() {
		v.Say("There is no figure on this page yet.")
		return
	}
	do()
}

// Keep adds a figure, which has no edits in it, to the story.
func (e Env) Keep(item charts.Item) {
	e.Work.Keep(item, func(id string) {
		place := e.Work.State.Figures.Find(id) + 1
		e.Say(fmt.Sprintf("Kept as figure %d of your story, on the Figures page.", place))
	})
}
