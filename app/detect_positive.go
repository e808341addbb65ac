package app

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"gaborscope/engine/present/words"
	"gaborscope/widgets"
)

// swapMenu offers to exchange the classes of each ticked label that has two values.
func (f *form) swapMenu() (items []*fyne.MenuItem) {
	labels := read(f, detectLabels)
	for i, label := range labels {
		targets, err := f.ws.Data.Targets(label, nil)
		if err != nil || len(targets) != 1 || len(f.ws.Column(targets[0].Column).Levels) != 2 {
			continue
		}
		t := targets[0]
		if !slices.Contains(f.ws.Column(t.Column).Levels, t.Negative) {
			continue
		}
		swapped := t.Column + "=" + t.Negative
		if usual, err := f.ws.Data.Targets(t.Column, nil); err == nil && usual[0].Positive == t.Negative {
			swapped = t.Column
		}
		yes, no := words.Classes(t.Positive, t.Negative)
		text := fmt.Sprintf("%s: detect %q in place of %q", widgets.Shorten(t.Column, 30), no, yes)
		items = append(items, fyne.NewMenuItem(text, func() {
			changed := slices.Clone(labels)
			changed[i] = swapped
			write(f, detectLabels, changed)
		}))
	}
	if len(items) == 0 {
		return []*fyne.MenuItem{{Label: "Tick a label that has two values", Disabled: true}}
	}
	return items
}
