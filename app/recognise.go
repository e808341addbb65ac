package app

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"gaborscope/app/catalogue"
	"gaborscope/engine/data/table"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/recognise"
	"gaborscope/engine/sys/parallel"
)

var recogniseChoice = chosenAt(func(s *project.State) (*angles.Set, **angles.Origin) {
	return &s.Recognise.Orientations, &s.Recognise.Origin
})

func newRecognisePage(e env) page {
	return newStudyPage(e, studyKind{
		kind: project.Recognition, verb: "Recognise",
		invitation: "Press Recognise. Some of each person's photos form a gallery; each of the others is matched to the gallery photo most like it.",
		controls:   recogniseControls,
		obstacle: func() advice {
			if e.ws.People == len(e.ws.Data.Faces) {
				return advice{"Recognition needs several photos of each person, and a column that says who is who.",
					"Choose the subject column", func() { e.pages.faces().tabs.Select(importTab) }}
			}
			return refused(e.ws.State.Recognise.Check())
		},
		items: catalogue.Contents.RecogniseItems,
		actions: func(run project.Run) []*fyne.MenuItem {
			return []*fyne.MenuItem{fyne.NewMenuItem("Export every match…", func() {
				e.saveTable("Export every match", "matches", func(context.Context, parallel.Progress) (*table.Table, error) {
					return datafiles.Matches(run.Recognise), nil
				})
			})}
		},
		recall: func(s *project.State, run project.Run) { s.Recognise = run.Recognise.Settings },
	})
}

func recogniseControls(f *form) {
	selection := at(func(s *project.State) *study.Selection { return &s.Recognise.Selection })
	features := at(func(s *project.State) *[]string { return &s.Recognise.Features })
	f.heading("Known photos (the gallery)")
	number(f, "Per person (0 for half)", at(func(s *project.State) *int { return &s.Recognise.Train }))
	f.check("At random, not the first", at(func(s *project.State) *bool { return &s.Recognise.Random }))
	f.where(selection)
	f.heading("Describe each face by")
	f.check("Gabor 5×8", member(features, recognise.FullBank))
	f.check("Eigenfaces (plain pixels)", member(features, recognise.Eigenfaces))
	f.heading("And by these orientations only")
	f.chosenOrientations(recogniseChoice)
	f.heading("Measure likeness by")
	measures := container.NewGridWithColumns(2)
	for _, m := range recognise.Measures() {
		measures.Add(f.newCheck(m.Title(), member(at(func(s *project.State) *[]recognise.Measure { return &s.Recognise.Measures }), m)))
	}
	f.add(measures)

	f.fold("Expert settings")
	choice(f, "Gallery from", at(func(s *project.State) *string { return &s.Recognise.Split }), f.columns("(no column)", splits))
	number(f, "Most components", at(func(s *project.State) *int { return &s.Recognise.Components }))
	number(f, "Block, in pixels", at(func(s *project.State) *int { return &s.Recognise.Cell }))
	number(f, "Random seed", at(func(s *project.State) *uint64 { return &s.Recognise.Seed }))
	f.tuning(at(func(s *project.State) *gabor.Tuning { return &s.Recognise.Tuning }))
	f.frame(selection)
}
