package catalogue

import (
	"context"
	"encoding/json"

	"github.com/spf13/pflag"

	"gaborscope/engine/numeric/gabor"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
	"gaborscope/engine/sys/privacy"
)

// Info is the plain facts about a study.
type Info struct {
	ID       study.ID // also its command
	Summary  string   // of that command
	Title    string   // of its section in a report
	Page     string   // of the window; several studies may share one
	Activity string   // in the job bar
	// Trains says that the study needs to know who is who, runs when asked to, and has its runs kept.
	// Any other is quick, and is made afresh whenever its settings or the data change.
	Trains bool
	// OnRequest says that the study is slow though it does not train, and is there to write files. It has commands
	// of its own, and no export makes it unasked.
	OnRequest bool
	// Sketches says that, while its own crops are being cut, the window may show it on those that it has.
	Sketches bool
}

// Descriptor tells the project, the workspace, the commands and the report all that they need to know of a study
// with settings S and result R. The fields from Labels on may be nil.
type Descriptor[S study.Settings, R study.Result] struct {
	Info
	Defaults  func() S
	Selection func(*S) *study.Selection
	Run       func(context.Context, *study.Faces, S, parallel.Progress, func(R)) (R, error)
	MadeWith  func(R) S
	Flags     func(*pflag.FlagSet, *S)
	Figures   func(R, Contents) []charts.Item
	Methods   func(R) string

	// Labels are those whose classes must not be lost. They also name a run, unless RunName does.
	Labels  func(S) []string
	RunName func(S) string
	// Used is the part of a result's cohort that its numbers rest on, if faces that lack its labels take no part.
	Used func(R) study.Cohort
	// About lists what the figures are about beyond the choice of faces, so that edited words stay with it.
	// The result is nil for a study that does not train.
	About func(S, R, project.Shown) []string
	// Suggest fills in settings that do not fit the dataset, so that the study can be run at once.
	Suggest func(S, Labels) S
	// Batch binds what only the command has, and says what it writes.
	Batch func(*pflag.FlagSet, *S) Batch[R]
}

// Batch is what a study's command does beyond running it and exporting its figures. Any field may be empty.
type Batch[R study.Result] struct {
	Outputs []string // checked before the run
	Prepare func()   // once the flags are read
	Save    func(datafiles.Folder, R) error
	// Pictures writes bare pictures of faces, as far as the gate lets it, and names those that it left out.
	Pictures func(context.Context, datafiles.Folder, R, privacy.Gate) (withheld []string, err error)
	Table    func(R) [][]string
	Bank     func(R) gabor.Bank // whose filters are drawn too
}

// Labels sorts a dataset's columns by what they are good for.
type Labels struct {
	ActionUnits, TwoClass, Others []string
	Measures                      []string // those of the Others that are ratings, ages and the like
	View                          string
	HasNeutrals                   bool
	Exists                        func(label string) bool
}

// Study is a Descriptor of any types. Its methods take only the settings and results that it made.
type Study interface {
	project.Kind
	Facts() Info
	StoredSettings(project.State) study.Settings
	Suggested(project.State, Labels) study.Settings
	SettingsOf(study.Result) study.Settings
	CohortOf(study.Result) study.Cohort
	Restore(*project.State, study.Result)
	Selecting(study.Settings, func(*study.Selection)) study.Settings
	NameOf(study.Settings, project.Runs) string
	Load(context.Context, Loader, Request, parallel.Progress) (*study.Faces, error)
	Perform(context.Context, *study.Faces, study.Settings, parallel.Progress, func(study.Result)) (study.Result, error)
	Items(study.Result, Contents) []charts.Item
	Section(study.Result, Contents) Section
	Command(*pflag.FlagSet) Command
}

// Loader aligns a selection of one dataset, on any goroutine.
type Loader func(context.Context, study.Selection, parallel.Progress) (*study.Faces, error)

// Request asks for a study.
type Request struct {
	Settings     study.Settings
	AcceptLosses bool // go on even without most of a class
}

// Command is a Batch whose flags are bound.
type Command struct {
	Batch[study.Result]
	Selection *study.Selection
	Settings  func() study.Settings
}

// Settings returns the study's settings in a project, with those that the project sets for every study.
func (d *Descriptor[S, R]) Settings(state project.State) S {
	settings, found := state.Settings[d.ID].(S)
	if !found {
		settings = d.Defaults()
	}
	selection := d.Selection(&settings)
	selection.Align = state.Align
	selection.Where = state.WhereOf(d.ID)
	return settings
}

// Restore puts back the settings that a result was made with, and its conditions on faces.
func (d *Descriptor[S, R]) Restore(state *project.State, result study.Result) {
	settings := d.MadeWith(result.(R))
	state.SetSettings(d.ID, settings)
	state.RestoreWhere(d.ID, d.Selection(&settings).Where)
}

// Change changes the study's settings in a project. It must replace slices, not write to them.
func (d *Descriptor[S, R]) Change(state *project.State, change func(*S)) {
	settings := d.Settings(*state)
	change(&settings)
	state.SetSettings(d.ID, settings)
}

// Shown returns the result on display, which is nil if there is none.
func (d *Descriptor[S, R]) Shown(state project.State, runs project.Runs) R {
	return d.ResultOf(runs.Shown(d.ID, state.Shown))
}

// ResultOf returns a run's result, which is nil unless the run is of this study.
func (d *Descriptor[S, R]) ResultOf(run project.Run) R {
	result, _ := run.Result.(R)
	return result
}

// StudyID implements project.Kind.
func (d *Descriptor[S, R]) StudyID() study.ID { return d.ID }

// DecodeSettings implements project.Kind.
func (d *Descriptor[S, R]) DecodeSettings(stored []byte) (study.Settings, error) {
	settings := d.Defaults()
	err := json.Unmarshal(stored, &settings)
	return settings, err
}

// DecodeResult implements project.Kind. A result holds the settings as they were, so nothing has a default.
func (d *Descriptor[S, R]) DecodeResult(stored []byte) (study.Result, error) {
	var result R
	err := json.Unmarshal(stored, &result)
	return result, err
}

// Topic implements project.Kind.
func (d *Descriptor[S, R]) Topic(state project.State, runs project.Runs) string {
	names := []string{string(d.ID)}
	settings := d.Settings(state)
	var result R
	if d.Trains {
		run := runs.Shown(d.ID, state.Shown)
		if run.Result == nil {
			return project.Topic(names...)
		}
		result = d.ResultOf(run)
		settings = d.MadeWith(result)
	}
	if d.About != nil {
		names = append(names, d.About(settings, result, state.Shown)...)
	}
	return project.Topic(append(names, d.Selection(&settings).Where...)...)
}
