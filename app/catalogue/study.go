package catalogue

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"gaborscope/app/flags"
	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/portrait"
	"gaborscope/engine/present/words"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/privacy"
)

// These methods make a Study of a Descriptor.

// Facts implements Study.
func (d *Descriptor[S, R]) Facts() Info { return d.Info }

// StoredSettings implements Study.
func (d *Descriptor[S, R]) StoredSettings(state project.State) study.Settings {
	return d.Settings(state)
}

// Suggested implements Study.
func (d *Descriptor[S, R]) Suggested(state project.State, labels Labels) study.Settings {
	if d.Suggest == nil {
		return d.Settings(state)
	}
	return d.Suggest(d.Settings(state), labels)
}

// SettingsOf implements Study.
func (d *Descriptor[S, R]) SettingsOf(r study.Result) study.Settings { return d.MadeWith(r.(R)) }

// CohortOf implements Study. It returns the faces that a result rests on.
func (d *Descriptor[S, R]) CohortOf(r study.Result) study.Cohort {
	if d.Used == nil {
		return r.About().Cohort
	}
	return d.Used(r.(R))
}

// Selecting implements Study. It returns the settings with a change to how faces are chosen and cut.
func (d *Descriptor[S, R]) Selecting(s study.Settings, change func(*study.Selection)) study.Settings {
	settings := s.(S)
	change(d.Selection(&settings))
	return settings
}

// NameOf implements Study. Where an earlier run has the same plain name, it adds how this one differs.
func (d *Descriptor[S, R]) NameOf(s study.Settings, earlier project.Runs) string {
	name := d.plainName(s.(S))
	for _, run := range earlier.Of(d.ID) {
		settings := d.MadeWith(d.ResultOf(run))
		if d.plainName(settings) == name {
			differences := flags.Differences(d.Flags, settings, s.(S))
			return name + words.If(differences != "", " ("+differences+")")
		}
	}
	return name
}

func (d *Descriptor[S, R]) plainName(s S) string {
	if d.RunName != nil {
		return d.RunName(s)
	}
	return Brief(d.labels(s), "labels")
}

// Brief lists a few names, and counts more.
func Brief(names []string, plural string) string {
	const mostListed = 3
	if len(names) > mostListed {
		return fmt.Sprint(len(names), " ", plural)
	}
	return strings.Join(names, ", ")
}

func (d *Descriptor[S, R]) labels(s S) []string {
	if d.Labels == nil {
		return nil
	}
	return d.Labels(s)
}

// Load implements Study. Its refusals are those of study.Faces.ForTraining.
func (d *Descriptor[S, R]) Load(ctx context.Context, load Loader, request Request,
	progress parallel.Progress) (*study.Faces, error) {
	settings := request.Settings.(S)
	selection := *d.Selection(&settings)
	selection.EveryPhoto = selection.EveryPhoto || d.OnRequest // as in the files that it writes
	faces, err := load(ctx, selection, progress)
	if err != nil || !d.Trains {
		return faces, err
	}
	return faces.ForTraining(d.labels(settings), request.AcceptLosses)
}

// Perform implements Study. show, if not nil, is given snapshots.
func (d *Descriptor[S, R]) Perform(ctx context.Context, faces *study.Faces, s study.Settings,
	progress parallel.Progress, show func(study.Result)) (study.Result, error) {
	var showTyped func(R)
	if show != nil {
		showTyped = func(snapshot R) { show(snapshot) }
	}
	result, err := d.Run(ctx, faces, s.(S), progress, showTyped)
	if err != nil {
		return nil, err
	}
	return result, nil
}

// Items implements Study.
func (d *Descriptor[S, R]) Items(r study.Result, c Contents) []charts.Item {
	leftOut := charts.LeftOut(string(d.ID)+"-left-out", r.About().Cohort)
	selection := d.Selection(new(d.MadeWith(r.(R))))
	only := words.Only(&r.About().Cohort, selection.Where)
	enlarge := portrait.Enlarger(c.Data, &r.About().Cohort, *selection)
	among := func(item charts.Item) charts.Item { return item.Among(only).Enlarging(enlarge) }
	return lists.Map(append(d.Figures(r.(R), c), leftOut...), among)
}

// Section implements Study.
func (d *Descriptor[S, R]) Section(r study.Result, c Contents) Section {
	result := r.(R)
	command := flags.Repeat(string(d.ID), c.Source, d.Flags, d.Defaults(), d.MadeWith(result))
	if d.Trains {
		command += flags.Consent(r.About().Cohort)
	}
	return Section{
		Name:    d.Title,
		Topic:   d.Topic(c.State, c.Runs),
		Methods: d.Methods(result),
		Command: command,
		Notes:   words.Notes(r.About()),
		Items:   d.Items(r, c),
	}
}

// Command implements Study.
func (d *Descriptor[S, R]) Command(f *pflag.FlagSet) Command {
	settings := d.Defaults()
	d.Flags(f, &settings)
	var batch Batch[R]
	if d.Batch != nil {
		batch = d.Batch(f, &settings)
	}
	c := Command{Selection: d.Selection(&settings), Settings: func() study.Settings { return settings }}
	c.Outputs, c.Prepare = batch.Outputs, batch.Prepare
	if batch.Save != nil {
		c.Save = func(folder datafiles.Folder, r study.Result) error { return batch.Save(folder, r.(R)) }
	}
	if batch.Pictures != nil {
		c.Pictures = func(ctx context.Context, to datafiles.Folder, r study.Result, g privacy.Gate) ([]string, error) {
			return batch.Pictures(ctx, to, r.(R), g)
		}
	}
	if batch.Table != nil {
		c.Table = func(r study.Result) [][]string { return batch.Table(r.(R)) }
	}
	if batch.Bank != nil {
		c.Bank = func(r study.Result) gabor.Bank { return batch.Bank(r.(R)) }
	}
	return c
}

// Studies are in the order of the work.
type Studies []Study

// Kinds is the studies as a project sees them.
func (studies Studies) Kinds() project.Kinds {
	return lists.Map(studies, func(s Study) project.Kind { return s })
}

// Training returns the studies that train, or else the others that are made unasked.
func (studies Studies) Training(trains bool) Studies {
	return lists.Keep(studies, func(s Study) bool { return s.Facts().Trains == trains && !s.Facts().OnRequest })
}

// Make loads the faces that a request selects, and studies them.
func Make(ctx context.Context, s Study, load Loader, request Request, progress parallel.Progress,
	show func(study.Result)) (study.Result, error) {
	loading := 0.2
	if s.Facts().Trains {
		loading = 0.1
	}
	faces, err := s.Load(ctx, load, request, progress.Part(0, loading))
	if err != nil {
		return nil, err
	}
	return s.Perform(ctx, faces, request.Settings, progress.Part(loading, 1), show)
}
