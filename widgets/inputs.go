package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Entry is a line of text that leaves Escape to its window.
type Entry struct {
	widget.Entry
	OnLeft func() // when the keyboard moves on
}

// NewEntry returns an empty entry.
func NewEntry(placeholder string) *Entry {
	e := &Entry{}
	e.PlaceHolder, e.Wrapping = placeholder, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		passOn(e, key)
	} else {
		e.Entry.TypedKey(key)
	}
}

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	if e.Entry.FocusLost(); e.OnLeft != nil {
		e.OnLeft()
	}
}

// Check is a tick box that leaves Escape to its window.
type Check struct{ widget.Check }

// NewCheck returns an empty tick box.
func NewCheck(label string, changed func(bool)) *Check {
	c := &Check{}
	c.Text, c.OnChanged = label, changed
	c.ExtendBaseWidget(c)
	return c
}

// TypedKey implements fyne.Focusable.
func (c *Check) TypedKey(key *fyne.KeyEvent) { passOn(c, key) }

// Set ticks or clears the box without calling OnChanged.
func (c *Check) Set(checked bool) {
	if c.Checked != checked || c.Partial {
		c.Checked, c.Partial = checked, false
		c.Refresh()
	}
}
