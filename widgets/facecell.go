package widgets

import (
	"image"
	"image/color"
	"slices"
	"sort"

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

// The widths of a FaceGrid's cells.
const (
	LeastCellWidth = 72
	UsualCellWidth = 108
	MostCellWidth  = 256
)

const (
	lineHeight  = 15
	captionSize = 11.5
	cellMargin  = 4
)

// cellSize has room for a square picture and two lines.
func cellSize(width float32) fyne.Size { return fyne.NewSize(width, width+2*lineHeight+cellMargin) }

// faceCell is one place in a FaceGrid, reused as the grid scrolls.
type faceCell struct {
	*fyne.Container
	id            int
	frame         *canvas.Rectangle
	picture       *canvas.Image
	title, detail *canvas.Text
	overflow      *canvas.Text // the rest of a long title
}

func newFaceCell() *faceCell {
	newLine := func() *canvas.Text { return &canvas.Text{TextSize: captionSize, Alignment: fyne.TextAlignCenter} }
	c := &faceCell{
		id:       -1,
		frame:    &canvas.Rectangle{CornerRadius: 6},
		picture:  NewPicture(),
		title:    newLine(),
		overflow: newLine(),
		detail:   newLine(),
	}
	c.Container = container.New(placed{place: c.place}, c.frame, c.picture, c.title, c.overflow, c.detail)
	return c
}

func (c *faceCell) place(size fyne.Size) {
	lines := []*canvas.Text{c.title, c.detail}
	if c.overflow.Text != "" {
		lines = []*canvas.Text{c.title, c.overflow, c.detail}
	}
	top := size.Height - cellMargin - float32(len(lines))*lineHeight
	c.frame.Resize(size.SubtractWidthHeight(2, 2))
	c.frame.Move(fyne.NewPos(1, 1))
	c.picture.Resize(fyne.NewSize(size.Width-2*cellMargin, top-2*cellMargin))
	c.picture.Move(fyne.NewPos(cellMargin, cellMargin+1))
	for line, text := range lines {
		text.Resize(fyne.NewSize(size.Width, lineHeight))
		text.Move(fyne.NewPos(0, top+float32(line)*lineHeight))
	}
}

// fitting counts the letters from the start of a text that fit a width.
func fitting(text string, width float32) int {
	letters := []rune(text)
	fits := func(n int) bool {
		return fyne.MeasureText(string(letters[:n]), captionSize, fyne.TextStyle{}).Width <= width
	}
	if width <= 0 || fits(len(letters)) {
		return len(letters)
	}
	return max(sort.Search(len(letters), func(n int) bool { return !fits(n + 1) }), 1)
}

// inTwoLines breaks a name that is too wide. If it is still too long, its middle goes.
func inTwoLines(name string, width float32) (first, second string) {
	letters := []rune(name)
	n := fitting(name, width)
	rest := slices.Clone(letters[n:])
	slices.Reverse(rest)
	kept := fitting(string(rest), width)
	if kept < len(rest) {
		return string(letters[:n]), "…" + string(letters[len(letters)-kept+1:])
	}
	return string(letters[:n]), string(letters[n:])
}

func (c *faceCell) describe(caption Caption, selected, current bool) {
	width := c.Size().Width - 2*cellMargin
	c.title.Text, c.overflow.Text = inTwoLines(caption.Title, width)
	c.title.Color = theme.Color(theme.ColorNameForeground)
	c.overflow.Color = c.title.Color
	detail := caption.Detail
	c.detail.Color = theme.Color(theme.ColorNamePlaceHolder)
	if caption.Warning != "" {
		detail = caption.Warning
		c.detail.Color = theme.Color(theme.ColorNameWarning)
	}
	c.detail.Text = clip(detail, fitting(detail, width))
	c.place(c.Size())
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
	c.overflow.Refresh()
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
