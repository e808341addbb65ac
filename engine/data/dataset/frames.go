package dataset

import (
	"fmt"
	"slices"

	"gaborscope/engine/data/cell"
	"gaborscope/engine/data/clips"
	"gaborscope/engine/sys/lists"
)

// HasClip reports whether a face is a clip, or a frame of one.
func (f Face) HasClip() bool { return f.Clip != nil }

// IsFrame reports whether a face is one moment of a clip.
func (f Face) IsFrame() bool { return f.Clip != nil && f.File != f.Clip.File }

// Source is the file that holds a face: its own, or its clip's.
func (f Face) Source() string {
	if f.Clip != nil {
		return f.Clip.File
	}
	return f.File
}

// ByFile returns the dataset with one face for each clip, as it is before WithFrames. Tables, corrections and
// coders' answers are about these faces, so that a clip can be neither two people nor half excluded.
func (d *Dataset) ByFile() *Dataset {
	if d.byFile != nil {
		return d.byFile
	}
	return d
}

// HasClips reports whether any face is a frame.
func (d *Dataset) HasClips() bool { return d.byFile != nil }

// CountFiles is such as "600 photos", or "3 photos, 12 clips".
func (d *Dataset) CountFiles() string {
	files := d.ByFile().Faces
	films := len(lists.Where(files, Face.HasClip))
	switch films {
	case 0:
		return cell.Counted(len(files), "photo")
	case len(files):
		return cell.Counted(films, "clip")
	}
	return cell.Counted(len(files)-films, "photo") + ", " + cell.Counted(films, "clip")
}

// Leads reports whether a face stands for its file: it is a photo, or a clip's first frame.
func (d *Dataset) Leads(face int) bool {
	clip := d.Faces[face].Clip
	return clip == nil || face == 0 || d.Faces[face-1].Clip != clip
}

// Leaders gives each face of ByFile its place in the dataset.
func (d *Dataset) Leaders() []int { return lists.Where(lists.UpTo(len(d.Faces)), d.Leads) }

// OncePerFile keeps of faces, which are in order, the first of each clip. It writes over them.
func (d *Dataset) OncePerFile(faces []int) []int {
	return slices.CompactFunc(faces, func(a, b int) bool {
		return d.Faces[a].HasClip() && d.Faces[a].Clip == d.Faces[b].Clip
	})
}

// FramesOf returns the first face of the file that holds a face, and the one after its last.
func (d *Dataset) FramesOf(face int) (from, to int) {
	from, to = face, face+1
	for !d.Leads(from) {
		from--
	}
	for to < len(d.Faces) && !d.Leads(to) {
		to++
	}
	return from, to
}

// WithFrames returns the dataset with each clip's frames in its place. They share its person and its labels,
// and the events that are known of it label stretches of them.
func (d *Dataset) WithFrames() *Dataset {
	if !slices.ContainsFunc(d.Faces, Face.HasClip) {
		return d
	}
	framed := *d
	framed.byFile = d
	framed.Faces = nil
	var origins []int
	for i, f := range d.Faces {
		frames := d.frames(f)
		framed.Faces = append(framed.Faces, frames...)
		origins = append(origins, slices.Repeat([]int{i}, len(frames))...)
	}
	repeated := func(c Column) Column { return c.picked(origins) }
	framed.Columns = lists.Map(d.Columns, repeated)
	framed.Codings = lists.Map(d.Codings, repeated)
	framed.Candidates = lists.Map(d.Candidates, func(c Candidate) Candidate {
		c.Values = lists.Pick(c.Values, origins)
		return c
	})
	leaders := framed.Leaders()
	framed.Corrections = lists.Map(d.Corrections, func(c Correction) Correction {
		c.Face = leaders[c.Face]
		return c
	})
	framed.labelByEvents()
	return &framed
}

func (d *Dataset) frames(f Face) []Face {
	if f.Clip == nil {
		return []Face{f}
	}
	taken := f.Clip.Taken()
	times := lists.Pick(f.Clip.Times, taken)
	neutral := (&clips.Clip{Times: times}).Nearest(d.decisions.NeutralAt[f.File])
	frames := slices.Repeat([]Face{f}, len(taken))
	for i, time := range times {
		frames[i].File = clips.FrameName(f.File, time)
		frames[i].Time = time
		frames[i].Neutral = f.Neutral || i == neutral
	}
	return frames
}

func (c Column) picked(faces []int) Column {
	c.Values = lists.Pick(c.Values, faces)
	if c.Ratings != nil {
		ratings := *c.Ratings
		ratings.ItemOf = lists.Pick(ratings.ItemOf, faces)
		c.Ratings = &ratings
	}
	return c
}

// Clip returns a dataset of nothing but the file that holds a face.
func (d *Dataset) Clip(face int) *Dataset {
	from, to := d.FramesOf(face)
	faces := lists.UpTo(to)[from:]
	part := *d
	part.Faces = d.Faces[from:to]
	part.Columns = lists.Map(d.Columns, func(c Column) Column { return c.picked(faces) })
	part.Codings, part.Candidates, part.Corrections = nil, nil, nil
	return &part
}

// AgainstTooManyFrames is the advice for a clip, or a dataset, that would give more than can be held.
const AgainstTooManyFrames = "take fewer frames a second, or cut out the parts that you need"

// CheckFrames refuses more frames than can be held, before WithFrames makes them.
func (d *Dataset) CheckFrames() error {
	all := 0
	for _, f := range d.Faces {
		frames := 1
		if f.Clip != nil {
			frames = len(f.Clip.Taken())
		}
		all += frames
	}
	if all > MaxFaces {
		return fmt.Errorf("the clips would give %d frames, and the limit is %d; %s", all, MaxFaces,
			AgainstTooManyFrames)
	}
	return nil
}

// WithNeutralAt says at which moment a clip's face is neutral.
func (e Edits) WithNeutralAt(clip string, time float64) Edits {
	e.NeutralAt = with(e.NeutralAt, []string{clip}, time)
	return e
}

// ownNeutrals gives each frame its own clip's neutral or, where the face was lost in that, the next frame that has it.
func (d *Dataset) ownNeutrals(neutrals []int, usable func(face int) bool) {
	for _, first := range d.Leaders() {
		if !d.Faces[first].IsFrame() {
			continue
		}
		_, end := d.FramesOf(first)
		neutral := first + slices.IndexFunc(d.Faces[first:end], func(f Face) bool { return f.Neutral })
		for first <= neutral && neutral < end && !usable(neutral) {
			neutral++
		}
		for i := first; i < end; i++ {
			neutrals[i] = -1
			if first <= neutral && neutral < end && !d.Faces[i].Neutral {
				neutrals[i] = neutral
			}
		}
	}
}

// filesOf names each frame's clip in its place.
func filesOf(names []string) []string { return lists.Map(names, clips.FileOf) }
