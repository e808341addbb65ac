package importing

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"gaborscope/app/page"
	"gaborscope/engine/data/importer"
	"gaborscope/engine/data/reading"
	"gaborscope/engine/sys/lists"
	"gaborscope/widgets"
)

// importTables shows the reading of one group of files, what is asked about it, and one face's rows.
type importTables struct {
	page.Env
	content  fyne.CanvasObject
	chooser  *widget.Select
	controls *fyne.Container
	question *fyne.Container
	example  *exampleCard
	empty    *page.Placard
	shown    int // a place among the report's tables
	wasAsked bool
}

func newImportTables(e page.Env) page.PlainPane {
	p := &importTables{Env: e, controls: container.NewVBox(), question: container.NewVBox(), empty: page.NewPlacard()}
	p.example = newExampleCard(e)
	p.chooser = &widget.Select{OnChanged: func(string) {
		p.shown = p.chooser.SelectedIndex()
		p.show()
	}}
	controls := titledCard(p.chooser, container.NewVScroll(p.controls))
	right := container.NewBorder(p.question, nil, nil, nil, container.NewStack(p.example.content, p.empty.Content))
	p.content = container.NewBorder(nil, nil, widgets.Sized(importControlsWidth, 0, controls), nil, right)
	return page.PlainPane{Content: p.content, Redraw: p.refresh}
}

// refresh goes on to the next table with a question, unless the user is at work on one without.
func (p *importTables) refresh() {
	tables := p.Work.Data.Import.Tables
	asking := slices.IndexFunc(tables, func(t reading.Result) bool { return t.Doubts != nil })
	if name := p.chooser.Selected; name != "" { // tables change places as they start or cease to fit
		p.shown = max(0, slices.IndexFunc(tables, func(t reading.Result) bool { return t.Name == name }))
	}
	if asking >= 0 && tables[p.shown].Doubts == nil && (p.wasAsked || p.chooser.Selected == "") {
		p.shown = asking
	}
	p.show()
}

// answer first shows the whole of a reply that its button cut short.
func (p *importTables) answer(reply reading.Reply) {
	use := func() { p.Work.Import(func(o *importer.Options) { *o = reply.Change.Over(*o) }) }
	if widgets.Shorten(reply.Text, page.LongestReply) == reply.Text {
		use()
		return
	}
	p.Modal("Is this your reply?", container.NewVScroll(page.Paragraph(reply.Text)), page.DialogWidth, 200, "Use", use)
}

func (p *importTables) show() {
	tables := p.Work.Data.Import.Tables
	var result reading.Result
	p.controls.Objects = nil
	if len(tables) > 0 {
		result = tables[p.shown]
		p.controls.Objects = readingControls{p.Env, result}.all()
	}
	p.wasAsked = result.Doubts != nil
	page.SetOptions(p.chooser, lists.Map(tables, func(t reading.Result) string { return t.Name }), result.Name)
	p.question.Objects = nil
	if p.wasAsked {
		p.question.Add(page.QuestionCard(result.Doubts[0], p.answer))
	}
	p.example.show(result)
	page.SetVisible(p.example.content, result.Examples != nil)
	page.SetVisible(p.empty.Content, result.Examples == nil)
	switch {
	case len(tables) == 0:
		choose := func() { p.Browse(false, func(path string) { UseTable(p.Env, path) }) }
		p.empty.Show(page.Advice{
			Text: "There is no table in this folder.", Action: "Choose a spreadsheet…", Do: choose,
		})
	case result.Problem != "":
		p.empty.Show(page.Advice{
			Text: page.Sentence(errors.New(result.Problem)) + " On the left, you can say what names the photo.",
		})
	case result.Table.Rows == reading.Unused:
		p.empty.Show(page.Advice{Text: "This table is not used."})
	default:
		p.empty.Show(page.Advice{Text: "No row finds a photo. On the left, say what names the photo."})
	}
	p.content.Refresh()
	p.question.Refresh() // the wrapped texts know their heights only now
	p.controls.Refresh()
	p.content.Refresh()
}
