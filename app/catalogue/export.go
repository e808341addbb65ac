package catalogue

import (
	"context"
	"io"
	"path/filepath"
	"slices"

	"gaborscope/engine/draw/export"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/report"
	"gaborscope/engine/sys/manifest"
	"gaborscope/engine/sys/parallel"
)

// Export writes every figure in every format, and report.html if HTML is one of them.
func (c Contents) Export(ctx context.Context, folder datafiles.Folder, formats []export.Format,
	progress parallel.Progress) (export.Outcome, error) {
	if len(formats) == 0 {
		return export.Outcome{}, nil
	}
	style := c.State.Figures.Style
	if err := style.Check(); err != nil {
		return export.Outcome{}, err
	}
	sections := slices.DeleteFunc(c.Sections(), func(s Section) bool { return slices.Contains(c.Omitted, s.Name) })
	figures, err := makeAll(ctx, Items(sections), progress.Part(0, 0.2))
	if err != nil {
		return export.Outcome{}, err
	}
	var others []manifest.File
	if slices.Contains(formats, export.HTML) {
		write := func(w io.Writer) error { return c.report(sections, figures).Write(ctx, w) }
		others = append(others, manifest.File{Name: "report.html", Fill: write})
	}
	outcome, err := export.All(ctx, folder.Path, figures, style, formats, progress.Part(0.2, 1), others...)
	for _, s := range sections {
		for _, warning := range s.Warnings {
			outcome.Warnings = append(outcome.Warnings, s.Name+": "+warning)
		}
	}
	if style.NoFaces {
		outcome.Warnings = append(outcome.Warnings, earlierPictures(folder, outcome.Files)...)
	}
	return outcome, err
}

func makeAll(ctx context.Context, items []charts.Item, progress parallel.Progress) ([]figure.Figure, error) {
	figures := make([]figure.Figure, len(items))
	tick := progress.Counter("Making figures", len(items))
	err := parallel.For(ctx, len(items), func(i int) (err error) {
		defer tick()
		figures[i], err = Figure(ctx, items[i])
		return err
	})
	return figures, err
}

// earlierPictures warns of figures in the folder that may still show faces.
func earlierPictures(folder datafiles.Folder, written []string) []string {
	var names []string
	for _, path := range written {
		names = append(names, filepath.Base(path))
	}
	return folder.Earlier(names, ".png", ".tiff", ".svg", ".pdf", ".pptx", ".html")
}

func (c Contents) report(sections []Section, figures []figure.Figure) report.Report {
	r := report.Report{Title: c.State.Name, Data: c.Data, Style: c.State.Figures.Style}
	for _, s := range sections {
		r.Studies = append(r.Studies, report.Study{
			Name:    s.Name,
			Methods: s.Methods,
			Command: s.Command,
			Notes:   slices.Concat(s.Warnings, s.Notes),
			Figures: figures[:len(s.Items)],
		})
		figures = figures[len(s.Items):]
	}
	return r
}
