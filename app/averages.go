package app

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"gaborscope/app/studies"
	"gaborscope/app/workspace"
	"gaborscope/engine/numeric/hog"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
	"gaborscope/widgets"
)

// averagesPage follows its settings by itself, since averaging is quick.
type averagesPage struct {
	env
	content fyne.CanvasObject
	form    *form
	gallery *gallery
	voters  *viewer
	pair    *fyne.Container
}

var averageSettings = settingsOf(studies.Averages)

func init() {
	pageKinds[studies.Averages.Page] = pageKind{
		purpose: "The average face, and the directions in which its edges run.",
		icon:    icon("averages"),
		make:    newAveragesPage,
	}
}

func newAveragesPage(e env) page {
	p := &averagesPage{env: e, form: newForm(e), gallery: newGallery(e, ""), voters: newViewer(e, 0)}
	f := p.form
	selection := inside(averageSettings, func(s *average.Settings) *study.Selection { return &s.Selection })
	groupedBy := inside(averageSettings, func(s *average.Settings) *string { return &s.By })
	choice(f, "For each", groupedBy, f.columns("(all faces together)", varies))
	f.where(selection)
	inColour := inside(averageSettings, func(s *average.Settings) *bool { return &s.Colour })
	f.check("Also in colour, at full size", inColour)
	sides := container.NewGridWithColumns(2, p.newGroupChoice(0), p.newGroupChoice(1))
	p.pair = container.NewBorder(line("Difference between"), nil, nil, nil, sides)
	f.add(p.pair, widgets.Sized(0, 256, p.voters.content))
	f.hint("Point at a HOG curve to light up the pixels whose edges have that direction.")
	f.fold("Expert settings")
	f.histogram(inside(averageSettings, func(s *average.Settings) *hog.Settings { return &s.HOG }))
	f.frame(selection)
	p.gallery.main.onHover = func(pick charts.Pick) {
		r := p.result()
		if pick.HasAngle && r != nil && r.Find(pick.Group) != nil {
			p.showVoters(pick.Group, pick.Degrees)
		}
	}
	save := mainButton("Save this figure…", theme.DocumentSaveIcon(), p.saveFigure)
	p.content = withSettings(f.content, tall(save), p.gallery.content)
	return p
}

func (p *averagesPage) object() fyne.CanvasObject { return p.content }
func (p *averagesPage) pressMain()                { p.saveFigure() }
func (p *averagesPage) saveFigure()               { p.gallery.main.save() }

// result is nil while the faces are being averaged.
func (p *averagesPage) result() *average.Result {
	return studies.Averages.ResultOf(p.ws.Want(studies.Averages).Run)
}

func (p *averagesPage) compared() (pair [2]string) {
	if r := p.result(); r != nil && len(r.Groups) > 1 {
		pair = studies.Compared(r, p.ws.State.Shown.Difference)
	}
	return pair
}

func (p *averagesPage) newGroupChoice(side int) fyne.CanvasObject {
	group := setting[string]{
		get: func(*project.State) string { return p.compared()[side] },
		set: func(s *project.State, group string) {
			s.Shown.Difference = p.compared()
			s.Shown.Difference[side] = group
			p.gallery.chosen = charts.Difference(p.result(), "", "").ID
		},
	}
	return newChoice(p.form, group, func() (options []option[string]) {
		if p.result() != nil {
			for _, g := range p.result().Groups {
				options = append(options, option[string]{g.Name, g.Name})
			}
		}
		return options
	})
}

func (p *averagesPage) showVoters(group string, degrees float64) {
	item := charts.Voters(p.result(), group, degrees)
	item.About = ""
	p.voters.show(item)
}

func (p *averagesPage) refresh(change workspace.Change) {
	if !change.Has(workspace.FreshChanged | workspace.ShownChanged | workspace.SettingsChanged) {
		return
	}
	p.form.sync()
	setVisible(p.pair, p.compared() != [2]string{})
	r := p.result()
	err := p.ws.Want(studies.Averages).Err
	switch {
	case errors.Is(err, context.Canceled):
		remake := func() { p.ws.Remake(studies.Averages) }
		p.gallery.advise(advice{"Averaging was cancelled.", "Average the faces", remake})
	case err != nil:
		p.gallery.advise(refused(err))
	case r == nil:
		p.gallery.advise(advice{text: "Averaging the faces…"})
	default:
		p.gallery.show(studies.Averages.Items(r, p.ws.Contents()))
		degrees := 0.0
		if peaks := r.Groups[0].Histogram.Peaks(); len(peaks) > 0 {
			degrees = r.Groups[0].Histogram.Degrees(peaks[0])
		}
		p.showVoters(r.Groups[0].Name, degrees)
		return
	}
	p.voters.clear()
}
