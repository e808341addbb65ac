package app

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2/widget"

	"gaborscope/app/studies"
	"gaborscope/engine/data/dataset"
	"gaborscope/engine/present/datafiles"
	"gaborscope/engine/present/words"
	"gaborscope/engine/study/detect"
	"gaborscope/engine/sys/parallel"
	"gaborscope/widgets"
)

// detectorOptions lists a run's detectors, and gives the place of the first label's best.
func detectorOptions(r *detect.Result) (options []option[*detect.Detector], best int) {
	if r == nil {
		return nil, 0
	}
	for i := range r.Detectors {
		d := &r.Detectors[i]
		name := fmt.Sprintf("%s, %s (EER %s)", d.Label, r.Set(d.Features).Title(), words.Percent(d.EER))
		options = append(options, option[*detect.Detector]{name, d})
		if d.Label == r.Detectors[best].Label && d.EER < r.Detectors[best].EER {
			best = i
		}
	}
	return options, best
}

func (e env) saveDetector(r *detect.Result) {
	options, best := detectorOptions(r)
	which := dropDown(options, best)
	e.save(saving{
		title: "Save a detector",
		name:  "detector",
		kinds: []option[string]{{"Detector", detect.ModelExtension}},
		extra: []*widget.FormItem{widget.NewFormItem("Detector", which)},
		prepare: func() writer {
			model := r.Model(options[which.SelectedIndex()].value)
			return func(_ context.Context, to destination, _ parallel.Progress) ([]string, error) {
				return nil, to.save(model.Encode)
			}
		},
	})
}

// applyDetector scores a folder of photos with a detector of the run on display, or a saved one.
func (e env) applyDetector() {
	r := studies.Detect.Shown(e.ws.State, e.ws.Runs)
	options, best := detectorOptions(r)
	file, fileRow := e.pathField(false, "", detect.ModelExtension)
	photos, photosRow := e.pathField(true, "")
	which := dropDown(options, best)
	photosItem := widget.NewFormItem("New photos", photosRow)
	fileItem := widget.NewFormItem("Saved detector", fileRow)
	items := []*widget.FormItem{photosItem, fileItem}
	if r != nil {
		fileItem.Text = "Or a saved one"
		items = []*widget.FormItem{photosItem, widget.NewFormItem("Detector", which), fileItem}
	}
	if r != nil && r.Settings.Delta {
		photosItem.HintText = "This run used delta features, so the folder must say which faces are neutral."
	}
	e.ask("Apply a detector to new photos", "Next", items, []*widgets.Entry{photos, file}, func() {
		source := typedPath(photos.Text)
		path := typedPath(file.Text)
		var model *detect.Model
		fromFile := strings.TrimSpace(file.Text) != ""
		switch {
		case strings.TrimSpace(photos.Text) == "" || !fromFile && r == nil:
			e.tell("Something is missing", "Choose both a folder of new photos and a detector.")
			return
		case !fromFile:
			model = r.Model(options[which.SelectedIndex()].value)
		}
		e.save(saving{
			title:   "Save the scores and decisions",
			name:    "decisions",
			kinds:   tableKinds,
			prepare: func() writer { return applying(model, path, source) },
		})
	})
}

// applying reads the model from its file if none is given.
func applying(model *detect.Model, modelFile, source string) writer {
	return func(ctx context.Context, to destination, p parallel.Progress) (warnings []string, err error) {
		if model == nil {
			model, err = detect.OpenModel(modelFile)
			if err != nil {
				return nil, err
			}
		}
		d, err := dataset.Open(ctx, source, dataset.Options{})
		if err != nil {
			return nil, err
		}
		if err := datafiles.Spare(d, to.path); err != nil {
			return nil, err
		}
		return studies.Application{Model: model, Data: d, Folder: to.folder, Table: to.name}.Run(ctx, p)
	}
}
