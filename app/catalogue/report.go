package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"gaborscope/engine/present/report"
	"gaborscope/engine/present/words"
	"gaborscope/engine/project"
	"gaborscope/engine/sys/lists"
)

func (e *exporter) report() report.Report {
	r := report.Report{Title: e.State.Name, Data: e.Data, Style: e.style}
	if e.filesHoldStory() {
		r.Studies = e.storySections()
	}
	if e.Scope == StoryAlone {
		r.Style = e.set().DeckStyle
	}
	figures := e.others
	for _, s := range e.sections {
		r.Studies = append(r.Studies, report.Study{
			Name:    s.Name,
			Methods: s.Methods,
			Command: s.Command,
			Notes:   slices.Concat(s.Warnings, s.Notes),
			Figures: figures[:len(s.Items)],
		})
		figures = figures[len(s.Items):]
	}
	return r
}

// storySections gives each kept figure the methods that it was made by. Neighbours from one run share a section.
func (e *exporter) storySections() (sections []report.Study) {
	for _, s := range e.story {
		if s.kept.Is(project.TitleSlide) {
			continue
		}
		section := e.describe(s.kept)
		last := len(sections) - 1
		if last < 0 || !isSameRun(sections[last], section) {
			sections = append(sections, section)
			last++
		}
		sections[last].Figures = append(sections[last].Figures, s.Figure)
	}
	return sections
}

func isSameRun(a, b report.Study) bool {
	return a.Name == b.Name && a.Methods == b.Methods && a.Command == b.Command && slices.Equal(a.Notes, b.Notes)
}

func (e *exporter) describe(k project.Kept) report.Study {
	var names, methods, commands, notes []string
	if !e.isProposed() || !k.Is(project.SummarySlide) {
		notes = e.WarningsOf(k)
	}
	for _, single := range k.Singles() {
		origin := single.Snapshot.Origin
		names = lists.AppendNew(names, cmp.Or(origin.Section, single.Snapshot.Name))
		methods = lists.AppendNew(methods, origin.Methods)
		commands = lists.AppendNew(commands, origin.Command)
		notes = lists.AppendNew(notes, origin.Notes...)
	}
	return report.Study{
		Name:    words.List(names) + words.If(len(e.sections) > 0, " (kept)"),
		Methods: words.Paragraph(methods...),
		Command: strings.Join(commands, "\n"),
		Notes:   notes,
	}
}
