package workspace

import (
	"context"
	"time"

	"gaborscope/app/catalogue"
	"gaborscope/app/studies"
	"gaborscope/engine/data/face"
	"gaborscope/engine/project"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/parallel"
)

// Fresh is the outcome of a study that does not train, for the present data and settings.
// Run and Err are empty while it is being made.
type Fresh struct {
	Run   project.Run
	Err   error
	Draft study.Result // the latest snapshot meanwhile, if the study gives any
	job   *Job
}

// Want returns a study's fresh outcome, and starts making it unless it is there, on its way, or was refused.
func (w *Workspace) Want(s catalogue.Study) Fresh {
	if w.fresh[s.StudyID()] == nil {
		w.Remake(s)
	}
	return *w.fresh[s.StudyID()]
}

// Remake makes a study's fresh outcome again.
func (w *Workspace) Remake(s catalogue.Study) {
	w.forget(s.StudyID())
	fresh := &Fresh{}
	w.fresh[s.StudyID()] = fresh
	request := catalogue.Request{Settings: s.StoredSettings(w.State)}
	load := w.Loader()
	frame := studies.CropSettings(w.State).Frame
	task := func(ctx context.Context, job *Job) (func(), error) {
		show := func(snapshot study.Result) {
			job.Show(func() {
				fresh.Draft = snapshot
				w.OnChange(DraftChanged)
			})
		}
		result, err := makeFresh(ctx, s, load, request, frame, job.Progress, show)
		return func() {
			fresh.Draft = nil
			fresh.Run = project.Run{Study: s.StudyID(), Result: result}
			w.OnChange(FreshChanged)
		}, err
	}
	fresh.job = w.Start(s.Facts().Activity, task, func(err error) {
		fresh.Draft, fresh.Err = nil, err
		w.OnChange(FreshChanged)
	})
}

// promptly is about the longest wait that goes unnoticed. Cached crops come within it.
const promptly = 150 * time.Millisecond

// makeFresh makes a study. If its own crops are slow to come, it is first sketched on those of the frame at hand.
func makeFresh(ctx context.Context, s catalogue.Study, load catalogue.Loader, request catalogue.Request,
	atHand face.Frame, progress parallel.Progress, show func(study.Result)) (study.Result, error) {
	if s.Facts().Sketches {
		briefly, stop := context.WithCancel(ctx)
		defer time.AfterFunc(promptly, stop).Stop()
		defer stop()
		if faces, err := s.Load(briefly, load, request, parallel.Silent); err == nil {
			return s.Perform(ctx, faces, request.Settings, progress, show)
		}
		settings := s.Selecting(request.Settings, func(selection *study.Selection) { selection.Frame = atHand })
		sketch(ctx, s, load, settings, progress, show)
	}
	return catalogue.Make(ctx, s, load, request, progress, show)
}

// sketch shows the first that a study has to show. If it fails, the study itself will say why.
func sketch(ctx context.Context, s catalogue.Study, load catalogue.Loader, settings study.Settings,
	progress parallel.Progress, show func(study.Result)) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	showOnce := func(snapshot study.Result) {
		show(snapshot)
		stop()
	}
	result, err := catalogue.Make(ctx, s, load, catalogue.Request{Settings: settings}, progress.Part(0, 0.1), showOnce)
	if err == nil {
		result.About().Partial = true
		show(result)
	}
}

func (w *Workspace) forget(id study.ID) {
	if fresh := w.fresh[id]; fresh != nil {
		fresh.job.Abandon()
		delete(w.fresh, id)
	}
}

func (w *Workspace) forgetFresh() {
	for id := range w.fresh {
		w.forget(id)
	}
}
