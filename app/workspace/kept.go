package workspace

import (
	"context"
	"slices"

	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
)

// startKeeping starts a job that must end with the project.
func (w *Workspace) startKeeping(name string, task Task) {
	w.keeping = slices.DeleteFunc(w.keeping, func(job *Job) bool { return !job.Running() })
	w.keeping = append(w.keeping, w.jobs.Start(name, task, nil))
}

func (w *Workspace) isKeeping(name string) bool {
	return slices.ContainsFunc(w.keeping, func(job *Job) bool { return job.Running() && job.Name == name })
}

// Keep adds a figure, which has no edits in it, to the story, and passes on its ID.
func (w *Workspace) Keep(item charts.Item, kept func(id string)) {
	contents := w.Contents()
	w.startKeeping("Keeping the figure", func(ctx context.Context, _ *Job) (func(), error) {
		k, err := contents.Keep(ctx, item)
		return func() { kept(w.AddKept(k)) }, err
	})
}

// AddKept adds a figure to the story, and returns its ID.
func (w *Workspace) AddKept(k project.Kept) (id string) {
	w.Update(func(s *project.State) { s.Figures, id = s.Figures.WithKept(k) })
	return id
}

// KeepProposal adds what the story lacks of the one that would be proposed.
func (w *Workspace) KeepProposal() {
	const name = "Keeping the story"
	if w.isKeeping(name) {
		return
	}
	contents := w.Contents()
	load := w.Loader()
	w.startKeeping(name, func(ctx context.Context, job *Job) (func(), error) {
		contents, _ := contents.Completed(ctx, load, job.Progress) // a study that fails has no place in the story
		story, err := contents.KeepProposal(ctx)
		return func() {
			w.Update(func(s *project.State) {
				for _, k := range story {
					s.Figures, _ = s.Figures.WithKept(k)
				}
			})
		}, err
	})
}

// Refresh makes a kept figure again from the present data. Its edits stay, even those made meanwhile.
func (w *Workspace) Refresh(k project.Kept) {
	contents := w.Contents()
	load := w.Loader()
	w.startKeeping("Refreshing the figure", func(ctx context.Context, job *Job) (func(), error) {
		fresh, err := contents.Refreshed(ctx, k, load, job.Progress)
		renew := func(k *project.Kept) {
			if fresh[k.Snapshot] != nil {
				*k = k.Showing(fresh[k.Snapshot])
			}
		}
		renewWithParts := func(k *project.Kept) {
			renew(k)
			k.Parts = slices.Clone(k.Parts)
			for i := range k.Parts {
				renew(&k.Parts[i].Kept)
			}
		}
		return func() {
			w.Update(func(s *project.State) { s.Figures = s.Figures.Changed(k.ID, renewWithParts) })
		}, err
	})
}

// KeepCombinations turns the combined figures of version 1 into kept ones. It needs the crops.
func (w *Workspace) KeepCombinations() {
	const name = "Keeping the combined figures"
	if len(w.State.Figures.Combined) == 0 || w.Crops == nil || w.isKeeping(name) {
		return
	}
	contents := w.Contents()
	load := w.Loader()
	w.startKeeping(name, func(ctx context.Context, job *Job) (func(), error) {
		contents, _ := contents.Completed(ctx, load, job.Progress) // a combination waits for a study that fails
		migrated := contents.Migrated(ctx)
		return func() {
			w.Update(func(s *project.State) {
				for _, k := range migrated {
					s.Figures = s.Figures.WithMigrated(k)
				}
			})
		}, ctx.Err()
	})
}
