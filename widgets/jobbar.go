package widgets

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// JobBar shows a job's progress, its time left and Cancel; or, with no job, the last message.
type JobBar struct {
	widget.BaseWidget
	text    *widget.Label
	left    *widget.Label
	bar     *widget.ProgressBar
	action  *widget.Button
	running *fyne.Container
	content *fyne.Container
}

// NewJobBar returns a bar with nothing to say.
func NewJobBar(cancel func()) *JobBar {
	b := &JobBar{
		text:   &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		left:   &widget.Label{Alignment: fyne.TextAlignTrailing},
		bar:    widget.NewProgressBar(),
		action: &widget.Button{},
	}
	b.bar.TextFormatter = func() string { return "" }
	b.running = container.NewHBox(
		Sized(190, 0, b.left),
		container.NewCenter(Sized(220, 10, b.bar)),
		widget.NewButtonWithIcon("Cancel", theme.CancelIcon(), cancel),
	)
	b.content = container.NewBorder(nil, nil, nil, container.NewHBox(b.running, b.action), b.text)
	b.ExtendBaseWidget(b)
	b.ShowMessage("", widget.MediumImportance, "", nil)
	return b
}

// ShowJob shows a job that is done from 0 to 1. A zero time left is not shown.
func (b *JobBar) ShowJob(text string, done float64, left time.Duration) {
	b.text.Importance = widget.MediumImportance
	b.text.SetText(text)
	b.bar.SetValue(done)
	b.left.SetText(fmt.Sprintf("%.0f%%%s", 100*done, timeLeft(left)))
	if b.running.Hidden {
		b.running.Show()
		b.action.Hide()
		b.content.Refresh()
	}
}

// ShowMessage shows a message and, if onAction is not nil, a button beside it.
func (b *JobBar) ShowMessage(text string, importance widget.Importance, action string, onAction func()) {
	b.text.Text = text
	b.text.Importance = importance
	b.action.Text = action
	b.action.OnTapped = onAction
	b.action.Hidden = onAction == nil
	b.running.Hide()
	b.content.Refresh()
}

func timeLeft(left time.Duration) string {
	switch {
	case left == 0:
		return ""
	case left < 100*time.Second:
		return fmt.Sprintf(", about %.0f s left", max(left.Seconds(), 1))
	}
	return fmt.Sprintf(", about %.0f min left", left.Minutes())
}

// CreateRenderer implements fyne.Widget.
func (b *JobBar) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(b.content) }
