package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"gaborscope/app/studies"
	"gaborscope/engine/data/table"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/recognise"
)

var (
	recogniseSettings = settingsOf(studies.Recognise)
	recogniseChoice   = chosenAt(recogniseSettings, func(s *recognise.Settings) (*angles.Set, **angles.Origin) {
		return &s.Orientations, &s.Origin
	})
)

func init() {
	pageKinds[studies.Recognise.Page] = pageKind{
		purpose: "How often is a new photo matched to the right person?",
		icon:    icon("recognise"),
		make:    newRecognisePage,
	}
}

func newRecognisePage(e env) page {
	var p *studyPage
	p = newStudyPage(e, studyKind{
		study: studies.Recognise, verb: "Recognise",
		invitation: "Press Recognise. Some of each person's photos form a gallery; " +
			"each of the others is matched to the gallery photo most like it.",
		controls: recogniseControls,
		obstacle: func() advice {
			if e.ws.People == len(e.ws.Data.Faces) && len(e.ws.Data.Candidates) == 0 {
				return advice{
					text:   "Recognition needs several photos of each person, and a column that says who is who.",
					action: "Choose the subject column",
					do:     func() { e.showFacesTab(importTab) },
				}
			}
			return advice{}
		},
		actions: func(run project.Run) []*fyne.MenuItem {
			r := studies.Recognise.ResultOf(run)
			matches := func() *table.Table { return datafiles.Matches(r) }
			export := func() { e.saveQuickTable("Export every match", "matches", matches) }
			return []*fyne.MenuItem{
				breakdownItem(e, run, p.gallery, r.Settings.By, r.BrokenDown),
				fyne.NewMenuItem("Export every match…", export),
			}
		},
	})
	return p
}

func recogniseControls(f *form) {
	selection := inside(recogniseSettings, func(s *recognise.Settings) *study.Selection { return &s.Selection })
	features := inside(recogniseSettings, func(s *recognise.Settings) *[]string { return &s.Features })
	perPerson := inside(recogniseSettings, func(s *recognise.Settings) *int { return &s.Train })
	atRandom := inside(recogniseSettings, func(s *recognise.Settings) *bool { return &s.Random })
	chosenMeasures := inside(recogniseSettings, func(s *recognise.Settings) *[]recognise.Measure { return &s.Measures })
	split := inside(recogniseSettings, func(s *recognise.Settings) *string { return &s.Split })

	f.heading("Known photos (the gallery)")
	number(f, "Per person (0 for half)", perPerson)
	f.check("Pick them at random", atRandom)
	f.where(selection)
	f.heading("Describe each face by")
	f.check("Gabor 5×8", member(features, recognise.FullBank))
	f.check("Eigenfaces (plain pixels)", member(features, recognise.Eigenfaces))
	f.heading("And by these orientations only")
	f.chosenOrientations(recogniseChoice)
	f.heading("Measure likeness by")
	measures := container.NewGridWithColumns(2)
	for _, m := range recognise.Measures() {
		measures.Add(f.newCheck(m.Title(), member(chosenMeasures, m)))
	}
	f.add(measures)

	f.fold("Expert settings")
	choice(f, "Gallery from", split, f.columns("(no column)", splits))
	number(f, "Most components", inside(recogniseSettings, func(s *recognise.Settings) *int { return &s.Components }))
	number(f, "Block, in pixels", inside(recogniseSettings, func(s *recognise.Settings) *int { return &s.Cell }))
	number(f, "Random seed", inside(recogniseSettings, func(s *recognise.Settings) *uint64 { return &s.Seed }))
	f.tuning(inside(recogniseSettings, func(s *recognise.Settings) *gabor.Tuning { return &s.Tuning }))
	f.frame(selection)
}
