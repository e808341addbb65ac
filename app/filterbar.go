package app

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/workspace"
	"gaborscope/engine/project"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/vision/crops"
	"gaborscope/widgets"
)

// filterBar chooses the faces in the grid, and shows which of them the studies use.
type filterBar struct {
	env
	controls fyne.CanvasObject
	chips    *container.Scroll

	view       *workspace.View
	search     *widgets.Entry
	subset     *widget.Select
	subsets    []option[workspace.Subset]
	sort       *widget.Select
	sorts      []option[string]
	conditions *conditionList
	share      *widget.Button
	inForce    *conditionList
	studied    *fyne.Container
}

func newFilterBar(e env, changed func()) *filterBar {
	b := &filterBar{env: e, view: &e.ws.Browsing.View, search: widgets.NewEntry("Search")}
	b.search.OnChanged = func(text string) {
		if text != b.view.Search {
			b.view.Search = text
			changed()
		}
	}
	b.subset = widget.NewSelect(nil, func(string) {
		b.view.Subset = b.subsets[b.subset.SelectedIndex()].value
		changed()
	})
	b.sort = widget.NewSelect(nil, func(string) {
		b.view.SortBy = b.sorts[b.sort.SelectedIndex()].value
		changed()
	})
	b.conditions = newConditionList(e, "Filter", func(conditions []string) {
		b.view.Where = conditions
		changed()
	})
	b.inForce = newConditionList(e, "", b.setForStudies)
	b.share = quietButton("Use only these on every page", nil, func() { b.setForStudies(b.view.Where) })
	b.conditions.chips.Layout = layout.NewHBoxLayout()
	b.inForce.chips.Layout = layout.NewHBoxLayout()
	b.studied = container.NewHBox(widget.NewLabel("Every study uses only faces with"), b.inForce.chips)
	b.chips = container.NewHScroll(container.NewHBox(b.conditions.chips, b.share, layout.NewSpacer(), b.studied))
	left := container.NewHBox(widgets.Sized(210, 0, b.subset), b.conditions.add)
	b.controls = container.NewBorder(nil, nil, left, widgets.Sized(160, 0, b.sort), b.search)
	return b
}

func (b *filterBar) setForStudies(conditions []string) {
	b.ws.Update(func(s *project.State) { s.Where = conditions })
}

// sync shows the view and the project's conditions.
func (b *filterBar) sync() {
	if b.search.Text != b.view.Search {
		b.search.SetText(b.view.Search)
	}
	b.subsets = b.listSubsets()
	showOptions(b.subset, b.subsets, b.view.Subset)
	b.sorts = []option[string]{{"By file", ""}, {"By subject", subjectColumn}}
	for _, c := range b.ws.Columns {
		b.sorts = append(b.sorts, option[string]{"By " + c.Name, c.Name})
	}
	showOptions(b.sort, b.sorts, b.view.SortBy)
	filters := b.view.Where
	inForce := b.ws.State.Where
	b.conditions.set(filters)
	b.inForce.set(inForce)
	setVisible(b.share, len(filters) > 0 && !slices.Equal(filters, inForce))
	setVisible(b.studied, len(inForce) > 0)
	setVisible(b.chips, len(filters)+len(inForce) > 0)
	b.chips.Refresh()
}

// showOptions selects the first if none has the value.
func showOptions[T comparable](box *widget.Select, options []option[T], value T) {
	selected := max(slices.IndexFunc(options, func(o option[T]) bool { return o.value == value }), 0)
	names := lists.Map(options, func(o option[T]) string { return o.name })
	setOptions(box, names, names[selected])
}

func (b *filterBar) listSubsets() []option[workspace.Subset] {
	subsets := []workspace.Subset{workspace.AllFaces, workspace.WithProblems, workspace.Excluded, workspace.Neutral}
	if countKinds(b.ws.Findings)[crops.Profile] > 0 {
		subsets = append(subsets, workspace.WithFinding(crops.Profile))
	}
	for _, c := range b.ws.Columns {
		if !c.Measured && slices.Contains(c.Values, "") {
			subsets = append(subsets, workspace.NotYetCoded(c.Name))
		}
	}
	if !slices.Contains(subsets, b.view.Subset) {
		subsets = append(subsets, b.view.Subset)
	}
	return lists.Map(subsets, func(s workspace.Subset) option[workspace.Subset] {
		return option[workspace.Subset]{s.String(), s}
	})
}
