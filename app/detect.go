package app

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"gaborscope/app/studies"
	"gaborscope/app/workspace"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/detect"
)

var (
	detectSettings = settingsOf(studies.Detect)
	detectLabels   = inside(detectSettings, func(s *detect.Settings) *[]string { return &s.Labels })
	detectFeatures = inside(detectSettings, func(s *detect.Settings) *[]string { return &s.Features })
	detectTuning   = inside(detectSettings, func(s *detect.Settings) *gabor.Tuning { return &s.Tuning })

	detectChoice = setting[angles.Choice]{
		func(s *project.State) angles.Choice {
			settings := detectSettings.get(s)
			return angles.Choice{Set: angles.SetOf(settings.Orientations...), Origin: settings.Origin}
		},
		func(s *project.State, c angles.Choice) {
			studies.Detect.Change(s, func(s *detect.Settings) {
				s.Orientations = c.Set.List()
				s.Origin = c.Origin
			})
		},
	}
)

func init() {
	pageKinds[studies.Detect.Page] = pageKind{
		purpose: "How well can a label be read from the face of someone new?",
		icon:    icon("detect"),
		make:    newDetectPage,
	}
}

const detectInvitation = "Tick the labels to detect and press Train. " +
	"A detector learns from some people and is tested on others.\n\n" +
	"The DET chart shows its two kinds of mistake against each other. " +
	"The EER is its error where the two are equal: 0% is perfect and 50% is guessing.\n\n" +
	"\"Run the paper's study\" adds every bank size, as Ashraf, Lucey and Chen compared them."

func newDetectPage(e env) page {
	var p *studyPage
	p = newStudyPage(e, studyKind{
		study:      studies.Detect,
		verb:       "Train",
		pairName:   "Overview",
		invitation: detectInvitation,
		controls:   detectControls,
		obstacle:   e.detectObstacle,
		actions:    func(run project.Run) []*fyne.MenuItem { return e.detectActions(run, p.gallery) },
	})
	p.addStarter("Run the paper's study", func(s *project.State) { studies.Detect.Change(s, studies.AddPaperFeatures) })
	p.gallery.onPick(func(pick charts.Pick) {
		r := studies.Detect.ResultOf(p.run())
		if r == nil || p.isRunning() {
			return
		}
		if d := r.Find(pick.Label, pick.Features); d != nil {
			e.showMistakes(r, d, pick.Threshold)
		}
	})
	return p
}

func detectControls(f *form) {
	selection := inside(detectSettings, func(s *detect.Settings) *study.Selection { return &s.Selection })
	tick := menuButton("Tick", f.tickLabelsMenu)
	f.add(container.NewBorder(nil, nil, nil, tick, subheading("Labels to detect")))
	f.ticks(detectLabels, f.varyingLabels, func(name string) string { return name })
	f.add(menuButton("Make a yes/no question", func() []*fyne.MenuItem {
		return f.conditionMenu(func(condition string) { write(f, member(detectLabels, condition), true) })
	}))
	f.add(menuButton("Swap the positive class", f.swapMenu))
	f.heading("Describe each face by")
	usualFeatures := func() []string { return []string{detect.Raw, detect.StandardBank, detect.Energy} }
	f.ticks(detectFeatures, usualFeatures, featureTitle)
	f.add(menuButton("Other banks and features", f.featureMenu))
	restriction := chip("", func() { write(f, detectChoice, angles.Choice{}) })
	f.syncs = append(f.syncs, func() {
		restriction.SetText(fmt.Sprintf("Only %d of the 8 orientations", read(f, detectChoice).Set.Len()))
		setVisible(restriction, read(f, detectChoice).Set != 0)
	})
	f.add(restriction)
	f.check("Delta features", inside(detectSettings, func(s *detect.Settings) *bool { return &s.Delta }))
	f.hint(explainDelta)
	f.where(selection)
	detectExpertControls(f)
	f.frame(selection)
}

func detectExpertControls(f *form) {
	f.fold("Expert settings")
	f.validation(inside(detectSettings, func(s *detect.Settings) *study.Validation { return &s.Validation }))
	number(f, "Penalty C", inside(detectSettings, func(s *detect.Settings) *float64 { return &s.C }))
	f.check("Choose C within training", inside(detectSettings, func(s *detect.Settings) *bool { return &s.ChooseC }))
	permutations := inside(detectSettings, func(s *detect.Settings) *int { return &s.Permutations })
	number(f, "Shuffles to test chance", permutations)
	number(f, "Random seed", inside(detectSettings, func(s *detect.Settings) *uint64 { return &s.Seed }))
	f.heading("Keep only these orientations")
	f.chosenOrientations(detectChoice)
	f.hint("For banks of eight orientations.")
	f.tuning(detectTuning)
	number(f, "Energy cell, in pixels", inside(detectSettings, func(s *detect.Settings) *int { return &s.EnergyCell }))
	number(f, "Down-sampling step", inside(detectSettings, func(s *detect.Settings) *int { return &s.SampleStep }))
}

func (f *form) varyingLabels() (names []string) {
	for _, column := range f.ws.Columns {
		if varies(column) {
			names = append(names, column.Name)
		}
	}
	return names
}

// tickLabelsMenu ticks many labels at once.
func (f *form) tickLabelsMenu() (items []*fyne.MenuItem) {
	ticking := func(names []string) func() {
		ticked := slices.Clone(read(f, detectLabels))
		others := slices.DeleteFunc(ticked, func(name string) bool { return slices.Contains(names, name) })
		return func() { write(f, detectLabels, append(names, others...)) }
	}
	units := slices.DeleteFunc(f.varyingLabels(), func(name string) bool { return !workspace.IsActionUnit(name) })
	if len(units) > 0 {
		items = append(items, fyne.NewMenuItem("Every action unit", ticking(units)))
	}
	all := fyne.NewMenuItem("All", ticking(f.varyingLabels()))
	none := fyne.NewMenuItem("None", func() { write(f, detectLabels, nil) })
	return append(items, all, none)
}

func featureTitle(name string) string {
	set, err := detect.Defaults().Parse(name)
	if err != nil {
		return name
	}
	return set.Title()
}

func (f *form) featureMenu() (items []*fyne.MenuItem) {
	others := []string{"loggabor-8x8", "haar-8", detect.Learned, detect.Downsampled, detect.DownsampledNormed}
	names := slices.Concat(detect.BankSizes(), others)
	for _, name := range names {
		in := member(detectFeatures, name)
		items = append(items, &fyne.MenuItem{
			Label:   featureTitle(name),
			Checked: read(f, in),
			Action:  func() { write(f, in, !read(f, in)) },
		})
	}
	return append(items, fyne.NewMenuItem("Any bank, from the Filters page", func() { f.goTo(filtersPageName) }))
}

func (e env) detectObstacle() advice {
	if missing := e.needLabels(); missing.text != "" {
		return missing
	}
	if studies.Detect.Settings(e.ws.State).Delta && e.ws.Neutrals == 0 {
		const text = "Delta features need each person's neutral face, and none is marked. " +
			"Mark them, or untick Delta features."
		return advice{text, "Say which faces are neutral", func() { e.showFacesTab(importTab) }}
	}
	return advice{}
}
