// Package stimuli is the Stimuli page: which faces, what to change and how to finish, beside a live preview.
package stimuli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"gaborscope/app/page"
	"gaborscope/app/studies"
	"gaborscope/app/workspace"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study"
	"gaborscope/engine/study/stimuli"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/privacy"
	"gaborscope/widgets"
)

// Page sets up the pictures for an experiment.
type Page struct {
	page.Env
	Preview *Preview
	Gallery *page.Gallery // of the whole set

	content  fyne.CanvasObject
	form     *page.Form
	bound    *stimuli.Settings
	notes    page.Hint
	wholeSet fyne.CanvasObject
}

// Kind lists the page.
var Kind = page.Kind{
	Name:    page.StimuliName,
	Purpose: "Make the pictures for an experiment: transformed, morphed, filtered and matched.",
	Icon:    "stimuli",
	Make:    newPage,
}

var settings = page.SettingsOf(studies.Stimuli)

func newPage(e page.Env) page.Page {
	p := &Page{Env: e, form: page.NewForm(e), Gallery: page.NewGallery(e, ""), notes: page.NewHint("")}
	p.bound = page.Bind(p.form, settings)
	p.Preview = newPreview(p.form)
	p.form.OnMistype = p.show
	steps := []fyne.CanvasObject{p.form.Section(p.addFaces), p.form.Section(p.addChange), p.form.Section(p.addFinish)}
	left := tabsOf(steps, func() { p.content.Refresh() }, "1 Faces", "2 Change", "3 Finish")

	p.notes.Scroll = container.ScrollVerticalOnly
	p.wholeSet = container.NewBorder(nil, widgets.Sized(0, 62, p.notes.RichText), nil, nil, p.Gallery.Content)
	views := []fyne.CanvasObject{p.Preview.content, p.wholeSet}
	right := tabsOf(views, p.show, "One face", "The whole set")
	save := page.MainButton("Save the stimuli…", theme.DocumentSaveIcon(), p.PressMain)
	p.content = page.WithSettings(left, page.Tall(save), right)
	return p
}

// tabsOf shows one of some objects at a time.
func tabsOf(objects []fyne.CanvasObject, changed func(), names ...string) fyne.CanvasObject {
	tabs := widgets.NewTabs(names...)
	tabs.OnChanged = func(chosen int) {
		page.ShowOne(objects, chosen)
		changed()
	}
	page.ShowOne(objects, 0)
	return container.NewBorder(tabs, nil, nil, nil, container.NewStack(objects...))
}

func (p *Page) Object() fyne.CanvasObject { return p.content }

func (p *Page) SaveFigure() {
	if p.wholeSet.Visible() {
		p.Gallery.Main.Save()
	} else {
		p.Say("A contact sheet can be saved from “The whole set”.")
	}
}

func (p *Page) Refresh(change workspace.Change) {
	if change.Has(workspace.DataChanged | workspace.SettingsChanged | workspace.FreshChanged) {
		p.form.Sync()
		p.show()
	}
}

func (p *Page) check() error {
	if len(p.form.Mistyped) > 0 {
		return fmt.Errorf("“%s” cannot be read: type a number", p.form.Mistyped[0])
	}
	return page.Read(p.form, settings).Check()
}

func (p *Page) show() {
	if p.wholeSet.Visible() {
		p.showWholeSet()
	} else {
		p.Preview.refresh(p.check())
	}
}

// showWholeSet makes and measures the very pictures that would be saved, as a job.
func (p *Page) showWholeSet() {
	p.notes.Set("", theme.ColorNameWarning)
	if err := p.check(); err != nil {
		p.Gallery.Advise(page.Refused(err))
		return
	}
	fresh := p.Work.Want(studies.Stimuli)
	r := studies.Stimuli.ResultOf(fresh.Run)
	switch {
	case errors.Is(fresh.Err, context.Canceled):
		remake := func() { p.Work.Remake(studies.Stimuli) }
		p.Gallery.Advise(page.Advice{Text: "Making the stimuli was cancelled.", Action: "Make them", Do: remake})
	case fresh.Err != nil:
		p.Gallery.Advise(page.Refused(fresh.Err))
	case r == nil:
		p.Gallery.Advise(page.Advice{Text: "Making and measuring every picture…"})
	default:
		p.Gallery.Show(studies.Stimuli.Items(r, p.Work.Contents()))
		p.notes.Set(strings.Join(words.StimuliCautions(r), "\n"), theme.ColorNameWarning)
	}
}

func (p *Page) PressMain() {
	if err := p.check(); err != nil {
		p.Fail("Making stimuli", err)
		return
	}
	s, source := page.Read(p.form, settings), p.Work.Contents().Source
	write := func(folder datafiles.Folder, ctx context.Context, faces *study.Faces,
		progress parallel.Progress) ([]string, error) {
		job := stimuli.Job{Settings: s, Data: faces.Data, Faces: faces}
		_, warnings, err := folder.WriteStimuli(ctx,
			studies.StimuliOrder(job, source, privacy.Gate{Individuals: true}), progress)
		return warnings, err
	}
	p.SavePictures("Save the stimuli into a new folder", "stimuli", s.Effective().Selection, write)
}
