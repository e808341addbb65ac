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
	sections := c.Sections()
	items := Items(sections)
	figures, tick := make([]figure.Figure, len(items)), progress.Part(0, 0.2).Counter("Making figures", len(items))
	err := parallel.For(ctx, len(items), func(i int) (err error) {
		defer tick()
		for _, format := range formats {
			if _, err := folder.File(safefile.Name(items[i].ID) + "." + string(format)); err != nil {
				return err
			}
		}
		figures[i], err = Make(ctx, items[i])
		return err
	})
	if err != nil {
		return export.Outcome{}, err
	}
	outcome, err := export.All(ctx, folder.Path, figures, c.Figures.Style, formats, progress.Part(0.2, 0.9))
	if err != nil || !slices.Contains(formats, export.HTML) {
		return outcome, err
	}
	progress("Writing the report", 0.9)
	r, path := report.Report{Title: c.Title, Data: c.Data, Style: c.Figures.Style}, filepath.Join(folder.Path, "report.html")
	for _, s := range sections {
		r.Studies = append(r.Studies, report.Study{Name: s.Name, Methods: s.Methods, Command: s.Command, Notes: s.Notes, Figures: figures[:len(s.Items)]})
		figures = figures[len(s.Items):]
	}
	if err := safefile.Write(path, func(w io.Writer) error { return r.Write(ctx, w) }); err != nil {
		return outcome, err
	}
	outcome.Files = append(outcome.Files, path)
	return outcome, nil
}
