package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"gaborscope/engine/draw/figure"
	"gaborscope/engine/sys/manifest"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/safefile"
)

// Outcome is what an export wrote, as paths, and what the user should know about it.
type Outcome struct{ Files, Warnings []string }

// All writes every figure in every format, named by its ID, one deck, figures.pptx, and any other files.
// It passes over HTML, and the numbers of figures that have none.
func All(ctx context.Context, folder string, figures []figure.Figure, s figure.Style, formats []Format,
	progress parallel.Progress, others ...manifest.File) (Outcome, error) {
	anyDrawn := slices.ContainsFunc(formats, func(f Format) bool { return !f.holdsNumbers() })
	if err := s.Check(); err != nil && anyDrawn {
		return Outcome{}, err
	}
	files := slices.Clone(others) // the slowest come first
	if slices.Contains(formats, PPTX) && len(figures) > 0 {
		writeAll := func(w io.Writer) error { return writeDeck(ctx, w, figures, s) }
		files = append(files, manifest.File{Name: "figures.pptx", Fill: writeAll})
	}
	var outcome Outcome
	taken := safefile.Names{}
	for _, f := range figures {
		stem := taken.Next(cmp.Or(f.ID, f.Title, "figure"))
		files = append(files, filesOf(f, stem, s, formats)...)
		if warning := MissingWarning(f); warning != "" && anyDrawn {
			outcome.Warnings = append(outcome.Warnings, warning)
		}
	}
	for _, file := range files {
		outcome.Files = append(outcome.Files, filepath.Join(folder, file.Name))
	}
	return outcome, manifest.Write(ctx, folder, files, progress)
}

func filesOf(f figure.Figure, stem string, s figure.Style, formats []Format) (files []manifest.File) {
	for _, format := range formats {
		if format == HTML || format == PPTX || format.holdsNumbers() && len(numbersOf(f, s).Rows) == 0 {
			continue
		}
		write := func(w io.Writer) error { return Write(w, f, s, format) }
		files = append(files, manifest.File{Name: stem + "." + string(format), Fill: write})
	}
	return files
}

// MissingWarning tells the user which characters of a figure cannot be drawn rightly. It is empty if there are none.
func MissingWarning(f figure.Figure) string {
	const mostListed = 8
	name := cmp.Or(f.ID, f.Title)
	missing := figure.Missing(f)
	if len(missing) == 0 {
		return ""
	}
	var listed []string
	for _, character := range missing[:min(len(missing), mostListed)] {
		listed = append(listed, fmt.Sprintf("%#U", character))
	}
	if len(missing) > mostListed {
		listed = append(listed, fmt.Sprintf("and %d more", len(missing)-mostListed))
	}
	return fmt.Sprintf("figure %q shows a box for characters that no font here has: %s",
		name, strings.Join(listed, ", "))
}
