package app

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/studies"
	"gaborscope/app/workspace"
	"gaborscope/engine/data/table"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/project"
	"gaborscope/engine/study/angles"
	"gaborscope/engine/study/features"
	"gaborscope/engine/study/stimuli"
	"gaborscope/engine/sys/parallel"
	"gaborscope/widgets"
)

type filtersPage struct {
	env
	content            fyne.CanvasObject
	form               *form
	gallery            *gallery
	detail             *viewer
	scale, orientation int // of the picked filter
	shown              gabor.Bank
	stimuli            stimulusChoices
}

func init() {
	pageKinds[filtersPageName] = pageKind{
		purpose: "A bank of filters: each responds to edges of one fineness and one direction.",
		icon:    icon("filters"),
		make:    newFiltersPage,
	}
}

func newFiltersPage(e env) page {
	p := &filtersPage{
		env:         e,
		form:        newForm(e),
		gallery:     newGallery(e, ""),
		detail:      newViewer(e, 0),
		scale:       4,
		orientation: 4,
		stimuli:     usualStimuli(),
		shown:       gabor.NewBank(gabor.Gabor, 8, 8),
	}
	f := p.form
	p.addBankControls()
	p.addPickControls()
	f.hint(explainS)
	f.add(widget.NewButton("Export each face's energy…", p.exportEnergy))
	f.add(widget.NewButton("Make stimuli…", func() { p.makeStimuli(&p.stimuli, p.bankChoices()) }))
	f.fold("Expert settings")
	f.tuning(setting[gabor.Tuning]{
		func(s *project.State) gabor.Tuning { return tuningOf(s).get(s) },
		func(s *project.State, t gabor.Tuning) { tuningOf(s).set(s, t) },
	})
	p.gallery.onPick(func(pick charts.Pick) {
		if pick.Filter == nil {
			return
		}
		if i := slices.Index(p.bank().Filters(), *pick.Filter); i >= 0 {
			p.pick(i/p.bank().Orientations, i%p.bank().Orientations)
		}
	})
	useBank := mainButton("Detect with this bank", theme.NavigateNextIcon(), p.pressMain)
	body := container.NewBorder(nil, nil, nil, widgets.Sized(250, 0, p.detail.content), p.gallery.content)
	p.content = withSettings(f.content, tall(useBank), body)
	return p
}

func (p *filtersPage) addBankControls() {
	family := setting[gabor.Family]{get: func(s *project.State) gabor.Family { return s.Bank.Family }, set: setFamily}
	choice(p.form, "Family", family, fixed(
		option[gabor.Family]{"Gabor", gabor.Gabor},
		option[gabor.Family]{"Log-Gabor", gabor.LogGabor},
		option[gabor.Family]{"Haar", gabor.Haar},
		option[gabor.Family]{"Wavelets (5×8)", gabor.Wavelet},
	))
	mostScales := func() int { return gabor.MaxBankSide }
	p.slider("Scales", mostScales, p.scales, func(n int) {
		p.ws.Update(func(s *project.State) { s.Bank.Scales = n })
	})
	p.slider("Orientations", p.mostOrientations, p.orientations, func(n int) {
		p.ws.Update(func(s *project.State) { s.Bank.Orientations = n })
	})
}

func (p *filtersPage) scales() int       { return p.bank().Scales }
func (p *filtersPage) orientations() int { return p.bank().Orientations }

func (p *filtersPage) mostOrientations() int {
	if p.bank().Family == gabor.Haar {
		return p.orientations()
	}
	return gabor.MaxBankSide
}

func (p *filtersPage) addPickControls() {
	p.form.heading("Pick a filter, or click one")
	pickedScale := func() int { return p.scale + 1 }
	p.slider("Scale", p.scales, pickedScale, func(n int) { p.pick(n-1, p.orientation) })
	pickedOrientation := func() int { return p.orientation + 1 }
	p.slider("Orientation", p.orientations, pickedOrientation, func(n int) { p.pick(p.scale, n-1) })
	previous := widget.NewButtonWithIcon("Previous face", theme.NavigateBackIcon(), func() { p.stepFace(-1) })
	next := widget.NewButtonWithIcon("Next face", theme.NavigateNextIcon(), func() { p.stepFace(1) })
	p.form.add(container.NewGridWithColumns(2, previous, next))
}

