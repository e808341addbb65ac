package app

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"gaborscope/app/catalogue"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/widgets"
)

func (p *studyPage) showRunBar(running bool) {
	run := p.run()
	if setVisible(p.runBar, run.Number > 0 && !running); !p.runBar.Visible() {
		return
	}
	var names []string
	selected := ""
	for _, r := range p.ws.Runs.Of(p.kind) {
		name := r.Name
		if r.ByEarlierMethod() {
			name = "(earlier method) " + name
		} else if r.Stamp != p.ws.Stamp {
			name = "(older data) " + name
		}
		if slices.Contains(names, name) {
			name = fmt.Sprintf("%s (run %d)", name, r.Number)
		}
		if names = append(names, name); r.Number == run.Number {
			selected = name
		}
	}
	setOptions(p.runs, names, selected)
	setVisible(p.again, run.ByEarlierMethod() || run.Stamp != p.ws.Stamp)
	switch cohort, notes := described(run); {
	case run.ByEarlierMethod():
		p.summary.set(catalogue.EarlierNote, theme.ColorNameWarning)
	case run.Stamp != p.ws.Stamp:
		p.summary.set(catalogue.OutdatedNote, theme.ColorNameWarning)
	case cohort.Doubtful():
		p.summary.set(cohort.Summary(), theme.ColorNameWarning)
	case len(notes) > 0:
		p.summary.set(widgets.Shorten(notes[0], 200), theme.ColorNameWarning)
	default:
		p.summary.set(cohort.Summary(), theme.ColorNamePlaceHolder)
	}
}

func described(run project.Run) (cohort *study.Cohort, notes []string) {
	switch run.Kind() {
	case project.Orientation:
		return &run.Orient.Cohort, run.Orient.Notes
	case project.Recognition:
		return &run.Recognise.Cohort, run.Recognise.Notes
	}
	return &run.Detect.Cohort, run.Detect.Notes
}

func (p *studyPage) showDetails() {
	const mostListed = 50
	cohort, _ := described(p.run())
	parts := []string{cohort.Summary() + " " + cohort.Alignment}
	for _, section := range p.ws.Contents().Sections() {
		if section.Name == p.pages.name() {
			parts = slices.Concat(parts, section.Notes, []string{section.Methods, "To repeat it:\n" + section.Command})
		}
	}
	var omitted []string
	for _, o := range cohort.LeftOut[:min(len(cohort.LeftOut), mostListed)] {
		omitted = append(omitted, "Left out "+o.File+" ("+o.Reason+")")
	}
	text := paragraph(strings.Join(append(parts, strings.Join(omitted, "\n")), "\n\n"))
	text.Selectable = true
	p.present(widgets.Shorten(p.run().Name, 70), container.NewVScroll(text), 760, 460)
}

func (p *studyPage) useRunsSettings() {
	run := p.run()
	p.ws.Update(func(s *project.State) {
		p.recall(s, run)
		*s = s.Aligned(s.Align)
	})
}

func (p *studyPage) runAgain() {
	p.useRunsSettings()
	p.pressMain()
}

func (p *studyPage) runMenu() []*fyne.MenuItem {
	run := p.run()
	return append(p.actions(run), fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Use its settings", p.useRunsSettings),
		fyne.NewMenuItem("Rename…", func() {
			p.askText("Rename the run", "Name", run.Name, "Rename", func(name string) { p.ws.RenameRun(run.Number, name) })
		}),
		fyne.NewMenuItem("Delete…", func() {
			p.confirm("Delete this run?", run.Name+" cannot be brought back, except by running it again.", "Delete", func() { p.ws.DeleteRun(run.Number) })
		}))
}
