package app

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/widget"

	"gaborscope/app/workspace"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/table"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/safefile"
	"gaborscope/widgets"
)

// destination is a path that has been checked: not one of the user's data files, and free or agreed to be replaced.
type destination struct {
	folder datafiles.Folder
	name   string
	path   string
	data   *dataset.Dataset
}

func (to destination) save(fill func(io.Writer) error) error { return to.folder.Save(to.name, fill) }
func (to destination) saveTable(t *table.Table) error        { return to.folder.SaveTable(to.name, t) }

// writer does an export off the UI thread, and returns anything that the user should know.
type writer func(ctx context.Context, to destination, p parallel.Progress) (warnings []string, err error)

// withoutWarnings prepares an export that is settled already and has nothing to warn of.
func withoutWarnings(write func(context.Context, destination, parallel.Progress) error) func() writer {
	return func() writer {
		return func(ctx context.Context, to destination, p parallel.Progress) ([]string, error) {
			return nil, write(ctx, to, p)
		}
	}
}

// saving describes an export.
type saving struct {
	title, name string
	kinds       []option[string] // extensions, with their dots; none for a folder of files
	extra       []*widget.FormItem
	prepare     func() writer // on the UI thread, once the user has chosen
}

var tableKinds = []option[string]{{"Excel workbook (.xlsx)", ".xlsx"}, {"Comma-separated text (.csv)", ".csv"}}

// save asks for a folder and a name. Fyne's own save dialog would empty the file before anything was written.
func (w *Window) save(s saving) {
	name := widgets.NewEntry("")
	name.SetText(safefile.Name(s.name))
	folder, folderRow := w.pathField(true, w.outputFolder())
	items := []*widget.FormItem{widget.NewFormItem("Name", name), widget.NewFormItem("In the folder", folderRow)}
	kind := dropDown(s.kinds, 0)
	if len(s.kinds) > 1 {
		items = append(items, widget.NewFormItem("As", kind))
	}
	w.ask(s.title, "Save", append(items, s.extra...), []*widgets.Entry{name, folder}, func() {
		stem, extension := strings.TrimSpace(name.Text), ""
		if len(s.kinds) > 0 {
			extension = s.kinds[kind.SelectedIndex()].value
		}
		for _, k := range s.kinds {
			if typed := filepath.Ext(stem); strings.EqualFold(typed, k.value) {
				stem, extension = strings.TrimSuffix(stem, typed), k.value
			}
		}
		w.saveAs(typedPath(folder.Text), safefile.Name(stem)+extension, s.prepare())
	})
}

func dropDown[T comparable](options []option[T], selected int) *widget.Select {
	box := &widget.Select{}
	for i, o := range options {
		box.Options = append(box.Options, o.name)
		if i == selected {
			box.Selected = o.name
		}
	}
	return box
}

func (w *Window) saveAs(folder, name string, write writer) {
	to := destination{data: w.ws.Data}
	w.jobs.Start("Saving", func(context.Context, *workspace.Job) (func(), error) {
		place, err := datafiles.OpenNear(to.data, folder)
		if err != nil {
			return nil, err
		}
		to.folder = place
		to.name = name
		to.path = filepath.Join(place.Path, name)
		info, err := os.Lstat(to.path)
		if err == nil && !info.IsDir() {
			if err := place.Check(name); err != nil {
				return nil, err
			}
		}
		return func() {
			if place.Path == folder {
				w.app.Preferences().SetString(folderKey, folder)
			}
			switch {
			case err != nil:
				w.write(to, write)
			case info.IsDir():
				text := to.path + " is there already. " +
					"Earlier exports of the same names will be replaced, and others will stay."
				w.confirm("Add to "+name+"?", text, "Add", func() { w.write(to, write) })
			default:
				w.confirm("Replace "+name+"?", to.path+" is there already.", "Replace", func() { w.write(to, write) })
			}
		}, nil
	}, nil)
}

func (w *Window) write(to destination, write writer) {
	w.writes++
	w.jobs.Start("Saving", func(ctx context.Context, job *workspace.Job) (func(), error) {
		warnings, err := write(ctx, to, job.Progress)
		return func() {
			w.writes--
			w.sayWith(notice{"Saved " + to.path, filepath.Dir(to.path)})
			if len(warnings) > 0 {
				w.tell("Saved, but please note", strings.Join(warnings, "\n\n"))
			}
		}, err
	}, func(err error) {
		w.writes--
		if errors.Is(err, context.Canceled) {
			w.say("The export was cancelled. Files that were finished stay.")
		} else {
			w.fail("The export", err)
		}
	})
}
