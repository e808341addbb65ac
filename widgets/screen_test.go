package widgets

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
)

// screen is a test window whose UI thread is the test's own goroutine.
type screen struct {
	fyne.Canvas
	t        *testing.T
	queue    chan func()
	passedOn []fyne.KeyName // the keys that reached the window
}

// queueingDriver holds what fyne.Do is given. The test driver would run it at once, on the wrong goroutine.
type queueingDriver struct {
	fyne.Driver
	queue chan func()
}

func (d queueingDriver) DoFromGoroutine(f func(), _ bool) { d.queue <- f }

type queueingApp struct {
	fyne.App
	driver queueingDriver
}

func (a queueingApp) Driver() fyne.Driver { return a.driver }

func newScreen(t *testing.T) *screen {
	s := &screen{t: t, queue: make(chan func(), 1000)}
	app := test.NewTempApp(t)
	fyne.SetCurrentApp(queueingApp{app, queueingDriver{app.Driver(), s.queue}})
	return s
}

func (s *screen) show(content fyne.CanvasObject, width, height float32) {
	window := fyne.CurrentApp().NewWindow("")
	s.t.Cleanup(window.Close)
	window.SetPadded(false)
	window.SetContent(content)
	window.Resize(fyne.NewSize(width, height))
	s.Canvas = window.Canvas()
	s.SetOnTypedKey(func(key *fyne.KeyEvent) { s.passedOn = append(s.passedOn, key.Name) })
}

// runUntil runs what other goroutines hand to the UI thread.
func (s *screen) runUntil(done func() bool) {
	s.t.Helper()
	for !done() {
		select {
		case f := <-s.queue:
			f()
		case <-time.After(30 * time.Second):
			s.t.Fatal("nothing more came to the UI thread")
		}
	}
}

func (s *screen) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		s.Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
}

// visibleIn returns the objects of one type that can be seen, in the order of drawing.
func visibleIn[T fyne.CanvasObject](o fyne.CanvasObject) (found []T) {
	if !o.Visible() {
		return nil
	}
	if match, ok := o.(T); ok {
		return []T{match}
	}
	var parts []fyne.CanvasObject
	switch o := o.(type) {
	case *fyne.Container:
		parts = o.Objects
	case fyne.Widget:
		parts = test.WidgetRenderer(o).Objects()
	}
	for _, part := range parts {
		found = append(found, visibleIn[T](part)...)
	}
	return found
}

func buttonTexts(o fyne.CanvasObject) (texts []string) {
	for _, button := range visibleIn[*widget.Button](o) {
		texts = append(texts, button.Text)
	}
	return texts
}
