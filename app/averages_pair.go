package app

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/studies"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
	"gaborscope/engine/study/average"
	"gaborscope/widgets"
)

// pairBar chooses the two groups that a figure compares, and how far to morph from one to the other.
type pairBar struct {
	page    *averagesPage
	content *fyne.Container
	slider  *widget.Slider // in per cent
}

func newPairBar(p *averagesPage) *pairBar {
	b := &pairBar{page: p, slider: widget.NewSlider(-100, 200)}
	b.slider.Value = 50
	// While it is dragged, a small face keeps up with it. The full size, which is what gets saved, follows.
	b.slider.OnChanged = func(float64) { b.showMorph(average.UsualSize) }
	b.slider.OnChangeEnded = func(float64) { b.showMorph(0) }
	from := container.NewHBox(widget.NewLabel("From"), widgets.Sized(170, 0, b.newGroupChoice(0)))
	to := container.NewHBox(widget.NewLabel("to"), widgets.Sized(170, 0, b.newGroupChoice(1)))
	b.content = container.NewBorder(nil, nil, from, nil, container.NewBorder(nil, nil, to, nil, b.slider))
	b.content.Hide()
	return b
}

// offerFor shows as much of the bar as a figure needs, and reports whether that changed anything.
func (b *pairBar) offerFor(id string) (changed bool) {
	compares := slices.Contains([]string{charts.MorphID, charts.StripID, charts.DifferenceID}, id)
	slides := id == charts.MorphID
	changed = compares != b.content.Visible() || slides != b.slider.Visible()
	setVisible(b.content, compares)
	setVisible(b.slider, slides)
	return changed
}

func (b *pairBar) compared() (pair [2]string) {
	r := b.page.result()
	if r != nil && len(r.Groups) > 1 {
		pair = studies.Compared(r, b.page.ws.State.Shown.Difference)
	}
	return pair
}

func (b *pairBar) morph(longest int) charts.Item {
	return charts.Morph(b.page.result(), b.compared(), b.slider.Value/100, longest)
}

func (b *pairBar) showMorph(longest int) {
	g := b.page.gallery
	at := slices.IndexFunc(g.items, func(item charts.Item) bool { return item.ID == charts.MorphID })
	if at >= 0 && b.page.result() != nil {
		g.items[at] = b.morph(longest)
		g.main.show(g.items[at])
	}
}

func (b *pairBar) newGroupChoice(side int) fyne.CanvasObject {
	group := setting[string]{
		get: func(*project.State) string { return b.compared()[side] },
		set: func(s *project.State, group string) {
			pair := b.compared()
			if pair[1-side] == group { // a group is never compared with itself
				pair[1-side] = pair[side]
			}
			pair[side] = group
			s.Shown.Difference = pair
		},
	}
	return newChoice(b.page.form, group, func() (options []option[string]) {
		r := b.page.result()
		if r == nil {
			return nil
		}
		for _, g := range r.Groups {
			options = append(options, option[string]{g.Name, g.Name})
		}
		return options
	})
}
