package charts

import (
	"cmp"
	"strings"

	"gaborscope/engine/data/dataset"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/words"
)

// Title is the slide that opens a talk about a dataset.
func Title(id, title string, d *dataset.Dataset) Item {
	const about = "The opening slide, for your own title and name."
	return source{credit: d.Credit}.item(id, "Title", about, func() View {
		return wordsView(title, figure.Text{Paragraphs: []string{censusOf(d).size()}, Cover: true})
	})
}

// Summary is the slide that closes a talk, with a bullet for each finding and the credits of the data behind them.
func Summary(id string, findings, credits []string) Item {
	const about = "What the story's figures found, in words that you can rewrite."
	return source{credit: strings.Join(credits, " · ")}.item(id, "Summary", about, func() View {
		shared, rest := sharedConditions(findings)
		return wordsView(words.Paragraph("Summary", shared), figure.Text{Paragraphs: rest, Bullets: true})
	})
}

// sharedConditions takes off the findings the bracket that Among gave them, if all have the same.
func sharedConditions(findings []string) (shared string, rest []string) {
	for _, finding := range findings {
		opening, found, _ := strings.Cut(finding, ") ")
		if !strings.HasPrefix(opening, "(") || shared != "" && opening+")" != shared {
			return "", findings
		}
		shared, rest = opening+")", append(rest, found)
	}
	return shared, rest
}

// TextID is that of a slide of the user's own words.
const TextID = "text"

// Text is such a slide, before they are typed.
func Text() Item {
	return source{}.item(TextID, "Text", "A slide for your own words.", func() View {
		const prompt = "Click these words or the title, and type your own. Each line becomes a bullet."
		return wordsView("Your title", figure.Text{Paragraphs: []string{prompt}, Bullets: true})
	})
}

func wordsView(title string, text figure.Text) View {
	return View{Figure: figure.Figure{Title: title, Panels: []figure.Panel{{Text: &text}}}}
}

// size says how many photos and people there are, as a phrase.
func (c census) size() string {
	known := c.Identity() != dataset.IdentityUnknown
	return cmp.Or(words.If(c.HasClips(), c.CountFiles()), c.unit.Count(len(c.Faces))) +
		words.If(known, " of "+words.Count(c.People(), "person"))
}
