package widgets

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// Caption is what a FaceGrid writes about one face.
type Caption struct {
	Title, Detail string
	Warning       string // shown in place of the Detail
	Dimmed        bool
}

const (
	cellWidth, cellHeight = 116, 150
	captionHeight         = 32
	captionSize           = 10.5
)

// faceCell is one place in a FaceGrid, reused as the grid scrolls.
type faceCell struct {
	*fyne.Container
	id            int
	frame         *canvas.Rectangle
	picture       *canvas.Image
	title, detail *canvas.Text
}

func newFaceCell() *faceCell {
	c := &faceCell{
		id:      -1,
		frame:   &canvas.Rectangle{CornerRadius: 6},
		picture: NewPicture(),
		title:   &canvas.Text{TextSize: captionSize, Alignment: fyne.TextAlignCenter},
		detail:  &canvas.Text{TextSize: captionSize, Alignment: fyne.TextAlignCenter},
	}
	c.Container = container.New(placed{place: c.place}, c.frame, c.picture, c.title, c.detail)
	return c
}

func (c *faceCell) place(size fyne.Size) {
	const margin = 4
	c.frame.Resize(size.SubtractWidthHeight(2, 2))
	c.frame.Move(fyne.NewPos(1, 1))
	c.picture.Resize(size.SubtractWidthHeight(2*margin, 2*margin+captionHeight))
	c.picture.Move(fyne.NewPos(margin, margin+1))
	for line, text := range []*canvas.Text{c.title, c.detail} {
		text.Resize(fyne.NewSize(size.Width, captionHeight/2))
		text.Move(fyne.NewPos(0, size.Height-captionHeight-2+float32(line)*(captionHeight/2-2)))
	}
}

func (c *faceCell) describe(caption Caption, selected, current bool) {
	const letters = 18
	c.title.Text = Shorten(caption.Title, letters)
	c.title.Color = theme.Color(theme.ColorNameForeground)
	c.detail.Text = clip(caption.Detail, letters)
	c.detail.Color = theme.Color(theme.ColorNamePlaceHolder)
	if caption.Warning != "" {
		c.detail.Text = Shorten(caption.Warning, letters)
		c.detail.Color = theme.Color(theme.ColorNameWarning)
	}
	c.frame.FillColor = color.Transparent
	c.frame.StrokeWidth = 0
	c.picture.Translucency = 0
	if selected {
		c.frame.FillColor = theme.Color(theme.ColorNameSelection)
	}
	if current {
		c.frame.StrokeColor = theme.Color(theme.ColorNamePrimary)
		c.frame.StrokeWidth = 1.5
	}
	if caption.Dimmed {
		c.picture.Translucency = 0.65
	}
	c.frame.Refresh()
	c.title.Refresh()
	c.detail.Refresh()
}

func clip(text string, most int) string {
	letters := []rune(text)
	if len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

func (c *faceCell) show(img image.Image) {
	if img != c.picture.Image {
		SetPicture(c.picture, img)
	}
}
