// Package averages is the Averages page.
package averages

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/catalogue"
	"gaborscope/app/page"
	"gaborscope/app/studies"
	"gaborscope/app/workspace"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/words"
	"gaborscope/engine/project"
	"gaborscope/engine/study/average"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/privacy"
	"gaborscope/widgets"
)

// Page follows its settings by itself, and has no button to run it.
type Page struct {
	page.Env
	content   fyne.CanvasObject
	form      *page.Form
	Gallery   *page.Gallery
	notes     page.Hint
	voters    *page.Viewer
	besideHOG *fyne.Container // the voters and their hint
	Pair      *pairBar
	SaveFaces *widget.Button
}

var averageSettings = page.SettingsOf(studies.Averages)

// Kind lists the page.
var Kind = page.Kind{
	Name:    studies.Averages.Page,
	Purpose: "The average face of each group, and the directions in which its edges run.",
	Icon:    "averages",
	Make:    newAveragesPage,
}

func newAveragesPage(e page.Env) page.Page {
	p := &Page{Env: e, form: page.NewForm(e), Gallery: page.NewGallery(e, ""), voters: page.NewViewer(e, 0)}
	p.notes = page.NewHint("")
	p.Pair = newPairBar(p)
	p.besideHOG = container.NewVBox(widgets.Sized(0, 240, p.voters.Content),
		page.HintText("Point at a HOG curve to light up the pixels whose edges have that direction."))
	p.addSettings()
	p.Gallery.Main.OnHover = func(pick charts.Pick) {
		r := p.shown()
		if pick.HasAngle && r != nil && r.Find(pick.Group) != nil {
			p.showVoters(pick.Group, pick.Degrees)
		}
	}
	p.Gallery.Main.OnShown = func(shown figure.Figure) { p.offerControlsOf(shown.ID) }
	p.Gallery.Main.OnRefused = func() { p.offerControlsOf(p.Gallery.Main.Item.ID) }
	p.SaveFaces = widget.NewButtonWithIcon("Save the bare faces…", theme.FileImageIcon(), p.saveBareFaces)
	results := container.NewBorder(p.notes.RichText, p.Pair.Content, nil, nil, p.Gallery.Content)
	p.content = page.WithSettings(p.form.Content, page.Tall(p.SaveFaces), results)
	return p
}

func (p *Page) addSettings() {
	f := p.form
	s := page.Bind(f, averageSettings)
	averageGroups(f, s)
	f.Where(page.Field(f, &s.Selection))
	f.Check("Sharp and in colour", &s.Colour)
	onlyIf(f, func() bool { return page.Read(f, averageSettings).Colour }, func() {
		page.Choice(f, "Show", &s.CloseUp,
			page.Fixed(page.Named("the whole head", false), page.Named("the face alone", true)))
		f.Row("Size", page.NewChoice(f, usualIfUnset(page.Field(f, &s.Size)), page.Fixed(
			page.Named("512 pixels, quick", average.UsualSize), page.Named("1,024 pixels", 1024),
			page.Named("2,048 pixels", 2048), page.Named("the photos' own", average.MostSize))), page.ChoiceWidth)
	})
	settings := f.Into
	f.Fold("Expert settings")
	f.Histogram(&s.HOG)
	f.Frame(&s.Frame)
	settings.Add(p.besideHOG)
}

// usualIfUnset is for projects from 1.0.0, which have no size.
func usualIfUnset(size page.Setting[int]) page.Setting[int] {
	stored := size.Get
	size.Get = func(s *project.State) int { return cmp.Or(stored(s), average.UsualSize) }
	return size
}

func (p *Page) Object() fyne.CanvasObject { return p.content }
func (p *Page) PressMain()                { p.SaveFigure() }
func (p *Page) SaveFigure()               { p.Gallery.Main.Save() }

// Result is nil while the faces are being averaged.
func (p *Page) Result() *average.Result {
	return studies.Averages.ResultOf(p.Work.Want(studies.Averages).Run)
}

