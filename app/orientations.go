package app

import (
	"context"

	"fyne.io/fyne/v2"

	"gaborscope/engine/catalogue"
	"gaborscope/engine/charts"
	"gaborscope/engine/gabor"
	"gaborscope/engine/hog"
	"gaborscope/engine/lgbp"
	"gaborscope/engine/orient"
	"gaborscope/engine/parallel"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
)

var (
	orientLabel  = at(func(s *project.State) *string { return &s.Orient.Label })
	orientTuning = at(func(s *project.State) *gabor.Tuning { return &s.Orient.Tuning })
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
	f.check("Random sets", at(func(s *project.State) *bool { return &s.Orient.Baselines }))
	f.check("Every set, not only HOG's", at(func(s *project.State) *bool { return &s.Orient.Unpruned }))
	f.check("IMED", at(func(s *project.State) *bool { return &s.Orient.IMED }))
	f.hint("IMED first blends neighbouring pixels, so that small shifts matter less.")
	f.heading("A set of your own")
	f.orientations(at(func(s *project.State) *orient.Set { return &s.Orient.Manual }))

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
	offer := func(label string, use func(group string, set orient.Set)) *fyne.MenuItem {
		sets := e.selectedSets(use)
		if len(sets) == 1 {
			return fyne.NewMenuItem(label, sets[0].Action)
		}
		return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", sets...)}
	}
	useOn := func(id pageID, into setting[orient.Set]) func(string, orient.Set) {
		return func(_ string, set orient.Set) {
			e.ws.Update(func(s *project.State) { into.set(s, set) })
			e.pages.show(id)
			e.say("This page now uses the orientations " + set.String() + ". " + selectElsewhere)
		}
	}
	return []*fyne.MenuItem{
		offer("Save the selected set…", e.saveSet),
		offer("Use the set to recognise", useOn(recogniseID, recogniseOrientations)),
		offer("Use the set to detect", useOn(detectID, detectOrientations)),
	}
}

func (e env) saveSet(group string, set orient.Set) {
	e.save(saving{title: "Save the set, for use on another dataset", name: e.ws.State.Name + "-" + group,
		kinds: []option[string]{{"Orientations", orient.SetExtension}}, prepare: func() writer {
			return func(_ context.Context, to destination, _ parallel.Progress) ([]string, error) {
				return nil, set.Save(to.path)
			}
		}})
}
