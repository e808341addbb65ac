package page

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/catalogue"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/widgets"
)

// showDetails says what a run was made of, and gives its methods and its command to copy.
func (p *StudyPage) showDetails() {
	const mostListed = 50
	run := p.Run()
	cohort := p.Study.CohortOf(run.Result)
	section := p.Study.Section(run.Result, p.Work.Contents())
	notes := slices.Concat([]string{cohort.Summary()}, catalogue.Warnings(run, p.Work.Stamp), section.Notes)
	content := Tight(Paragraph(words.Text(notes...)),
		copyable("For a methods section", section.Methods), copyable("To repeat it", section.Command))
	named := func(o study.Omission) string { return o.File + " (" + o.Reason + ")" }
	omitted := lists.Map(lists.First(cohort.LeftOut, mostListed), named)
	if len(omitted) > 0 {
		content.Add(copyable("Left out", strings.Join(omitted, "\n")))
	}
	p.Present(widgets.Shorten(run.Name, 70), container.NewVScroll(widgets.Inset(6, content)), 800, 520)
}

func copyable(heading, text string) fyne.CanvasObject {
	button := widget.NewButtonWithIcon("Copy", theme.ContentCopyIcon(), nil)
	button.OnTapped = func() {
		fyne.CurrentApp().Clipboard().SetContent(text)
		button.SetIcon(theme.ConfirmIcon())
	}
	return Tight(container.NewBorder(nil, nil, nil, button, Subheading(heading)), Paragraph(text))
}
