package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gaborscope/engine/deck"
	"gaborscope/engine/figure"
	"gaborscope/engine/parallel"
	"gaborscope/engine/safefile"
)

// Outcome is what an export wrote, as paths, and what the user should know about it.
type Outcome struct{ Files, Warnings []string }

// All writes every figure in every format, named by its ID, and one deck, figures.pptx.
// It passes over HTML, and the numbers of figures that have none.
// After an error the Outcome still lists the files that were finished.
func All(ctx context.Context, folder string, figures []figure.Figure, s figure.Style, formats []Format, p parallel.Progress) (Outcome, error) {
	formats = slices.DeleteFunc(slices.Clone(formats), func(f Format) bool { return f == HTML })
	if len(formats) == 0 {
		return Outcome{}, nil
	}
	anyDrawn := slices.ContainsFunc(formats, func(f Format) bool { return !f.holdsNumbers() })
	if err := s.Check(); err != nil && anyDrawn {
		return Outcome{}, err
	}
	names, taken := make([]string, len(figures)), safefile.Names{}
	var outcome Outcome
	for i, f := range figures {
		names[i] = taken.Next(cmp.Or(f.ID, f.Title, "figure"))
		if warning := MissingWarning(f); warning != "" && anyDrawn {
			outcome.Warnings = append(outcome.Warnings, warning)
		}
	}
	paths, slides := make([]string, len(figures)*len(formats)), make([]deck.Slide, len(figures))
	finished := p.Counter("Exporting figures", len(paths))
	err := parallel.For(ctx, len(paths), func(job int) (err error) {
		defer finished()
		i, format := job/len(formats), formats[job%len(formats)]
		if format == PPTX {
			slides[i], err = slideOf(figures[i], s)
			return err
		}
		paths[job], err = save(ctx, folder, names[i], format, func(w io.Writer) error { return Write(w, figures[i], s, format) })
		if errors.Is(err, ErrNoNumbers) {
			return nil
		}
		return err
	})
	if err == nil && slices.Contains(formats, PPTX) && len(slides) > 0 {
		var path string
		path, err = save(ctx, folder, "figures", PPTX, func(w io.Writer) error { return deck.Write(w, slides, s.Dark) })
		paths = append(paths, path)
	}
	outcome.Files = slices.DeleteFunc(paths, func(path string) bool { return path == "" })
	return outcome, err
}

// MissingWarning tells the user which characters of a figure cannot be drawn rightly. It is empty if there are none.
func MissingWarning(f figure.Figure) string {
	const mostListed = 8
	missing := figure.Missing(f)
	if len(missing) == 0 && figure.RightToLeft(f) {
		return fmt.Sprintf("figure %q has Hebrew or Arabic text, which is drawn from left to right", cmp.Or(f.ID, f.Title))
	}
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
	return fmt.Sprintf("figure %q shows a box for characters that no font here has: %s", cmp.Or(f.ID, f.Title), strings.Join(listed, ", "))
}
