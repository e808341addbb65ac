package app

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/sys/crash"
	"gaborscope/engine/sys/parallel"
	"gaborscope/widgets"
)

const dialogWidth = 560

type dismissible interface {
	Show()
	Hide()
	SetOnClosed(func())
}

// openDialog is a dialog that Escape closes and, if it has an accept, Enter accepts.
type openDialog struct {
	dismissible
	accept func()
}

func (w *Window) raise(d dismissible, accept func()) {
	w.dialogs = append(w.dialogs, openDialog{d, accept})
	d.SetOnClosed(func() {
		w.dialogs = slices.DeleteFunc(w.dialogs, func(other openDialog) bool { return other.dismissible == d })
	})
	d.Show()
}

// dismiss first takes the keyboard from the dialog, or its cursor would go on blinking unseen and keep the window repainting.
func (w *Window) dismiss(d dismissible) {
	w.Canvas().Unfocus()
	d.Hide()
}

// modal shows content above a button that closes it and goes on; with a then, Cancel stands beside that.
// A height of 0 fits the content. It returns what the button does.
func (w *Window) modal(title string, content fyne.CanvasObject, width, height float32, verb string, then func()) (accept func()) {
	room := w.Canvas().Size().SubtractWidthHeight(60, 160)
	size := fyne.NewSize(min(width, room.Width), min(height, room.Height))
	content.Resize(size) // text must know its width before it is asked for its height
	d := dialog.NewCustomWithoutButtons(title, container.New(layout.NewCustomPaddedLayout(0, 12, 0, 0), widgets.Sized(size.Width, size.Height, content)), w)
	accept = func() {
		if w.dismiss(d); then != nil {
			then()
		}
	}
	main := widgets.NewDialogButton(verb, widget.HighImportance, accept)
	buttons := []fyne.CanvasObject{widgets.Sized(110, 32, widgets.NewDialogButton("Cancel", widget.MediumImportance, func() { w.dismiss(d) })), widgets.Sized(110, 32, main)}
	if then == nil {
		buttons = buttons[1:]
	}
	d.SetButtons(buttons)
	w.raise(d, accept)
	w.Canvas().Focus(main)
	return accept
}

func (w *Window) present(title string, content fyne.CanvasObject, width, height float32) {
	w.modal(title, content, width, height, "Close", nil)
}

func (w *Window) tell(title, text string) {
	w.present(title, paragraph(widgets.Shorten(text, 1500)), dialogWidth, 0)
}

func (w *Window) confirm(title, text, verb string, then func()) {
	w.modal(title, paragraph(text), dialogWidth, 0, verb, then)
}

// ask shows a form. Enter in its entries accepts it, and the first of them has the keyboard.
func (w *Window) ask(title, verb string, items []*widget.FormItem, entries []*widgets.Entry, then func()) {
	accept := w.modal(title, widget.NewForm(items...), dialogWidth+60, 0, verb, then)
	for _, entry := range entries {
		entry.OnSubmitted = func(string) { accept() }
	}
	w.Canvas().Focus(entries[0])
	entries[0].TypedShortcut(&fyne.ShortcutSelectAll{})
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
