package app

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/catalogue"
	"gaborscope/engine/draw/export"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/sys/parallel"
	"gaborscope/widgets"
)

var scopes = []option[catalogue.Scope]{
	{"The story", catalogue.StoryAlone},
	{"The story, and every other figure", catalogue.Everything},
}

func (e env) exportAll() {
	order := catalogue.Order{Formats: []export.Format{export.PPTX, export.HTML, export.PNG}, Scope: scopes[0].value}
	var omitted []string
	pages := e.sectionBoxes(&omitted)
	individuals := widgets.NewCheck("Also those that picture individual participants", func(on bool) {
		order.Individuals = on
	})
	fields, keepStyle := e.styleFields(figureSize)
	hasKept := len(e.ws.State.Figures.Kept) > 0
	size := fields[0].Widget.(*widget.Select)
	if hasKept {
		fields[0].HintText = "Kept figures have their own sizes."
	}
	scope := dropDown(scopes, 0)
	others := tight(pages, individuals)
	scope.OnChanged = func(string) {
		order.Scope = scopes[scope.SelectedIndex()].value
		setVisible(others, order.Scope == catalogue.Everything)
		setEnabled(size, order.Scope == catalogue.Everything || !hasKept)
	}
	scope.OnChanged("")
	extra := []*widget.FormItem{
		widget.NewFormItem("Figures", tight(scope, others)),
		widget.NewFormItem("As", formatBoxes(&order.Formats)),
	}
	e.save(saving{
		title: "Export figures into a new folder",
		name:  e.ws.State.Name + "-figures",
		extra: append(extra, fields...),
		prepare: func() writer {
			keepStyle()
			contents := e.ws.Contents()
			if order.Scope == catalogue.Everything {
				contents.Omitted = omitted
			}
			return exportWriter(contents, order, e.ws.Loader())
		},
	})
}

func formatBoxes(formats *[]export.Format) fyne.CanvasObject {
	boxes := container.NewGridWithColumns(3)
	for _, format := range append(slices.Clone(formatNames), option[export.Format]{"Report (web page)", export.HTML}) {
		box := widgets.NewCheck(format.name, func(in bool) { *formats = toggled(*formats, format.value, in) })
		box.Set(slices.Contains(*formats, format.value))
		boxes.Add(box)
	}
	return boxes
}

func (e env) sectionBoxes(omitted *[]string) *fyne.Container {
	grid := container.NewGridWithColumns(3)
	for _, section := range e.ws.SectionNames() {
		box := widgets.NewCheck(section, func(in bool) { *omitted = toggled(*omitted, section, !in) })
		box.Set(true)
		grid.Add(box)
	}
	return grid
}

func exportWriter(contents catalogue.Contents, order catalogue.Order, load catalogue.Loader) writer {
	return func(ctx context.Context, to destination, p parallel.Progress) (warnings []string, err error) {
		if len(order.Formats) == 0 {
			return nil, errors.New("no kind of file was ticked")
		}
		if order.Scope != catalogue.StoryAlone || len(contents.State.Figures.Kept) == 0 {
			contents, warnings = contents.Completed(ctx, load, p.Part(0, 0.1))
		}
		folder, err := datafiles.Open(to.data, to.path)
		if err != nil {
			return nil, err
		}
		outcome, err := contents.Export(ctx, folder, order, p.Part(0.1, 1))
		return append(warnings, outcome.Warnings...), err
	}
}
