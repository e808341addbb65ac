//go:build cgo

package start

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// Fyne 2.7 forgets which canvas an object is on once a minute of steady repainting has passed without it being
// asked, and learns it again only at the next repaint. Until then the object cannot redraw, and a drop-down crashes
// when clicked. These wrappers answer for it, which is easy with one window.

type rememberingApp struct {
	fyne.App
	driver fyne.Driver
}

func (a rememberingApp) Driver() fyne.Driver { return a.driver }

type desktopDriver interface {
	fyne.Driver
	desktop.Driver
}

type rememberingDriver struct {
	desktopDriver
	canvas fyne.Canvas
}

func (d rememberingDriver) CanvasForObject(o fyne.CanvasObject) fyne.Canvas {
	if known := d.desktopDriver.CanvasForObject(o); known != nil {
		return known
	}
	return d.canvas
}

func rememberCanvas(a fyne.App, canvas fyne.Canvas) {
	fyne.SetCurrentApp(rememberingApp{a, rememberingDriver{a.Driver().(desktopDriver), canvas}})
}
