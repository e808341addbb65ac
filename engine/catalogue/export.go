package catalogue

import (
	"context"
	"io"
	"path/filepath"
	"slices"

	"gaborscope/engine/export"
	"gaborscope/engine/figure"
	"gaborscope/engine/output"
	"gaborscope/engine/parallel"
	"gaborscope/engine/report"
	"gaborscope/engine/safefile"
)

// Export writes every figure in every format, and report.html if HTML is one of them.
func (c Contents) Export(ctx context.Context, folder output.Folder, formats []export.Format, progress parallel.Progress) (export.Outcome, error) {
	if len(formats) == 0 {
		return export.Outcome{}, nil
	}
	if err := c.Figures.Style.Check(); err != nil {
		return export.Outcome{}, err
	}
	sections := slices.DeleteFunc(c.Sections(), func(s Section) bool { return slices.Contains(c.Omitted, s.Name) })
	items, taken, names := Items(sections), safefile.Names{}, []string{"figures.pptx", "report.html"}
	for _, item := range items {
		name := taken.Next(item.ID)
		for _, format := range formats {
			names = append(names, name+"."+string(format))
		}
	}
	if err := folder.Claim(names...); err != nil {
		return export.Outcome{}, err
	}
	figures, tick := make([]figure.Figure, len(items)), progress.Part(0, 0.2).Counter("Making figures", len(items))
	err := parallel.For(ctx, len(items), func(i int) (err error) {
		defer tick()
		figures[i], err = Make(ctx, items[i])
		return err
	})
	if err != nil {
		return export.Outcome{}, err
	}
	outcome, err := export.All(ctx, folder.Path, figures, c.Figures.Style, formats, progress.Part(0.2, 0.9))
	if err == nil && slices.Contains(formats, export.HTML) {
		progress("Writing the report", 0.9)
		path := filepath.Join(folder.Path, "report.html")
		outcome.Files, err = append(outcome.Files, path), c.writeReport(ctx, path, sections, figures)
	}
	for _, s := range sections {
		if slices.Contains(s.Notes, OutdatedNote) {
			outcome.Warnings = append(outcome.Warnings, s.Name+": "+OutdatedNote)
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

func (c Contents) writeReport(ctx context.Context, path string, sections []Section, figures []figure.Figure) error {
	r := report.Report{Title: c.Title, Data: c.Data, Style: c.Figures.Style}
	for _, s := range sections {
		r.Studies = append(r.Studies, report.Study{Name: s.Name, Methods: s.Methods, Command: s.Command, Notes: s.Notes, Figures: figures[:len(s.Items)]})
		figures = figures[len(s.Items):]
	}
	return safefile.Write(path, func(w io.Writer) error { return r.Write(ctx, w) })
}