func setFamily(s *project.State, family gabor.Family) {
	s.Bank = project.Bank{Family: family, Scales: 8, Orientations: 8}
	if family == gabor.Wavelet {
		s.Bank.Scales = angles.Scales
	}
}

// tuningOf is the tuning of the study that uses the family on show.
func tuningOf(s *project.State) setting[gabor.Tuning] {
	if s.Bank.Family == gabor.Wavelet {
		return orientTuning
	}
	return detectTuning
}

func (p *filtersPage) object() fyne.CanvasObject { return p.content }
func (p *filtersPage) saveFigure()               { p.gallery.main.save() }
func (p *filtersPage) bank() gabor.Bank          { return studies.FilterBank(p.ws.State) }

// slider runs from 1 to most, and acts as it moves.
func (p *filtersPage) slider(label string, most, value func() int, moved func(int)) {
	slider := widget.NewSlider(1, 2)
	readout := &widget.Label{Alignment: fyne.TextAlignTrailing}
	slider.OnChanged = func(n float64) {
		if !p.form.syncing {
			moved(min(int(n), most()))
		}
	}
	p.form.syncs = append(p.form.syncs, func() {
		slider.Max = float64(max(most(), 2))
		slider.Value = float64(value())
		slider.Refresh()
		readout.SetText(fmt.Sprint(value()))
	})
	caption := container.NewBorder(nil, nil, widget.NewLabel(label), readout)
	p.form.add(container.New(layout.NewCustomPaddedVBoxLayout(-10), caption, slider))
}

func (p *filtersPage) pick(scale, orientation int) {
	p.scale, p.orientation = scale, orientation
	p.refresh(workspace.SettingsChanged)
}

func (p *filtersPage) stepFace(step int) {
	n := len(p.ws.Data.Faces)
	set := p.ws.Crops
	for tried := 1; set != nil && tried <= n; tried++ {
		if face := (p.ws.Face + step*tried + n) % n; set.Usable(face) {
			p.ws.Select(face)
			return
		}
	}
}

func (p *filtersPage) refresh(change workspace.Change) {
	if !change.Has(workspace.SettingsChanged | workspace.CropsChanged | workspace.FaceChanged | workspace.DataChanged) {
		return
	}
	bench := *p.ws.Contents().Bench
	bank := bench.Bank
	// As the bank changes size, the pick stays near its wavelength and angle.
	p.scale = (2*p.scale + 1) * bank.Scales / (2 * p.shown.Scales)
	p.orientation = (2*p.orientation + 1) * bank.Orientations / (2 * p.shown.Orientations)
	p.shown = bank
	bench.Scale, bench.Orientation = p.scale, p.orientation
	p.form.sync()
	if err := bank.Check(); err != nil {
		p.gallery.advise(refused(err))
		p.detail.clear()
		return
	}
	p.gallery.show(charts.Filters(bench))
	detail := charts.Filter(bench, bank.Filter(p.scale, p.orientation))
	detail.About = ""
	p.detail.show(detail)
}

func (p *filtersPage) pressMain() {
	set, err := read(p.form, detectSettings).Parse(p.ws.State.Bank.FeatureName())
	if err != nil {
		p.fail("Choosing the bank", err)
		return
	}
	write(p.form, member(detectFeatures, set.Name), true)
	p.goTo(studies.Detect.Page)
}

func (p *filtersPage) exportEnergy() {
	bank := p.bank()
	selection := p.everyFace()
	load := p.ws.Loader()
	build := func(ctx context.Context, progress parallel.Progress) (*table.Table, error) {
		faces, err := load(ctx, selection, progress.Part(0, 0.5))
		if err != nil {
			return nil, err
		}
		return datafiles.Energy(ctx, faces, bank, progress.Part(0.5, 1))
	}
	p.saveTable("Export each face's energy by scale and orientation", features.Energy, build)
}

func (p *filtersPage) bankChoices() []option[*stimuli.BankChoice] {
	bank, scale, orientation := p.bank(), []int{p.scale}, []int{p.orientation}
	return []option[*stimuli.BankChoice]{
		{"nothing", nil},
		{"the picked filter", &stimuli.BankChoice{Bank: bank, Scales: scale, Orientations: orientation}},
		{"its orientation", &stimuli.BankChoice{Bank: bank, Orientations: orientation}},
		{"its scale", &stimuli.BankChoice{Bank: bank, Scales: scale}},
		{"the whole bank's S", &stimuli.BankChoice{Bank: bank}},
	}
}
