package workspace

import (
	"context"
	"reflect"
	"slices"

	"gaborscope/app/catalogue"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/project"
	"gaborscope/engine/study/average"
	"gaborscope/engine/sys/supersede"
	"gaborscope/engine/vision/crops"
)

// Change says what has changed, as a set of bits.
type Change uint

// The changes.
const (
	DataChanged  Change = 1 << iota
	FilesChanged        // so a face's number may mean another photo
	CropsChanged
	SettingsChanged
	ShownChanged // runs, or the choice among them
	LiveChanged
	AveragesChanged
	FiguresChanged
	FaceChanged
	Everything = 1<<iota - 1
)

// Has reports whether any of the given changes is in c.
func (c Change) Has(changes Change) bool { return c&changes != 0 }

// Workspace is one open project. Pages read its fields and change them only through its methods.
type Workspace struct {
	State project.State
	Runs  project.Runs
	Prepared

	Crops    *crops.Set // nil until the faces are aligned
	Findings []crops.Finding
	Problems []string // of each face
	Unusable int
	CropsErr error // why there are no Crops, if they are not on their way
	Face     int   // the one in the inspector

	Averages    *average.Result
	AveragesErr error
	Live        project.Run // a snapshot of the study under way
	SaveErr     error

	OnChange func(Change)
	OnNotice func(string)

	project    *project.Project
	imported   *dataset.Dataset
	photoStamp string
	lastRun    int
	undo, redo []dataset.Edits

	jobs                       *Jobs
	saver                      *saver
	preparing                  supersede.Slot
	aligning, averaging, study *Job
	pendingImport              dataset.Options // what importing is trying
	importing                  *Job
	studying                   project.Kind
}

// Opening is a project that has been read and not yet shown.
type Opening struct {
	*project.Opened
	prepared   Prepared
	photoStamp string
}

// Prepare does the slow part of opening, on any goroutine.
func Prepare(opened *project.Opened) Opening {
	o := Opening{Opened: opened, photoStamp: project.PhotoStamp(opened.Data)}
	o.prepared = prepare(opened.Data, opened.State, o.photoStamp)
	if o.New {
		o.State = withSuggestions(o.State, o.prepared)
	}
	return o
}

// New makes the workspace of an opened project, and starts aligning its faces.
func New(o Opening, jobs *Jobs, onChange func(Change), onNotice func(string)) *Workspace {
	w := &Workspace{
		State: o.State, Runs: o.Runs, Prepared: o.prepared, OnChange: onChange, OnNotice: onNotice,
		project: o.Project, imported: o.Data, photoStamp: o.photoStamp, lastRun: o.LastRun, jobs: jobs,
		preparing: supersede.Slot{Post: jobs.Post, Failed: func(err error) { jobs.OnError("Applying the edit", err) }},
	}
	w.saver = &saver{pending: map[int]func() error{}, report: func(err error) { jobs.Post(func() { w.saved(err) }) }}
	w.save()
	w.align()
	return w
}

// Folder is where the project is kept.
func (w *Workspace) Folder() string { return w.project.Folder }

// Update changes settings. The change must replace slices and maps, not write to them.
func (w *Workspace) Update(change func(*project.State)) {
	before := w.State
	change(&w.State)
	now, changed := w.State, Change(0)
	note := func(c Change, differs bool) bool {
		if differs {
			changed |= c
		}
		return differs
	}
	note(FiguresChanged, differ(before.Figures, now.Figures))
	note(ShownChanged, differ(before.Shown, now.Shown))
	note(SettingsChanged, before.Bank != now.Bank || before.Name != now.Name)
	if note(SettingsChanged|AveragesChanged, differ(before.Averages, now.Averages)) {
		w.forgetAverages()
	}
	for kind, differs := range []bool{differ(before.Detect, now.Detect), differ(before.Orient, now.Orient), differ(before.Recognise, now.Recognise)} {
		if note(SettingsChanged, differs) && w.studying == project.Kind(kind) {
			w.dropStudy("its settings changed")
		}
	}
	if changed == 0 {
		return
	}
	w.save()
	if before.Align != now.Align {
		w.prepare()
	} else if before.Detect.Frame != now.Detect.Frame && now.Detect.Selection.Check() == nil {
		w.align()
	}
	w.OnChange(changed)
}

func differ[T any](a, b T) bool { return !reflect.DeepEqual(a, b) }

// Select chooses the face that the inspector and the Filters page show.
func (w *Workspace) Select(face int) {
	w.Face = face
	w.OnChange(FaceChanged)
}

// Contents returns what the project's figures are made from.
func (w *Workspace) Contents() catalogue.Contents {
	c := catalogue.OfProject(w.Folder(), w.State, w.Runs, w.Data, w.Stamp)
	c.Crops, c.Averages, c.Bench = w.Crops, w.Averages, catalogue.BenchOf(w.State, w.Data, w.Crops, w.Face)
	return c
}

// SectionNames lists the pages that have figures to export, counting averages that are not made yet.
func (w *Workspace) SectionNames() []string {
	names := []string{catalogue.Faces, catalogue.Averages}
	for _, section := range w.Contents().Sections() {
		if !slices.Contains(names, section.Name) {
			names = append(names, section.Name)
		}
	}
	return names
}

func (w *Workspace) save() {
	state := w.State
	w.saver.put(stateKey, func() error { return w.project.Save(state) })
}

func (w *Workspace) saved(err error) {
	if (err == nil) != (w.SaveErr == nil) {
		w.SaveErr = err
		w.jobs.OnChange()
	}
}

// SaveCopy is the task of writing the project to a new folder.
func (w *Workspace) SaveCopy() func(ctx context.Context, folder string) error {
	contents := project.Contents{State: w.State, Runs: w.Runs}
	return func(_ context.Context, folder string) error {
		copied, err := project.Create(folder, contents)
		if err != nil {
			return err
		}
		return copied.Close()
	}
}

// Close stops the project's jobs, finishes saving and then calls closed. If saving fails, the project
// stays open and closed gets the cause, unless the user has agreed to lose what is unsaved.
func (w *Workspace) Close(loseUnsaved bool, closed func(error)) {
	for _, job := range []*Job{w.study, w.averaging, w.aligning, w.importing} {
		job.Cancel()
	}
	w.preparing.Stop()
	go func() {
		err := w.saver.flush()
		if err == nil || loseUnsaved {
			w.saver.discard()
			err = w.project.Close()
		}
		w.jobs.Post(func() { closed(err) })
	}()
}
