package importer

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/clips"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/data/events"
	"gaborscope/engine/data/published"
	"gaborscope/engine/data/table"
	"gaborscope/engine/sys/parallel"
)

// findClips leaves among a tree's images one file for each clip that can be read, which tables then match as they
// would a photo. It takes the tables of events out of the tree.
func (im *importer) findClips(ctx context.Context, tree *published.Tree) error {
	rate := cmp.Or(im.options.FPS, clips.DefaultRate)
	if err := cmp.Or(clips.CheckRate(rate), clips.CheckRate(cmp.Or(im.options.NumberedFPS, rate))); err != nil {
		return err
	}
	found, err := im.probe(ctx, tree)
	if err != nil {
		return err
	}
	if im.options.NumberedFPS > 0 {
		photos := slices.DeleteFunc(slices.Clone(tree.Images), clips.HasExtension)
		found = append(found, clips.Sequences(photos, im.options.NumberedFPS)...)
	}
	im.clips = map[string]*clips.Clip{}
	isStill := map[string]bool{}
	for _, clip := range found {
		clip.Rate = rate
		if frames := len(clip.Taken()); frames > clips.MaxFrames {
			im.Import.Notef("The clip %s was skipped: it would give %d frames, and the limit is %d; %s.", clip.File,
				frames, clips.MaxFrames, dataset.AgainstTooManyFrames)
		} else {
			im.clips[clip.File] = clip
		}
		for _, still := range clip.Stills {
			isStill[still] = true
		}
	}
	tree.Images = slices.DeleteFunc(tree.Images, func(file string) bool {
		return im.clips[file] == nil && (isStill[file] || clips.HasExtension(file))
	})
	tables, _ := likelyTables(tree.Others)
	for _, file := range tables {
		if im.takeEvents(filepath.Join(tree.Root, file)) {
			tree.Others = slices.DeleteFunc(tree.Others, func(other string) bool { return other == file })
		}
	}
	if im.options.Table != "" && im.takeEvents(im.chosenTable(tree.Root)) {
		im.options.Table = ""
	}
	return nil
}

// probe names the clips that are damaged, and says once if there is no ffmpeg.
func (im *importer) probe(ctx context.Context, tree *published.Tree) (sound []*clips.Clip, err error) {
	files := slices.DeleteFunc(slices.Clone(tree.Images), func(file string) bool { return !clips.HasExtension(file) })
	found := make([]*clips.Clip, len(files))
	failures := make([]error, len(files))
	err = parallel.For(ctx, len(files), func(i int) error {
		found[i], failures[i] = clips.Probe(ctx, tree.Root, files[i])
		return nil
	})
	for i, clip := range found {
		switch {
		case err != nil:
			return nil, err
		case errors.Is(failures[i], clips.ErrNoFFmpeg) && len(files) == len(tree.Images):
			return nil, failures[i]
		case errors.Is(failures[i], clips.ErrNoFFmpeg):
			im.Import.Notef("%s left out, since %v.", cell.Counted(len(files), "clip"), failures[i])
			return nil, nil
		case failures[i] != nil:
			im.Import.Notef("The clip %s was skipped: %v.", files[i], failures[i])
			continue
		case clip.Damaged:
			im.Import.Notef("The clip %s is damaged or cut short. What is sound is used, up to %.1f s.", clip.File,
				clip.End())
		}
		sound = append(sound, clip)
	}
	return sound, nil
}

// eventTable waits until the faces are known.
type eventTable struct {
	*table.Table
	path string
}

// takeEvents reports whether a file is a table of events, and keeps it if so.
func (im *importer) takeEvents(path string) bool {
	if len(im.clips) == 0 {
		return false
	}
	t, err := table.Read(path) // one that cannot be read is reported when it is tried for labels
	if err != nil || !events.Holds(t) {
		return false
	}
	path, _ = filepath.Abs(path)
	if !slices.ContainsFunc(im.eventTables, func(known eventTable) bool { return known.path == path }) {
		im.eventTables = append(im.eventTables, eventTable{t, path})
	}
	return true
}

// attachClips comes last, since until then a clip is one face.
func (im *importer) attachClips() error {
	for i, f := range im.Faces {
		if clip := im.clips[f.File]; clip != nil {
			im.Faces[i] = dataset.Face{
				File: f.File, Clip: clip, Subject: f.Subject, Anonymous: f.Anonymous, Excluded: f.Excluded,
				Neutral: f.Neutral && !f.Reference,
			}
		}
	}
	var all dataset.Coding
	for _, t := range im.eventTables {
		coders, notes, err := events.Read(&im.Dataset, t.Table, t.path)
		if err != nil {
			im.Import.Notef("Not used: %v.", err)
			continue
		}
		all = all.WithCoders(coders)
		im.Import.Notes = append(im.Import.Notes, notes...)
		im.Import.Read = append(im.Import.Read, t.path)
	}
	im.Events = all.Coders
	return im.CheckFrames()
}
