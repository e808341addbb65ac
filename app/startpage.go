package app

import (
	"context"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"gaborscope/resources"
	"gaborscope/widgets"
)

const recentShown = 5

func newBanner() fyne.CanvasObject {
	icon := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", resources.Icon))
	icon.FillMode = canvas.ImageFillContain
	name := &widget.Label{Text: "Gaborscope", SizeName: theme.SizeNameHeadingText}
	name.TextStyle.Bold = true
	purpose := line("From a folder of face photos to results and figures.")
	words := container.New(layout.NewCustomPaddedVBoxLayout(-8), name, purpose)
	return container.NewBorder(nil, nil, widgets.Sized(64, 64, icon), nil, words)
}

func (w *Window) newDropTarget() fyne.CanvasObject {
	invitation := &widget.Label{
		Text:      "Drop a folder of photos here",
		SizeName:  theme.SizeNameSubHeadingText,
		Alignment: fyne.TextAlignCenter,
		TextStyle: fyne.TextStyle{Bold: true},
	}
	detail := &widget.Label{
		Text:      "Put your spreadsheet in the folder, or drop it with it. Nothing in them is changed.",
		Alignment: fyne.TextAlignCenter,
	}
	open := mainButton("Open a folder…", theme.FolderOpenIcon(), func() { w.browse(true, w.open) })
	content := container.NewVBox(invitation, detail, container.NewCenter(widgets.Sized(190, 38, open)))
	return widgets.NewCard(widgets.Inset(26, content))
}

// showStart shows the page for when nothing is open.
func (w *Window) showStart() {
	others := container.NewGridWithColumns(2,
		tall(widget.NewButtonWithIcon("Try the demo (synthetic faces)", theme.MediaPlayIcon(), w.openDemo)),
		tall(widget.NewButtonWithIcon("Download real faces…", theme.DownloadIcon(), w.offerSample)))

	recent := tight()
	gap := widgets.Sized(0, 8, canvas.NewRectangle(color.Transparent))
	content := container.NewVBox(newBanner(), gap, w.newDropTarget(), others, widgets.Sized(0, 190, recent))
	w.setBody(container.NewCenter(widgets.Sized(640, 0, content)))
	listing := w.slot("Listing the projects")
	listing.Follow(func(context.Context) (func(), error) {
		entries := w.library.Recent()
		return func() {
			if len(entries) > 0 {
				recent.Add(subheading("Recent projects"))
			}
			for _, entry := range entries[:min(len(entries), recentShown)] {
				open := func() { w.open(entry.Folder) }
				link := quietButton(widgets.Shorten(entry.Name, 34), theme.FolderIcon(), open)
				where := newHint(widgets.Shorten(entry.Source.Path, 40) + " · " + humanize.Time(entry.Saved))
				where.Wrapping = fyne.TextWrapOff
				recent.Add(container.NewBorder(nil, nil, nil, where.RichText, link))
			}
		}, nil
	})
}
