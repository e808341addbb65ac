package app

import (
	"context"

	"fyne.io/fyne/v2"

	"gaborscope/app/catalogue"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/numeric/hog"
	"gaborscope/engine/numeric/lgbp"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/sys/parallel"
)

var (
	orientLabel  = at(func(s *project.State) *string { return &s.Orient.Label })
	orientTuning = at(func(s *project.State) *gabor.Tuning { return &s.Orient.Tuning })

	manualChoice = chosenAt(func(s *project.State) (*angles.Set, **angles.Origin) {
		return &s.Orient.Manual, &s.Orient.Origin
	})
	detectChoice = setting[angles.Choice]{
		func(s *project.State) angles.Choice {
			return angles.Choice{Set: angles.SetOf(s.Detect.Orientations...), Origin: s.Detect.Origin}
		},
		func(s *project.State, c angles.Choice) {
			s.Detect.Orientations = c.Set.List()
			s.Detect.Origin = c.Origin
		},
	}
	orientBaselines = setting[bool]{
		func(s *project.State) bool { return s.Orient.Baselines || s.Orient.Unpruned },
		func(s *project.State, wanted bool) {
			s.Orient.Baselines = wanted
			s.Orient.Unpruned = false
		},
	}
)

func newOrientationsPage(e env) page {
	return newStudyPage(e, studyKind{
		kind: project.Orientation, verb: "Select orientations", pairName: "Overview",
		invitation: "Choose a label with two classes and press Select orientations.\n\n" + explainHOG +
			" Sets of filter orientations near those peaks are tried, and the best is tested on people who had no part in choosing it.",
		controls: orientControls,
		obstacle: func() advice {
			if missing := e.needLabels(); missing.text != "" {
				return missing
			}
			return refused(e.ws.State.Orient.Check())
		},
		items:   func(c catalogue.Contents) []charts.Item { return charts.Orient(c.Orient) },
		actions: e.orientActions,
		recall:  func(s *project.State, run project.Run) { s.Orient = run.Orient.Settings },
	})
}

func orientControls(f *form) {
	selection := at(func(s *project.State) *study.Selection { return &s.Orient.Selection })
	f.heading("Two classes")
	choice(f, "Label", orientLabel, func() []option[string] {
		options := f.columns("", hasTwoClasses)()[1:]
		if label := read(f, orientLabel); label != "" && !hasTwoClasses(f.ws.Column(label)) {
			options = append(options, option[string]{label, label})
		}
		return options
	})
	f.add(menuButton("Make a yes/no question", func() []*fyne.MenuItem {
		return f.conditionMenu(func(condition string) { write(f, orientLabel, condition) })
	}))
	choice(f, "For each", at(func(s *project.State) *string { return &s.Orient.By }), f.columns("(all faces together)", varies))
	number(f, "Orientations to select, of 8", at(func(s *project.State) *int { return &s.Orient.Size }))
	f.where(selection)
	f.heading("Also compare with")
	f.check("Every set, not only HOG's", orientBaselines)
	f.check("IMED", at(func(s *project.State) *bool { return &s.Orient.IMED }))
	f.hint("IMED first blends neighbouring pixels, so that small shifts matter less.")
	f.heading("A set of your own")
	f.chosenOrientations(manualChoice)

	f.fold("Expert settings")
	f.validation(at(func(s *project.State) *study.Validation { return &s.Orient.Validation }))
	f.check("The paper's one balanced split", at(func(s *project.State) *bool { return &s.Orient.Paper }))
	choice(f, "Mapping", at(func(s *project.State) *lgbp.Mapping { return &s.Orient.Mapping }),
		fixed(option[lgbp.Mapping]{"class centres", lgbp.CentreLine}, option[lgbp.Mapping]{"LDA", lgbp.LDA}))
	number(f, "Regions each way", at(func(s *project.State) *int { return &s.Orient.Grid }))
	number(f, "Penalty C", at(func(s *project.State) *float64 { return &s.Orient.C }))
	number(f, "IMED width, in pixels", at(func(s *project.State) *float64 { return &s.Orient.IMEDSigma }))
	number(f, "Random seed", at(func(s *project.State) *uint64 { return &s.Orient.Seed }))
	f.histogram(at(func(s *project.State) *hog.Settings { return &s.Orient.HOG }))
	f.tuning(orientTuning)
	f.frame(selection)
}

func (e env) orientActions(project.Run) []*fyne.MenuItem {
	offer := func(label string, use func(angles.Choice)) *fyne.MenuItem {
		sets := e.selectedSets(use)
		if len(sets) == 1 {
			return fyne.NewMenuItem(label, sets[0].Action)
		}
		return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", sets...)}
	}
	useOn := func(id pageID, into setting[angles.Choice]) func(angles.Choice) {
		return func(c angles.Choice) {
			e.ws.Update(func(s *project.State) { into.set(s, c) })
			e.pages.show(id)
			e.say("This page now uses the orientations " + c.Set.String() + ". " +
				"Each person is tested with the set that was selected without them.")
		}
	}
	return []*fyne.MenuItem{
		offer("Save the selected set…", e.saveSet),
		offer("Use the set to recognise", useOn(recogniseID, recogniseChoice)),
		offer("Use the set to detect", useOn(detectID, detectChoice)),
	}
}

func (e env) saveSet(c angles.Choice) {
	e.save(saving{title: "Save the set, for use on another dataset", name: c.Origin.FileName(),
		kinds: []option[string]{{"Orientations", angles.Extension}}, prepare: func() writer {
			return func(_ context.Context, to destination, _ parallel.Progress) ([]string, error) {
				return nil, to.save(c.Encode)
			}
		}})
}
