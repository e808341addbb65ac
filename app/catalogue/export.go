package catalogue

import (
	"context"
	"io"
	"path/filepath"
	"slices"

	"gaborscope/engine/draw/export"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/report"
	"gaborscope/engine/sys/manifest"
	"gaborscope/engine/sys/parallel"
)

// Export writes every figure in every format, and report.html if HTML is one of them.
func (c Contents) Export(ctx context.Context, folder datafiles.Folder, formats []export.Format, progress parallel.Progress) (export.Outcome, error) {
	if len(formats) == 0 {
		return export.Outcome{}, nil
	}
	if err := c.Figures.Style.Check(); err != nil {
		return export.Outcome{}, err
	}
	sections := slices.DeleteFunc(c.Sections(), func(s Section) bool { return slices.Contains(c.Omitted, s.Name) })
	items := Items(sections)
	figures, tick := make([]figure.Figure, len(items)), progress.Part(0, 0.2).Counter("Making figures", len(items))
	err := parallel.For(ctx, len(items), func(i int) (err error) {
		defer tick()
		figures[i], err = Make(ctx, items[i])
		return err
	})
	if err != nil {
		return export.Outcome{}, err
	}
	var others []manifest.File
	if slices.Contains(formats, export.HTML) {
		write := func(w io.Writer) error { return c.report(sections, figures).Write(ctx, w) }
		others = append(others, manifest.File{Name: "report.html", Fill: write})
	}
	outcome, err := export.All(ctx, folder.Path, figures, c.Figures.Style, formats, progress.Part(0.2, 1), others...)
	for _, s := range sections {
		for _, note := range []string{EarlierNote, OutdatedNote} {
			if slices.Contains(s.Notes, note) {
				outcome.Warnings = append(outcome.Warnings, s.Name+": "+note)
			}
		}
	}
	if c.Figures.Style.NoFaces { // earlier figures in the folder may still show them
		var written []string
		for _, path := range outcome.Files {
			written = append(written, filepath.Base(path))
		}
		outcome.Warnings = append(outcome.Warnings, folder.Earlier(written, ".png", ".tiff", ".svg", ".pdf", ".pptx", ".html")...)
	}
	return outcome, err
}

func (c Contents) report(sections []Section, figures []figure.Figure) report.Report {
	r := report.Report{Title: c.Title, Data: c.Data, Style: c.Figures.Style}
	for _, s := range sections {
		r.Studies = append(r.Studies, report.Study{Name: s.Name, Methods: s.Methods, Command: s.Command, Notes: s.Notes, Figures: figures[:len(s.Items)]})
		figures = figures[len(s.Items):]
	}
	return r
}
