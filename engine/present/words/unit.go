package words

import (
	"gaborscope/engine/data/clips"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/study"
	"gaborscope/engine/sys/lists"
)

// Unit is what some faces are counted in: photos, the frames of clips, or images if they are of both kinds.
type Unit string

// UnitOf returns the unit of a dataset's faces.
func UnitOf(d *dataset.Dataset) Unit {
	return unit(lists.Count(d.Faces, dataset.Face.HasClip), len(d.Faces))
}

// UnitIn returns the unit of a study's samples.
func UnitIn(c *study.Cohort) Unit {
	isFrame := func(file string) bool { return clips.FileOf(file) != file }
	return unit(lists.Count(c.Files, isFrame), len(c.Files))
}

func unit(frames, all int) Unit {
	switch frames {
	case 0:
		return "photo"
	case all:
		return "frame"
	}
	return "image"
}

// Count writes so many of the unit.
func (u Unit) Count(n int) string { return Count(n, string(u)) }

// Plural is such as "photos".
func (u Unit) Plural() string { return string(u) + "s" }

// Heading is such as "Photos".
func (u Unit) Heading() string { return Capital(u.Plural()) }
