package page

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/engine/data/reading"
	"gaborscope/widgets"
)

// LongestReply is how many letters of a reply its button shows.
const LongestReply = 92

// QuestionCard asks what a table cannot say.
func QuestionCard(doubt reading.Doubt, chosen func(reading.Reply)) fyne.CanvasObject {
	const shortReply = LongestReply / 2
	title := Subheading("Held back until you answer: " + cmp.Or(doubt.Held(), "the labels of this table"))
	title.Importance = widget.WarningImportance
	columns := 2
	if slices.ContainsFunc(doubt.Replies, func(r reading.Reply) bool { return len(r.Text) > shortReply }) {
		columns = 1
	}
	replies := container.NewGridWithColumns(columns)
	for _, reply := range doubt.Replies {
		replies.Add(widget.NewButton(widgets.Shorten(reply.Text, LongestReply), func() { chosen(reply) }))
	}
	return widgets.NewCard(Tight(title, Paragraph(doubt.Text), replies))
}
