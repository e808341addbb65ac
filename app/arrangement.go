package app

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"gaborscope/app/catalogue"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
	"gaborscope/engine/project"
	"gaborscope/engine/sys/lists"
	"gaborscope/widgets"
)

// arrangementEditor places, sizes and leaves out the panels of a combined figure.
type arrangementEditor struct {
	form    *form
	preview *widgets.Chart
	built   arrangement
}

// arrangement is what the controls were made for.
type arrangement struct {
	id       string
	arranged bool
	names    string
}

func (ed *arrangementEditor) edit(k project.Kept) {
	names := partNames(k.Parts)
	wanted := arrangement{k.ID, k.Arranged, strings.Join(names, "\n")}
	setVisible(ed.form.content, k.IsCombined())
	if wanted != ed.built && k.IsCombined() {
		ed.built = wanted
		ed.build(keptFigure(k.ID), names, k.Arranged)
	}
	ed.form.sync()
}

// partNames are short, unless two parts would then have the same.
func partNames(parts []project.Part) []string {
	names := words.Each(parts, func(part project.Part) string { return catalogue.KeptItem(part.Kept).Name })
	if len(lists.AppendNew(nil, names...)) == len(names) {
		return names
	}
	return words.Each(parts, func(part project.Part) string { return titleOf(part.Kept) })
}

func (ed *arrangementEditor) build(whole setting[project.Kept], names []string, arranged bool) {
	f := ed.form
	f.syncs = nil
	f.content.Objects = nil
	f.heading("Panels")
	f.check("Place and size them myself", ed.byHand(whole))
	if arranged {
		headings := container.NewGridWithColumns(4)
		for _, heading := range []string{"Row", "Column", "Width", "Height"} {
			headings.Add(hintText(heading))
		}
		f.add(headings)
	}
	for place, name := range names {
		part := partOf(whole, place)
		shown := negated(inside(part, func(p *project.Part) *bool { return &p.Hidden }))
		check := f.newCheck(widgets.Shorten(name, 26), shown)
		if arranged {
			f.add(tight(check, ed.placementEntries(part)))
			continue
		}
		up := quietButton("", theme.MoveUpIcon(), func() { ed.moveUp(whole, place) })
		setEnabled(up, place > 0)
		f.add(container.NewBorder(nil, nil, nil, up, check))
	}
	f.content.Refresh()
}

// byHand starts from the arrangement on show.
func (ed *arrangementEditor) byHand(whole setting[project.Kept]) setting[bool] {
	return setting[bool]{
		func(s *project.State) bool { return whole.get(s).Arranged },
		func(s *project.State, on bool) {
			k := whole.get(s)
			if on {
				k.Arrange(ed.preview.Layout().Placements())
			}
			k.Arranged = on
			whole.set(s, k)
		},
	}
}

func (ed *arrangementEditor) moveUp(whole setting[project.Kept], place int) {
	k := read(ed.form, whole)
	k.Parts = slices.Clone(k.Parts)
	slices.Reverse(k.Parts[place-1 : place+1])
	write(ed.form, whole, k)
}

func (ed *arrangementEditor) placementEntries(part setting[project.Part]) fyne.CanvasObject {
	placement := inside(part, func(p *project.Part) *figure.Placement { return &p.Placement })
	return container.NewGridWithColumns(4,
		ed.ordinal("Row", inside(placement, func(p *figure.Placement) *int { return &p.Row })),
		ed.ordinal("Column", inside(placement, func(p *figure.Placement) *int { return &p.Column })),
		ed.share("Width", inside(placement, func(p *figure.Placement) *float64 { return &p.Width })),
		ed.share("Height", inside(placement, func(p *figure.Placement) *float64 { return &p.Height })))
}

// ordinal is an entry that counts from 1 for a setting that counts from 0.
func (ed *arrangementEditor) ordinal(label string, s setting[int]) fyne.CanvasObject {
	parse := func(text string) (int, bool) {
		value, ok := parseNumber(text)
		return int(value) - 1, ok && value >= 1
	}
	format := func(value int) string { return fmt.Sprint(value + 1) }
	return typed(ed.form, label, "", s, parse, format)
}

// share is an entry for a size against the other panels'. Empty leaves it to suit the panel.
func (ed *arrangementEditor) share(label string, s setting[float64]) fyne.CanvasObject {
	parse := func(text string) (float64, bool) {
		value, ok := parseNumber(text)
		return value, ok && value > 0 || strings.TrimSpace(text) == ""
	}
	format := func(value float64) string {
		if value == 0 {
			return ""
		}
		return fmt.Sprint(value)
	}
	return typed(ed.form, label, "auto", s, parse, format)
}
