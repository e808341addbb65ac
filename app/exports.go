package app

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/catalogue"
	"gaborscope/engine/charts"
	"gaborscope/engine/export"
	"gaborscope/engine/figure"
	"gaborscope/engine/output"
	"gaborscope/engine/parallel"
	"gaborscope/engine/project"
	"gaborscope/engine/safefile"
	"gaborscope/engine/study"
	"gaborscope/engine/table"
	"gaborscope/widgets"
)

var formatNames = []option[export.Format]{
	{"PNG picture", export.PNG}, {"PDF, for journals", export.PDF}, {"SVG, to edit", export.SVG}, {"TIFF picture", export.TIFF},
	{"PowerPoint", export.PPTX}, {"Numbers as CSV", export.CSV}, {"Numbers for Excel", export.XLSX},
}

// styleFields lets a save dialog change the size of the project's figures, and leave faces out.
func (w *Window) styleFields() []*widget.FormItem {
	f := newForm(w.pages.env)
	items := []*widget.FormItem{widget.NewFormItem("Size", f.newPresetChoice()), widget.NewFormItem("", f.newNoFacesCheck())}
	f.sync()
	return items
}

func (w *Window) saveItem(item charts.Item) {
	var kinds []option[string]
	for _, format := range formatNames {
		kinds = append(kinds, option[string]{format.name, "." + string(format.value)})
	}
	w.save(saving{"Save the figure", item.ID, kinds, w.styleFields(), func() writer {
		style := w.ws.State.Figures.Style
		return func(ctx context.Context, to destination, _ parallel.Progress) ([]string, error) {
			f, err := catalogue.Make(ctx, item)
			if err != nil {
				return nil, err
			}
			return writeFigure(ctx, to.path, f, style)
		}
	}})
}

func writeFigure(ctx context.Context, path string, f figure.Figure, style figure.Style) (warnings []string, err error) {
	if warning := export.MissingWarning(f); warning != "" {
		warnings = append(warnings, warning)
	}
	return warnings, safefile.Write(path, func(w io.Writer) error {
		return errors.Join(export.Write(w, f, style, export.Format(path[strings.LastIndex(path, ".")+1:])), ctx.Err())
	})
}

func (w *Window) exportAll() {
	formats, boxes := []export.Format{export.PPTX, export.HTML, export.PNG}, container.NewGridWithColumns(3)
	for _, format := range append(slices.Clone(formatNames), option[export.Format]{"Report (web page)", export.HTML}) {
		box := widgets.NewCheck(format.name, func(in bool) { formats = toggled(formats, format.value, in) })
		box.Set(slices.Contains(formats, format.value))
		boxes.Add(box)
	}
	extra := append([]*widget.FormItem{widget.NewFormItem("As", boxes)}, w.styleFields()...)
	w.save(saving{"Export all figures into a new folder", w.ws.State.Name + "-figures", nil, extra, func() writer {
		contents, settings, load := w.ws.Contents(), w.ws.State.Averages, w.ws.Loader()
		return func(ctx context.Context, to destination, p parallel.Progress) (warnings []string, err error) {
			if len(formats) == 0 {
				return nil, errors.New("no kind of file was ticked")
			}
			if contents.Averages == nil {
				if contents.Averages, err = load.Average(ctx, settings, p.Part(0, 0.1)); err != nil {
					warnings = append(warnings, "There are no average faces: "+err.Error()+".")
				}
			}
			folder, err := to.asFolder()
			if err != nil {
				return nil, err
			}
			outcome, err := contents.Export(ctx, folder, formats, p.Part(0.1, 1))
			return append(warnings, outcome.Warnings...), err
		}
	}})
}

// saveTable saves a table that is made off the UI thread.
func (w *Window) saveTable(title, name string, build func(context.Context, parallel.Progress) (*table.Table, error)) {
	w.save(saving{title: title, name: name, kinds: tableKinds, prepare: func() writer {
		return func(ctx context.Context, to destination, p parallel.Progress) ([]string, error) {
			t, err := build(ctx, p)
			if err != nil {
				return nil, err
			}
			return nil, t.Save(to.path)
		}
	}})
}

func (w *Window) exportTable() {
	d, set, findings := w.ws.Data, w.ws.Crops, w.ws.Findings
	w.saveTable("Export the table of faces", "faces", func(context.Context, parallel.Progress) (*table.Table, error) {
		if set == nil {
			return d.Table(), nil
		}
		return output.Faces(d, nil, set, findings), nil
	})
}

// everyFace is the selection for exports that train nothing.
func (w *Window) everyFace() study.Selection {
	return study.Selection{Align: w.ws.State.Align, Frame: w.ws.State.Detect.Frame, EveryPhoto: true}
}

// savePictures saves a folder with a picture of each face.
func (w *Window) savePictures(title, name string, extra []*widget.FormItem, prepare func() pictureWriter) {
	w.save(saving{title, name, nil, extra, func() writer {
		selection, load, write := w.everyFace(), w.ws.Loader(), prepare()
		return func(ctx context.Context, to destination, p parallel.Progress) ([]string, error) {
			faces, err := load(ctx, selection, p.Part(0, 0.3))
			if err != nil {
				return nil, err
			}
			folder, err := to.asFolder()
			if err != nil {
				return nil, err
			}
			return leftOut(faces.Cohort), write(folder, ctx, faces, p.Part(0.3, 1))
		}
	}})
}

func leftOut(c study.Cohort) []string {
	if len(c.LeftOut) == 0 {
		return nil
	}
	return []string{c.Summary()}
}

func (w *Window) exportCrops() {
	w.savePictures("Export the aligned faces into a new folder", "aligned", nil, func() pictureWriter { return output.Folder.SaveCrops })
}

type pictureWriter = func(output.Folder, context.Context, *study.Faces, parallel.Progress) error

func (w *Window) saveProjectCopy() {
	w.save(saving{title: "Save a copy of the project", name: w.ws.State.Name, kinds: []option[string]{{"Project", project.Extension}}, prepare: func() writer {
		saveCopy := w.ws.SaveCopy()
		return func(ctx context.Context, to destination, _ parallel.Progress) ([]string, error) {
			return nil, saveCopy(ctx, to.path)
		}
	}})
}
