package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"gaborscope/widgets"
)

func paragraph(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord}
}

func line(text string) *widget.Label {
	return &widget.Label{Text: text, Truncation: fyne.TextTruncateEllipsis}
}

func subheading(text string) *widget.Label {
	label := line(text)
	label.TextStyle.Bold = true
	return label
}

// hint is small, quiet text.
type hint struct {
	*widget.RichText
	segment *widget.TextSegment
}

func newHint(text string) hint {
	style := widget.RichTextStyle{ColorName: theme.ColorNamePlaceHolder, SizeName: theme.SizeNameCaptionText}
	segment := &widget.TextSegment{Text: text, Style: style}
	h := hint{widget.NewRichText(segment), segment}
	h.Wrapping = fyne.TextWrapWord
	return h
}

func hintText(text string) fyne.CanvasObject { return newHint(text).RichText }

func (h hint) set(text string, colour fyne.ThemeColorName) {
	if text != h.segment.Text || colour != h.segment.Style.ColorName {
		h.segment.Text, h.segment.Style.ColorName = text, colour
		h.Refresh()
	}
}

func mainButton(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{Text: text, Icon: icon, OnTapped: tapped, Importance: widget.HighImportance}
}

func quietButton(text string, icon fyne.Resource, tapped func()) *widget.Button {
	return &widget.Button{
		Text:       text,
		Icon:       icon,
		OnTapped:   tapped,
		Importance: widget.LowImportance,
		Alignment:  widget.ButtonAlignLeading,
	}
}

// menuButton opens a menu whose items are listed when it is pressed.
func menuButton(text string, items func() []*fyne.MenuItem) *widget.Button {
	b := &widget.Button{Text: text, Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText}
	b.OnTapped = func() { widgets.ShowMenu(b, items()) }
	return b
}

func tight(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(0), objects...)
}

func setVisible(o fyne.CanvasObject, visible bool) {
	if visible && !o.Visible() {
		o.Show()
	} else if !visible && o.Visible() {
		o.Hide()
	}
}

func setEnabled(o fyne.Disableable, enabled bool) {
	if enabled {
		o.Enable()
	} else {
		o.Disable()
	}
}

// advice says what is missing, with a button that leads to where it is mended.
type advice struct {
	text   string
	action string
	do     func()
}

// placard shows advice where results will be.
type placard struct {
	content fyne.CanvasObject
	text    *widget.Label
	button  *widget.Button
}

func newPlacard() *placard {
	p := &placard{text: paragraph(""), button: &widget.Button{}}
	p.text.Alignment = fyne.TextAlignCenter
	message := container.NewVBox(p.text, container.NewCenter(p.button))
	p.content = widgets.NewCard(container.NewCenter(widgets.Sized(460, 0, message)))
	return p
}

func (p *placard) show(a advice) {
	p.text.SetText(a.text)
	p.button.OnTapped = a.do
	p.button.SetText(a.action)
	setVisible(p.button, a.do != nil)
}

const settingsWidth = 268

// withSettings is the usual page: settings over the main button on the left, and results on the right.
func withSettings(settings, foot, results fyne.CanvasObject) fyne.CanvasObject {
	scroll := container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 6, 2, 10), settings))
	left := container.NewBorder(nil, container.New(layout.NewCustomPaddedLayout(4, 0, 2, 10), foot), nil, nil, scroll)
	return container.NewBorder(nil, nil, widgets.Sized(settingsWidth, 0, left), nil, results)
}

func tall(button *widget.Button) fyne.CanvasObject { return widgets.Sized(0, 38, button) }
