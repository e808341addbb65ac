package workspace

import (
	"context"
	"slices"
	"strings"

	"gaborscope/app/studies"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/project"
	"gaborscope/engine/sys/lists"
)

// Rename gives a column or a value another name in the data, the settings and the stored runs, and then calls then.
// Undo does not reach back past it, since earlier edits are in the old names.
func (w *Workspace) Rename(r dataset.Rename, then func()) {
	state := w.State
	runs := w.Runs
	imported := w.imported
	photoStamp := w.photoStamp
	set := w.Crops
	w.jobs.Start("Renaming", func(context.Context, *Job) (func(), error) {
		before := prepare(imported, state, photoStamp)
		if err := before.Data.CheckRename(r); err != nil {
			return nil, err
		}
		renamed, err := state.Renamed(r, studies.All.Kinds())
		if err != nil {
			return nil, err
		}
		after := prepare(imported, renamed, photoStamp)
		renamedRuns, err := renameRuns(runs, r)
		for i, run := range renamedRuns {
			if run.Stamp == before.Stamp && meanTheSame(before, after) {
				renamedRuns[i].Stamp = after.Stamp
			}
		}
		posed := prepareWithPoses(imported, renamed, photoStamp, set)
		return func() {
			if differ(state, w.State) || !slices.Equal(runs, w.Runs) || imported != w.imported || set != w.Crops {
				w.Rename(r, then)
				return
			}
			w.Browsing.View = w.Browsing.View.renamed(r)
			w.adoptNames(renamed, renamedRuns, posed)
			then()
		}, err
	}, nil)
}

func (v View) renamed(r dataset.Rename) View {
	v.Where = lists.Map(v.Where, r.Label)
	v.SortBy = r.Label(v.SortBy)
	v.Subset.label = r.Label(v.Subset.label)
	return v
}

func (w *Workspace) adoptNames(state project.State, runs project.Runs, p Prepared) {
	w.preparing.Stop()
	w.State = state
	w.Runs = runs
	w.undo = nil
	w.redo = nil
	w.save()
	for _, run := range runs {
		w.saveRun(run)
	}
	w.adopt(p, Everything&^(FilesChanged|CropsChanged))
}

// meanTheSame is false where a name changes a result: "view" pairs faces with other neutrals, and numbers
// that are given names are no longer split at their median.
func meanTheSame(before, after Prepared) bool {
	isAsNumeric := func(a, b Column) bool {
		return a.Present == b.Present && (a.Kind == dataset.Number) == (b.Kind == dataset.Number)
	}
	return slices.EqualFunc(before.Columns, after.Columns, isAsNumeric) &&
		slices.Equal(before.Data.Neutrals(nil), after.Data.Neutrals(nil))
}

// renameRuns leaves alone a name that the user gave a run.
func renameRuns(runs project.Runs, r dataset.Rename) (project.Runs, error) {
	runs = slices.Clone(runs)
	for i, run := range runs {
		result, err := run.RenamedResult(r, studies.All.Kinds())
		if err != nil {
			return nil, err
		}
		runs[i].Result = result
		for _, s := range studies.All {
			if s.StudyID() != run.Study {
				continue
			}
			number, isAsGiven := strings.CutSuffix(run.Name, ": "+s.NameOf(s.SettingsOf(run.Result)))
			if isAsGiven {
				runs[i].Name = number + ": " + s.NameOf(s.SettingsOf(result))
			}
		}
	}
	return runs, nil
}