// shown is the Result, or meanwhile the latest draft of it.
func (p *Page) shown() *average.Result {
	if draft, isDraft := p.Work.Want(studies.Averages).Draft.(*average.Result); isDraft {
		return draft
	}
	return p.Result()
}

func (p *Page) saveBareFaces() {
	r := p.Result()
	individuals := widgets.NewCheck("Also those from which a participant could be known", nil)
	var extra []*widget.FormItem
	if r.ShowsIndividuals() {
		extra = append(extra, widget.NewFormItem("", individuals))
	}
	prepare := func() page.Writer {
		gate := privacy.Gate{Individuals: individuals.Checked}
		return func(ctx context.Context, to page.Destination, progress parallel.Progress) ([]string, error) {
			withheld, err := to.Folder.SaveAverages(ctx, to.Name, r, gate, progress)
			if len(withheld) == 0 {
				return nil, err
			}
			return []string{"Averages from which a participant could be known were left out (" +
				catalogue.Brief(withheld, "groups") + ")."}, err
		}
	}
	const title = "Save each average, with its WebMorph points, into a new folder"
	p.Save(page.Saving{Title: title, Name: "averages", Extra: extra, Prepare: prepare})
}

func (p *Page) showVoters(group string, degrees float64) {
	item := charts.Voters(p.shown(), group, degrees)
	item.About = ""
	p.voters.Show(item)
}

// offerControlsOf shows what goes with a figure, and hides the rest.
func (p *Page) offerControlsOf(id string) {
	hasHOG := strings.HasPrefix(id, charts.HOGID) || strings.HasPrefix(id, charts.PolarID)
	changed := p.Pair.offerFor(id)
	if changed || hasHOG != p.besideHOG.Visible() {
		page.SetVisible(p.besideHOG, hasHOG)
		p.content.Refresh()
	}
}

// ShowFigures lists the result's figures, with the slider's morph before the other comparisons.
func (p *Page) ShowFigures(r *average.Result) {
	items := studies.Averages.Items(r, p.Work.Contents())
	first := slices.IndexFunc(items, func(item charts.Item) bool { return comparesTwo(item.ID) })
	if first >= 0 && r.HasSharp() {
		items = slices.Insert(items, first, p.Pair.morph(0))
	}
	p.Gallery.Show(items)
}

func (p *Page) showNotes(r *average.Result) {
	var notes []string
	if r != nil {
		notes = words.Notes(r.About())
	}
	if p.notes.Warn(strings.Join(notes, " ")) {
		p.content.Refresh()
	}
}

func (p *Page) Refresh(change workspace.Change) {
	const followed = workspace.FreshChanged | workspace.DraftChanged | workspace.ShownChanged
	if !change.Has(followed | workspace.SettingsChanged) {
		return
	}
	if change != workspace.DraftChanged { // which must not undo what is being typed
		p.form.Sync()
	}
	r := p.shown()
	p.showNotes(r)
	page.SetEnabled(p.SaveFaces, r != nil && !r.Partial && r.HasSharp())
	err := p.Work.Want(studies.Averages).Err
	switch {
	case errors.Is(err, context.Canceled):
		remake := func() { p.Work.Remake(studies.Averages) }
		text := "Averaging was cancelled."
		if page.Read(p.form, averageSettings).Colour {
			text += " It is far quicker without “Sharp and in colour”, which reads every photo again."
		}
		p.Gallery.Advise(page.Advice{Text: text, Action: "Average the faces", Do: remake})
	case err != nil:
		p.Gallery.Advise(page.Refused(err))
	case r == nil:
		p.Gallery.Advise(page.Advice{Text: "Averaging the faces…"})
	default:
		p.ShowFigures(r)
		degrees := 0.0
		peaks := r.Groups[0].Histogram.Peaks()
		if len(peaks) > 0 {
			degrees = r.Groups[0].Histogram.Degrees(peaks[0])
		}
		p.showVoters(r.Groups[0].Name, degrees)
		return
	}
	p.voters.Clear()
	p.offerControlsOf("")
}
