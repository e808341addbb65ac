package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"gaborscope/app/catalogue"
	"gaborscope/app/flags"
	"gaborscope/app/studies"
	"gaborscope/engine/draw/export"
	"gaborscope/engine/draw/figure"
	"gaborscope/engine/project"
	"gaborscope/engine/vision/crops"
)

// look is the flags that say which figures to write, and how.
type look struct {
	formats []export.Format
	title   string
	preset  *figure.Style
	dpi     float64
	noFaces bool
}

func (c *call) defineLook(f *pflag.FlagSet, formats ...export.Format) {
	l := &c.look
	l.formats = formats
	const formatsUsage = "none, all, or a `LIST` from png, tiff, svg, pdf, pptx, csv, xlsx and html (default %s)"
	f.Func("figures", fmt.Sprintf(formatsUsage, formatNames(formats)),
		func(list string) (err error) {
			l.formats, err = export.ParseFormats(list)
			return err
		})
	f.StringVar(&l.title, "title", "", "the `TEXT` above every figure")
	var presets []string
	for _, p := range figure.Presets() {
		presets = append(presets, p.ID)
	}
	f.Func("preset", "the figures' `SIZE`: "+strings.Join(presets, ", "), func(id string) error {
		for _, p := range figure.Presets() {
			if p.ID == strings.ToLower(id) {
				l.preset = &p.Style
				return nil
			}
		}
		return errors.New("use one of " + strings.Join(presets, ", "))
	})
	f.Func("dpi", "`N` pixels an inch in PNG and TIFF files", func(text string) (err error) {
		style := figure.Style{Width: 100, Height: 100, TypeSize: 8}
		l.dpi, err = strconv.ParseFloat(text, 64)
		style.DPI = l.dpi
		return cmp.Or(err, style.Check())
	})
	f.BoolVar(&l.noFaces, "no-faces", false, "leave pictures of faces out of the figures")
}

func formatNames(formats []export.Format) string {
	if len(formats) == 0 {
		return "none"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(formats), "[]"), " ", ",")
}

// contents is the start of what a command's figures are made from.
func (c *call) contents() catalogue.Contents {
	source := flags.Data{Path: shareable(c.dataPath()), Options: c.options, IsProject: c.stored != nil}
	source.Options.Table = shareable(c.options.Table)
	state := project.NewState(c.data.Name, project.Source{})
	return catalogue.Contents{Studies: studies.All, State: state, Data: c.data, Source: source}
}

// finish exports the figures of contents and says where everything is.
func (c *call) finish(ctx context.Context, contents catalogue.Contents) error {
	c.look.applyTo(&contents)
	outcome, err := contents.Export(ctx, c.folder, c.look.formats, c.part(0.9, 1))
	if err == nil {
		c.meter.say(append(outcome.Warnings, "The results are in "+c.out)...)
	}
	return err
}

// shareable keeps the user's own folders out of a report.
func shareable(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Base(path)
	}
	return path
}

func (l look) applyTo(c *catalogue.Contents) {
	style := &c.State.Figures.Style
	noFaces := l.noFaces || style.NoFaces
	if l.preset != nil {
		*style = *l.preset
	}
	style.NoFaces = noFaces
	if l.dpi != 0 {
		style.DPI = l.dpi
	}
	if l.title == "" || len(l.formats) == 0 {
		return
	}
	c.State.Name = l.title
	for _, section := range c.Sections() {
		for _, item := range section.Items {
			key := section.Key(item)
			edits := c.State.Figures.EditsOf(key)
			edits.Title = l.title
			c.State.Figures = c.State.Figures.WithEdits(key, edits)
		}
	}
}

func defineFigures(c *call, f *pflag.FlagSet) work {
	c.defineData(f)
	c.defineLook(f, export.PNG)
	return func(ctx context.Context) error {
		if project.Folder(c.dataPath()) == "" {
			return fmt.Errorf("%s is not a project: "+
				"in the window, File > Save a copy of the project makes one where you choose", c.dataPath())
		}
		if err := c.open(ctx, nil); err != nil {
			return err
		}
		s := c.stored.State
		set, err := crops.Load(ctx, c.data, nil, studies.CropSettings(s), c.part(0, 0.4))
		if err != nil {
			return err
		}
		shown := studies.Shown{Data: c.data, Stamp: s.Stamp(c.data, project.PhotoStamp(c.data)), Crops: set}
		contents := studies.ContentsOf(c.dataPath(), s, c.stored.Runs, shown)
		contents.Source = c.contents().Source
		contents, warnings := contents.Completed(ctx, c.loader, c.part(0.4, 0.9))
		c.meter.say(warnings...)
		return c.finish(ctx, contents)
	}
}
