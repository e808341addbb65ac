package app

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/workspace"
	"gaborscope/engine/crash"
	"gaborscope/engine/parallel"
	"gaborscope/widgets"
)

const dialogWidth = 560

type dismissible interface {
	Show()
	Hide()
	SetOnClosed(func())
}

// raise shows a dialog that Escape closes.
func (w *Window) raise(d dismissible) {
	w.dialogs = append(w.dialogs, d)
	d.SetOnClosed(func() {
		w.dialogs = slices.DeleteFunc(w.dialogs, func(other dismissible) bool { return other == d })
	})
	d.Show()
}

// modal shows content above a row of buttons, each of which closes it first. A height of 0 fits the content.
func (w *Window) modal(title string, content fyne.CanvasObject, width, height float32, buttons ...*widget.Button) {
	room := w.Canvas().Size().SubtractWidthHeight(60, 150)
	content.Resize(fyne.NewSize(min(width, room.Width), height)) // text must know its width before it is asked for its height
	d := dialog.NewCustomWithoutButtons(title, widgets.Sized(min(width, room.Width), min(height, room.Height), content), w)
	var row []fyne.CanvasObject
	for _, button := range buttons {
		action := button.OnTapped
		button.OnTapped = func() {
			if d.Hide(); action != nil {
				action()
			}
		}
		row = append(row, widgets.Sized(max(button.MinSize().Width, 100), 32, button))
	}
	d.SetButtons(row)
	w.raise(d)
	w.Canvas().Focus(buttons[len(buttons)-1])
}

func (w *Window) present(title string, content fyne.CanvasObject, width, height float32) {
	w.modal(title, content, width, height, mainButton("Close", nil, nil))
}

func (w *Window) tell(title, text string) {
	message := paragraph(widgets.Shorten(text, 1500))
	message.Selectable = true
	w.present(title, message, dialogWidth, 0)
}

func (w *Window) confirm(title, text, verb string, then func()) {
	w.modal(title, paragraph(text), dialogWidth, 0, widget.NewButton("Cancel", nil), mainButton(verb, nil, then))
}

// ask shows a form. Enter in its entries accepts it, and the first of them has the keyboard.
func (w *Window) ask(title, verb string, items []*widget.FormItem, entries []*widgets.Entry, then func()) {
	accept := mainButton(verb, nil, then)
	w.modal(title, widget.NewForm(items...), dialogWidth+60, 0, widget.NewButton("Cancel", nil), accept)
	for _, entry := range slices.Backward(entries) {
		entry.OnSubmitted = func(string) { accept.OnTapped() }
		w.Canvas().Focus(entry)
	}
	if len(entries) > 0 {
		entries[0].TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

func (w *Window) askText(title, label, text, verb string, then func(string)) {
	entry := widgets.NewEntry("")
	entry.SetText(text)
	w.ask(title, verb, []*widget.FormItem{widget.NewFormItem(label, entry)}, []*widgets.Entry{entry}, func() {
		if typed := strings.TrimSpace(entry.Text); typed != "" {
			then(typed)
		}
	})
}

// fail explains an error. A panic is first written to a log, which is why this takes a goroutine.
func (w *Window) fail(doing string, err error) {
	go func() {
		text := sentence(crash.Logged(err, w.version))
		fyne.Do(func() { w.tell(doing+" did not finish", text) })
	}()
}

// logPanic is fail for a place that shows ordinary errors itself.
func (w *Window) logPanic(doing string, err error) {
	if _, panicked := errors.AsType[*parallel.Panic](err); panicked {
		w.fail(doing, err)
	}
}

// sentence gives an error a full stop and, unless it opens with someone's own name for a file or label, a capital.
func sentence(err error) string {
	text := []rune(strings.TrimSuffix(err.Error(), "."))
	first, _, _ := strings.Cut(string(text), " ")
	if len(text) > 0 && !strings.ContainsAny(first, "._/=:") {
		text[0] = unicode.ToUpper(text[0])
	}
	return string(text) + "."
}

// browse lets the user pick a folder or a file.
func (w *Window) browse(folder bool, then func(path string)) {
	d := dialog.NewFolderOpen(func(chosen fyne.ListableURI, _ error) {
		if chosen != nil {
			then(chosen.Path())
		}
	}, w)
	if !folder {
		d = dialog.NewFileOpen(func(chosen fyne.URIReadCloser, _ error) {
			if chosen != nil {
				_ = chosen.Close() // only its path is wanted
				then(chosen.URI().Path())
			}
		}, w)
	}
	w.raise(d)
	d.Resize(w.Canvas().Size().SubtractWidthHeight(240, 120))
}

// pathField is an entry for a path, with a button to browse for it.
func (w *Window) pathField(folder bool, path string) (*widgets.Entry, fyne.CanvasObject) {
	entry := widgets.NewEntry("")
	entry.SetText(path)
	return entry, container.NewBorder(nil, nil, nil, widget.NewButtonWithIcon("Browse…", theme.FolderOpenIcon(), func() { w.browse(folder, entry.SetText) }), entry)
}

// typedPath reads a path as people paste it: in quotes, or from the home folder.
func typedPath(text string) string {
	text = strings.Trim(text, ` "`)
	home, _ := os.UserHomeDir() // with none, the path is from the working folder
	if text = strings.TrimPrefix(text, "~/"); filepath.IsAbs(text) {
		return text
	}
	return filepath.Join(home, text)
}

// reveal shows a folder in the system's file manager.
func (w *Window) reveal(folder string) {
	w.jobs.Start("Showing the folder", func(context.Context, *workspace.Job) (func(), error) {
		return func() {}, w.app.OpenURL(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(storage.NewFileURI(folder).Path(), "/")})
	}, nil)
}
