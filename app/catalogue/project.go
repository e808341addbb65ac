package catalogue

import (
	"path/filepath"
	"slices"

	"gaborscope/engine/numeric/raster"

	"gaborscope/app/flags"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/present/charts"
	"gaborscope/engine/project"
	"gaborscope/engine/vision/crops"
)

// OfProject returns the figures that a project's stored runs give. d is its edited dataset, and stamp that dataset's.
// Commands name the project without its path, since reports are passed on. The caller adds what has to be computed afresh: Crops, Bench and Averages.
func OfProject(folder string, s project.State, runs project.Runs, d *dataset.Dataset, stamp string) Contents {
	c := Contents{Title: s.Name, Data: d, Source: flags.Data{Path: filepath.Base(folder), IsProject: true}, Overview: true, Difference: s.Shown.Difference, Figures: s.Figures}
	c.Topics = project.TopicsOf(s, runs)
	detection := runs.Shown(project.Detection, s.Shown)
	orientation, recognition := runs.Shown(project.Orientation, s.Shown), runs.Shown(project.Recognition, s.Shown)
	c.Detect, c.Orient, c.Recognise = detection.Detect, orientation.Orient, recognition.Recognise
	for _, run := range []project.Run{detection, orientation, recognition} {
		if run.Number > 0 && run.Stamp != stamp {
			c.Outdated = append(c.Outdated, run.Kind())
		}
		if run.ByEarlierMethod() {
			c.Earlier = append(c.Earlier, run.Kind())
		}
	}
	for _, run := range runs.Of(project.Detection) {
		if run.Number == detection.Number || slices.Contains(s.Shown.Overlaid, run.Number) {
			c.Overlaid = append(c.Overlaid, charts.NamedRun{Name: run.Name, Result: run.Detect})
		}
	}
	return c
}

// BenchOf sets the project's bank beside one of its faces. With no crops yet, there is no face.
func BenchOf(s project.State, d *dataset.Dataset, set *crops.Set, face int) *charts.Bench {
	b := &charts.Bench{Bank: s.FilterBank(), W: s.Detect.Frame.W, H: s.Detect.Frame.H, Faces: len(d.Faces), Credit: d.Credit}
	if set == nil {
		return b
	}
	b.W, b.H = set.W, set.H
	if face < 0 || face >= len(set.Faces) || !set.Usable(face) {
		face = slices.IndexFunc(set.Faces, func(c crops.Crop) bool { return c.Pix != nil })
	}
	if face >= 0 {
		b.Face = raster.NewPlane(set.W, set.H)
		set.Normalised(b.Face.Pix, face)
	}
	return b
}
