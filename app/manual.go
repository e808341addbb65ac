package app

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/docs"
	"gaborscope/widgets"
)

var manualPages = []option[string]{
	{"Tutorial", "tutorial.md"},
	{"Your own photos", "data.md"},
	{"Coding faces", "coding.md"},
	{"Aligning faces", "alignment.md"},
	{"Projects", "projects.md"},
	{"Figures", "figures.md"},
	{"Methods", "methods.md"},
	{"Commands", "commands.md"},
	{"Speed", "performance.md"},
}

// manual shows the embedded pages. It lays out tables and pictures itself, since Fyne's Markdown cannot.
type manual struct {
	contents *widget.List
	page     *container.Scroll
}

func (w *Window) showManual() {
	m := &manual{page: container.NewVScroll(container.NewVBox())}
	m.contents = widget.NewList(
		func() int { return len(manualPages) },
		func() fyne.CanvasObject { return line("") },
		func(row widget.ListItemID, o fyne.CanvasObject) { o.(*widget.Label).SetText(manualPages[row].name) })
	m.contents.OnSelected = func(row widget.ListItemID) {
		w.Canvas().Unfocus() // or the list would swallow Escape
		m.show(manualPages[row].value)
	}
	w.present("Manual", container.NewBorder(nil, nil, widgets.Sized(150, 0, m.contents), nil, m.page), 1000, 760)
	m.contents.Select(0)
}

func (m *manual) show(file string) {
	source, _ := docs.Manual.ReadFile(file) // embedded
	blocks := tight()
	text := strings.ReplaceAll(string(source), "\r\n", "\n")
	for block := range strings.SplitSeq(text, "\n\n") {
		if strings.HasPrefix(block, "|") {
			blocks.Add(m.newTable(block))
		} else {
			blocks.Add(m.newBlock(block, 400))
		}
	}
	m.page.Content = widgets.Inset(10, blocks)
	m.page.Refresh()
	m.page.ScrollToTop()
}

var leadingPicture = regexp.MustCompile(`^!\[[^\]]*\]\(([^)]+)\)`)

func (m *manual) newBlock(markdown string, pictureHeight float32) fyne.CanvasObject {
	match := leadingPicture.FindStringSubmatch(markdown)
	if match == nil {
		return m.newText(markdown)
	}
	content, _ := docs.Manual.ReadFile(match[1]) // a test checks that each is there
	picture := canvas.NewImageFromResource(fyne.NewStaticResource(match[1], content))
	picture.FillMode = canvas.ImageFillContain
	return tight(widgets.Sized(0, pictureHeight, picture), m.newText(markdown[len(match[0]):]))
}

func (m *manual) newText(markdown string) fyne.CanvasObject {
	return widgets.NewProse(markdown, m.newLink)
}

// newLink makes a link to another page of the manual turn to it, and go by its name in the contents.
func (m *manual) newLink(words, target string) *widget.Hyperlink {
	address, err := url.Parse(target)
	if err != nil {
		return nil
	}
	if address.IsAbs() {
		return widget.NewHyperlink(words, address)
	}
	isTarget := func(page option[string]) bool { return page.value == path.Base(address.Path) }
	row := slices.IndexFunc(manualPages, isTarget)
	if row < 0 {
		return nil
	}
	if words == manualPages[row].value {
		words = manualPages[row].name
	}
	return &widget.Hyperlink{Text: words, OnTapped: func() { m.contents.Select(row) }}
}

func (m *manual) newTable(markdown string) fyne.CanvasObject {
	table := tight()
	for i, row := range strings.Split(strings.TrimSpace(markdown), "\n") {
		if i == 1 { // the rule under the header
			continue
		}
		cells := container.NewGridWithRows(1)
		for cell := range strings.SplitSeq(strings.Trim(row, "|"), "|") {
			cell = strings.TrimSpace(cell)
			if i == 0 && cell != "" {
				cell = "**" + cell + "**"
			}
			cells.Add(m.newBlock(cell, 200))
		}
		table.Add(cells)
		table.Add(widget.NewSeparator())
	}
	return table
}
