package app

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"gaborscope/engine/present/charts"
	"gaborscope/widgets"
)

// gallery shows one of a page's figures, chosen by tabs, or advice while there are none.
type gallery struct {
	content  *fyne.Container
	main     *viewer
	second   *viewer // beside the main one on the first tab of a paired gallery
	pairName string
	tabs     *widgets.Tabs
	placard  *placard
	shown    *fyne.Container
	items    []charts.Item
	chosen   string // an item's ID; empty for the first tab
}

// newGallery makes a gallery. With a pairName, a first tab of that name has the first two figures side by side.
func newGallery(e env, pairName string) *gallery {
	var lines float32 = 3
	if pairName != "" {
		lines = 5
	}
	g := &gallery{
		main:     newViewer(e, lines),
		second:   newViewer(e, lines),
		pairName: pairName,
		tabs:     widgets.NewTabs(),
		placard:  newPlacard(),
	}
	g.tabs.OnChanged = func(index int) {
		g.chosen = ""
		if index > 0 {
			g.chosen = g.items[index-g.offset()].ID
		}
		g.show(g.items)
	}
	g.shown = container.NewBorder(g.tabs, nil, nil, nil, container.NewGridWithRows(1, g.main.content, g.second.content))
	g.content = container.NewStack(g.shown, g.placard.content)
	return g
}

// offset is the number of tabs before the first item's own.
func (g *gallery) offset() int {
	if g.pairName == "" {
		return 0
	}
	return 1
}

func (g *gallery) onPick(picked func(charts.Pick)) {
	g.main.onPick = picked
	g.second.onPick = picked
}

func (g *gallery) show(items []charts.Item) {
	g.items = items
	if len(items) == 0 {
		g.advise(advice{text: "There is nothing to chart."})
		return
	}
	var names []string
	if g.pairName != "" {
		names = append(names, g.pairName)
	}
	for _, item := range items {
		names = append(names, item.Name)
	}
	index := slices.IndexFunc(items, func(item charts.Item) bool { return item.ID == g.chosen })
	paired := index < 0 && g.pairName != ""
	if index < 0 {
		g.tabs.Set(names, 0)
	} else {
		g.tabs.Set(names, index+g.offset())
	}
	if paired != g.second.content.Visible() || g.placard.content.Visible() {
		setVisible(g.second.content, paired)
		g.shown.Show()
		g.placard.content.Hide()
		g.content.Refresh()
	}
	g.main.show(items[max(index, 0)])
	if paired {
		g.second.show(items[1])
	}
}

func (g *gallery) advise(a advice) {
	g.main.clear()
	g.second.clear()
	g.placard.show(a)
	g.shown.Hide()
	setVisible(g.placard.content, true)
	g.content.Refresh()
}
