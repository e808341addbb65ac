package export_test

import (
	"context"

	"gaborscope/engine/draw/export"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/sys/parallel"
)

// exportAll writes figures at one size, both as files and as the deck.
func exportAll(ctx context.Context, folder string, figures []figure.Figure, s figure.Style, formats []export.Format,
	progress parallel.Progress) (export.Outcome, error) {
	set := export.Set{Deck: figures, DeckStyle: s}
	for _, f := range figures {
		set.Sheets = append(set.Sheets, export.Sheet{Figure: f, Style: s})
	}
	return export.All(ctx, folder, set, formats, progress)
}
