package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/study/average"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/study/orient"
	"gaborscope/engine/study/recognise"
	"gaborscope/engine/sys/parallel"
)

// Loader aligns a selection of the present dataset, on any goroutine.
type Loader func(ctx context.Context, s study.Selection, progress parallel.Progress) (*study.Faces, error)

// Loader first waits for the alignment under way, so that no eyes are searched for twice.
func (w *Workspace) Loader() Loader {
	d, aligning := w.Data, w.aligning
	return func(ctx context.Context, s study.Selection, progress parallel.Progress) (*study.Faces, error) {
		if err := aligning.await(ctx, progress); err != nil {
			return nil, err
		}
		return study.Load(ctx, d, s, progress)
	}
}

// IsStudying reports whether a study is under way.
func (w *Workspace) IsStudying() bool { return w.study.Running() }

// Studies reports whether a study of this kind is under way.
func (w *Workspace) Studies(kind project.Kind) bool { return w.IsStudying() && w.studying == kind }

// CancelStudy stops the study under way.
func (w *Workspace) CancelStudy() { w.study.Cancel() }

func (w *Workspace) dropStudy(cause string) {
	if w.study.Running() {
		w.study.Cancel()
		w.OnNotice("The run was dropped because " + cause + ".")
	}
}

// Study runs a study with the project's settings, and keeps its result as a run.
// Its refusals, such as a *study.ClassesLost unless losses are accepted, go to refused.
func (w *Workspace) Study(kind project.Kind, acceptLosses bool, refused func(error)) {
	w.study.Cancel()
	state, stamp, load, name := w.State, w.Stamp, w.Loader(), [...]string{"Training", "Selecting orientations", "Recognising"}[kind]
	w.studying, w.Live = kind, project.Run{}
	w.study = w.jobs.Start(name, func(ctx context.Context, job *Job) (func(), error) {
		selection := [...]study.Selection{state.Detect.Selection, state.Orient.Selection, state.Recognise.Selection}[kind]
		faces, err := load(ctx, selection, job.Part(0, 0.1))
		if err != nil {
			return nil, err
		}
		labels := [...][]string{state.Detect.Labels, {state.Orient.Label}, nil}[kind]
		faces, err = faces.ForTraining(labels, acceptLosses)
		if err != nil {
			return nil, err
		}
		run, err := carryOut(ctx, kind, faces, state, job.Part(0.1, 1), func(partial project.Run) {
			job.Show(func() {
				w.Live = partial
				w.OnChange(LiveChanged)
			})
		})
		run.Stamp = stamp
		return func() { w.keep(run) }, err
	}, func(err error) {
		if w.Live = (project.Run{}); errors.Is(err, context.Canceled) {
			w.OnNotice("The run was cancelled.")
		} else {
			refused(err)
		}
		w.OnChange(ShownChanged)
	})
	w.OnChange(ShownChanged)
}

func carryOut(ctx context.Context, kind project.Kind, faces *study.Faces, s project.State, p parallel.Progress, show func(project.Run)) (run project.Run, err error) {
	switch kind {
	case project.Detection:
		run.Name = brief(s.Detect.Labels, "labels") + " by " + brief(s.Detect.Features, "feature sets")
		run.Detect, err = detect.Run(ctx, faces, s.Detect, p, func(r *detect.Result) { show(project.Run{Detect: r}) })
	case project.Orientation:
		run.Name = s.Orient.Label
		run.Orient, err = orient.Run(ctx, faces, s.Orient, p, func(r *orient.Result) { show(project.Run{Orient: r}) })
	case project.Recognition:
		run.Name = brief(s.Recognise.Sets(), "feature sets")
		run.Recognise, err = recognise.Run(ctx, faces, s.Recognise, p, func(r *recognise.Result) { show(project.Run{Recognise: r}) })
	}
	return run, err
}

func brief(names []string, what string) string {
	if len(names) > 3 {
		return fmt.Sprint(len(names), " ", what)
	}
	return strings.Join(names, ", ")
}

func (w *Workspace) keep(run project.Run) {
	w.lastRun++
	run.Number, run.Name = w.lastRun, fmt.Sprintf("Run %d: %s", w.lastRun, run.Name)
	w.Runs, w.Live = append(slices.Clip(w.Runs), run), project.Run{}
	w.saver.put(run.Number, func() error { return w.project.SaveRun(run) })
	w.OnNotice(fmt.Sprintf("Run %d has finished.", run.Number))
	w.Update(func(s *project.State) { *s.Shown.Of(run.Kind()) = run.Number })
}

// RenameRun gives a run another name.
func (w *Workspace) RenameRun(number int, name string) {
	w.Runs = slices.Clone(w.Runs)
	for i, run := range w.Runs {
		if run.Number == number {
			run.Name, w.Runs[i].Name = name, name
			w.saver.put(number, func() error { return w.project.SaveRun(run) })
		}
	}
	w.OnChange(ShownChanged)
}

// DeleteRun removes a run from the project.
func (w *Workspace) DeleteRun(number int) {
	w.Runs = slices.DeleteFunc(slices.Clone(w.Runs), func(r project.Run) bool { return r.Number == number })
	w.saver.put(number, func() error { return w.project.DeleteRun(number) })
	w.OnChange(ShownChanged)
}

// WantAverages makes the average faces, unless they are there, on their way, or were refused.
func (w *Workspace) WantAverages() {
	if w.Averages == nil && w.AveragesErr == nil && !w.averaging.Running() {
		w.Average()
	}
}

// Average makes the average faces.
func (w *Workspace) Average() {
	w.forgetAverages()
	settings, load := w.State.Averages, w.Loader()
	w.averaging = w.jobs.Start("Averaging", func(ctx context.Context, job *Job) (func(), error) {
		r, err := load.Average(ctx, settings, job.Progress)
		return func() {
			w.Averages = r
			w.OnChange(AveragesChanged)
		}, err
	}, func(err error) {
		w.AveragesErr = err
		w.OnChange(AveragesChanged)
	})
}

// Average loads the faces that the settings select, and averages them.
func (load Loader) Average(ctx context.Context, s average.Settings, progress parallel.Progress) (*average.Result, error) {
	faces, err := load(ctx, s.Selection, progress.Part(0, 0.6))
	if err != nil {
		return nil, err
	}
	return average.Run(ctx, faces, s, progress.Part(0.6, 1))
}

func (w *Workspace) forgetAverages() {
	w.averaging.Abandon()
	w.Averages, w.AveragesErr = nil, nil
}
