package page

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"gaborscope/app/catalogue"
	"gaborscope/engine/present/words"
	"gaborscope/engine/project"
)

func (p *StudyPage) showRunBar(running bool) {
	run := p.Run()
	SetVisible(p.runBar, run.Number > 0 && !running)
	if !p.runBar.Visible() {
		return
	}
	var names []string
	selected := ""
	for _, r := range p.HostedRuns() {
		name := r.Name
		if r.ByEarlierMethod() {
			name = "(earlier method) " + name
		} else if r.Stamp != p.Work.Stamp {
			name = "(older data) " + name
		}
		if slices.Contains(names, name) {
			name = fmt.Sprintf("%s (run %d)", name, r.Number)
		}
		names = append(names, name)
		if r.Number == run.Number {
			selected = name
		}
	}
	SetOptions(p.Runs, names, selected)
	warnings := catalogue.Warnings(run, p.Work.Stamp)
	SetVisible(p.again, len(warnings) > 0)
	SetVisible(p.check, p.CheckLabels != nil && len(warnings) == 0)
	about, cohort := run.Result.About(), p.Study.CohortOf(run.Result)
	p.summary.Set(cohort.Summary(), theme.ColorNamePlaceHolder)
	notes := words.Notes(about)
	caution := ""
	switch {
	case len(warnings) > 0:
		p.summary.Set(warnings[0], theme.ColorNameWarning)
	case len(about.Confounds) > 0:
		others := words.If(len(words.Confounds(about)) > 1, "Other labels have warnings too: see Methods.")
		caution = words.Paragraph(notes[0], others, words.If(cohort.Doubtful(), cohort.Summary()))
	case cohort.Doubtful():
		caution = cohort.Summary()
		p.summary.Set("", theme.ColorNamePlaceHolder)
	case len(notes) > 0:
		caution = notes[0]
	}
	SetVisible(p.allow, caution != "" && len(about.Confounds) > 0 && p.form.remedy != nil)
	p.showCaution(caution)
}

// showCaution has the page's whole width, and takes two lines at the most.
func (p *StudyPage) showCaution(text string) {
	const mostLetters = 260
	letters := []rune(text)
	if len(letters) > mostLetters {
		text = string(letters[:mostLetters]) + "… (see Methods)"
	}
	if p.Caution.Warn(text) {
		p.content.Refresh()
	}
}

func (p *StudyPage) useRunsSettings() {
	run := p.Run()
	p.Work.Update(func(s *project.State) { p.Study.Restore(s, run.Result) })
}

func (p *StudyPage) RunMenu() []*fyne.MenuItem {
	run := p.Run()
	return append(p.Actions(run), fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem("Use its settings", p.useRunsSettings),
		fyne.NewMenuItem("Rename…", func() {
			rename := func(name string) { p.Work.ChangeRun(run.Number, func(r *project.Run) { r.Name = name }) }
			p.AskText("Rename the run", "Name", run.Name, "Rename", rename)
		}),
		fyne.NewMenuItem("Delete…", func() {
			text := run.Name + " cannot be brought back, except by running it again."
			p.ConfirmLoss("Delete this run?", text, "Delete", func() { p.Work.DeleteRun(run.Number) })
		}))
}
