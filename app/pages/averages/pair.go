package averages

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/page"
	"gaborscope/app/studies"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
	"gaborscope/engine/study/average"
	"gaborscope/engine/sys/lists"
	"gaborscope/widgets"
)

// pairBar chooses the two groups that a figure compares, and how far to morph from one to the other.
type pairBar struct {
	page    *Page
	Content *fyne.Container
	Slider  *widget.Slider // in per cent
}

func newPairBar(p *Page) *pairBar {
	b := &pairBar{page: p, Slider: widget.NewSlider(-100, 200)}
	b.Slider.Value = 50
	// While it is dragged, a small face keeps up with it. The full size, which is what gets saved, follows.
	b.Slider.OnChanged = func(float64) { b.showMorph(average.UsualSize) }
	b.Slider.OnChangeEnded = func(float64) { b.showMorph(0) }
	from := container.NewHBox(widget.NewLabel("From"), widgets.Sized(170, 0, b.newGroupChoice(0)))
	to := container.NewHBox(widget.NewLabel("to"), widgets.Sized(170, 0, b.newGroupChoice(1)))
	b.Content = container.NewBorder(nil, nil, from, nil, container.NewBorder(nil, nil, to, nil, b.Slider))
	b.Content.Hide()
	return b
}

func comparesTwo(id string) bool {
	return slices.Contains([]string{charts.MorphID, charts.StripID, charts.DifferenceID}, id)
}

// offerFor shows as much of the bar as a figure needs, and reports whether that changed anything.
func (b *pairBar) offerFor(id string) (changed bool) {
	compares := comparesTwo(id)
	slides := id == charts.MorphID && !b.page.Gallery.Main.IsRefused()
	changed = compares != b.Content.Visible() || slides != b.Slider.Visible()
	page.SetVisible(b.Content, compares)
	page.SetVisible(b.Slider, slides)
	return changed
}

func (b *pairBar) compared() (pair [2]string) {
	r := b.page.shown()
	if r != nil && len(r.Groups) > 1 {
		pair = studies.Compared(r, b.page.Work.State.Shown.Difference)
	}
	return pair
}

func (b *pairBar) morph(longest int) charts.Item {
	return charts.Morph(b.page.shown(), b.compared(), b.Slider.Value/100, longest)
}

func (b *pairBar) showMorph(longest int) {
	g := b.page.Gallery
	at := slices.IndexFunc(g.Items, func(item charts.Item) bool { return item.ID == charts.MorphID })
	if at >= 0 && b.page.shown() != nil {
		g.Items[at] = b.morph(longest)
		g.Main.Show(g.Items[at])
	}
}

func (b *pairBar) newGroupChoice(side int) fyne.CanvasObject {
	group := page.Setting[string]{
		Get: func(*project.State) string { return b.compared()[side] },
		Set: func(s *project.State, group string) {
			pair := b.compared()
			if pair[1-side] == group { // a group is never compared with itself
				pair[1-side] = pair[side]
			}
			pair[side] = group
			s.Shown.Difference = pair
		},
	}
	return page.NewChoice(b.page.form, group, func() []page.Option[string] {
		r := b.page.shown()
		if r == nil {
			return nil
		}
		return lists.Map(r.Groups, func(g average.Group) page.Option[string] {
			return page.Named(r.Cohort.Spoken(r.Settings.By, g.Name), g.Name)
		})
	})
}
